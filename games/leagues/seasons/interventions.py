"""What an organiser does to a season in progress: results, extensions, early rounds and redraws."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.leagues.clubs.log import log
from games.leagues.fixtures import holds, notices, results
from games.leagues.formats import knockout, pairings
from games.leagues.formats.margins import Outcome
from games.leagues.formats.schedules import MOST_DAYS
from games.leagues.formats.stages import LeagueError
from games.leagues.models import Leg, Match, Member, Round, Stage
from games.leagues.seasons import aces, play_offs
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.progress import add_fixture, amending, open_round


def set_result(
    leg: Leg, outcome: Outcome, by: Member, note: str = "", kills: Sequence[int | None] = (None, None)
) -> None:
    """Enter the result of a cardboard game, make a ruling, or correct a result."""
    with amending(leg.match.season) as ledger:
        leg = ledger.fixture(leg.match_id).leg_list[leg.number]
        before = results.result_text(leg)
        results.impose(leg, outcome, note)
        aces.enter(leg, kills)
        game = f"game {leg.number + 1} of " if len(leg.match.leg_list) > 1 else ""
        verb, was = ("Corrected", f" It was: {before}.") if before else ("Entered the result of", "")
        text = f"{verb} {game}{leg.match} in round {leg.match.round.number}: {results.result_text(leg)}.{was}"
        log(ledger.season, by, f"{text} Reason: {note}" if note else text)
        notices.result_imposed(leg, f"{by} {'corrected' if before else 'entered'} the result. {note}".strip())


def extend_fixture(fixture: Match, days: int, by: Member, stop_clocks: bool = False) -> None:
    with amending(fixture.season) as ledger:
        fixture = ledger.fixture(fixture.pk)
        more = _extend(ledger, fixture, days, stop_clocks)
        log(ledger.season, by, f"Gave {fixture} in round {fixture.round.number} another {more}.")


def extend_round(round: Round, days: int, by: Member, stop_clocks: bool = False) -> None:
    with amending(round.stage.season) as ledger:
        round = ledger.rounds[round.pk]
        more = _extend(ledger, round, days, stop_clocks)
        log(ledger.season, by, f"Gave {round.stage}, round {round.number} another {more}.")


def _extend(ledger: Ledger, target: Round | Match, days: int, stop_clocks: bool) -> str:
    """Put off the deadline of a fixture or of a round's open fixtures, and return by how much, in words."""
    fixtures = [each for each in ledger.open_fixtures if target in (each, each.round)]
    if not fixtures:
        raise LeagueError("There is no open game to give more time to.")
    if any(fixture.round.extension_days + fixture.extension_days + days > MOST_DAYS for fixture in fixtures):
        raise LeagueError(f"A fixture’s extensions can add up to {MOST_DAYS} days at most.")
    target.extension_days += days
    target.save(update_fields=["extension_days"])
    for fixture in fixtures:
        fixture.warned = False
        fixture.save(update_fields=["warned"])
        if stop_clocks:
            holds.hold(fixture, (fixture.held_until or timezone.now()) + timedelta(days=days))
        notices.extended(fixture, ledger.deadline(fixture))
    return f"{days} day{'s' * (days > 1)}{', with the clocks stopped' * stop_clocks}"


def open_early(stage: Stage, number: int, by: Member | None) -> None:
    """Open the stage's next round now. The caller gives its number, so a second click opens no other."""
    with amending(stage.season) as ledger:
        if not ledger.season.started:
            raise LeagueError("Start the season first.")
        if ledger.states[stage.pk].rounds_paired + 1 == number:
            open_round(ledger, ledger.stages[stage.pk], by)


def upset_fixtures(ledger: Ledger) -> list[Match]:
    """Return the knockout fixtures that have a player who, after a correction, did not qualify."""
    return [
        ledger.stored(stage, upset)
        for stage in ledger.stages.values()
        for upset in knockout.upset_by_correction(ledger.states[stage.pk])
    ]


def redraw_fixture(fixture: Match, by: Member) -> None:
    with amending(fixture.season) as ledger:
        fixture = ledger.fixture(fixture.pk)
        if fixture not in upset_fixtures(ledger):
            raise LeagueError("That fixture is between the players who qualified for it.")
        redrawn = pairings.redraw(ledger.states[fixture.round.stage_id], fixture.state)
        players = " v ".join(str(ledger.entries[pk]) for pk in redrawn.players)
        log(ledger.season, by, f"Redrew {fixture} as {players}.")
        results.discard(fixture)
        add_fixture(ledger, fixture.round, redrawn, timezone.now())


def scrap_play_off(stage: Stage, by: Member) -> None:
    """Delete a play-off that a correction has upset. The standings then decide what is drawn instead."""
    with amending(stage.season) as ledger:
        if stage not in play_offs.upset(ledger):
            raise LeagueError("That play-off is between the players who qualified for it.")
        name = stage.name[0].lower() + stage.name[1:]
        log(ledger.season, by, f"Scrapped the {name}, as the standings have changed.")
        play_offs.discard(ledger, stage)
