"""What an organiser does to a season in progress. Each is logged."""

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
from games.leagues.seasons.progress import add_match, amending, open_round


def set_result(
    leg: Leg, outcome: Outcome, by: Member, note: str = "", kills: Sequence[int | None] = (None, None)
) -> None:
    """A cardboard game, an adjudication or a correction."""
    with amending(leg.match.round.stage.season) as ledger:
        leg = ledger.match(leg.match_id).leg_list[leg.number]
        before = results.result_text(leg)
        results.impose(leg, outcome, note)
        aces.enter(leg, kills)
        game = f"game {leg.number + 1} of " if len(leg.match.leg_list) > 1 else ""
        verb, was = ("Corrected", f" It was: {before}.") if before else ("Entered the result of", "")
        text = f"{verb} {game}{leg.match} in round {leg.match.round.number}: {results.result_text(leg)}.{was}"
        log(ledger.season, by, f"{text} Reason: {note}" if note else text)
        notices.result_imposed(leg, f"{by} {'corrected' if before else 'entered'} the result. {note}".strip())


def _days(days: int, stop_clocks: bool) -> str:
    return f"{days} day{'s' * (days > 1)}{', with the clocks stopped' * stop_clocks}"


def _extend(
    ledger: Ledger, target: Round | Match, matches: Sequence[Match], days: int, stop_clocks: bool
) -> None:
    if not matches:
        raise LeagueError("There is no open game to give more time to.")
    if any(match.round.extension_days + match.extension_days + days > MOST_DAYS for match in matches):
        raise LeagueError(f"A fixture’s extensions can add up to {MOST_DAYS} days at most.")
    target.extension_days += days
    target.save(update_fields=["extension_days"])
    for match in matches:
        match.warned = False
        match.save(update_fields=["warned"])
        if stop_clocks:
            holds.hold(match, (match.held_until or timezone.now()) + timedelta(days=days))
        notices.extended(match, ledger.deadline(match))


def extend_match(match: Match, days: int, by: Member, stop_clocks: bool = False) -> None:
    with amending(match.round.stage.season) as ledger:
        match = ledger.match(match.pk)
        _extend(ledger, match, [] if match.fixture.is_finished else [match], days, stop_clocks)
        log(
            ledger.season,
            by,
            f"Gave {match} in round {match.round.number} another {_days(days, stop_clocks)}.",
        )


def extend_round(round: Round, days: int, by: Member, stop_clocks: bool = False) -> None:
    with amending(round.stage.season) as ledger:
        round = ledger.rounds[round.pk]
        _extend(
            ledger, round, [match for match in ledger.open_matches if match.round == round], days, stop_clocks
        )
        log(
            ledger.season, by, f"Gave {round.stage}, round {round.number} another {_days(days, stop_clocks)}."
        )


def open_early(stage: Stage, number: int, by: Member | None) -> None:
    """It names the round, so that a second click opens no second one."""
    with amending(stage.season) as ledger:
        if not ledger.season.started:
            raise LeagueError("Start the season first.")
        if ledger.events[stage.pk].rounds_paired + 1 == number:
            open_round(ledger, ledger.stages[stage.pk], by)


def upset_matches(ledger: Ledger) -> list[Match]:
    """Knockout ties that hold someone who, after a correction, did not qualify."""
    return [
        ledger.match_at(stage, fixture.round, fixture.board)
        for stage in ledger.stages.values()
        for fixture in knockout.upset_by_correction(ledger.events[stage.pk])
    ]


def redraw_match(match: Match, by: Member) -> None:
    with amending(match.round.stage.season) as ledger:
        match = ledger.match(match.pk)
        if match not in upset_matches(ledger):
            raise LeagueError("That tie is between the players who qualified for it.")
        fixture = pairings.redraw(ledger.events[match.round.stage_id], match.fixture)
        players = " v ".join(str(ledger.entries[pk]) for pk in fixture.players)
        log(ledger.season, by, f"Redrew {match} as {players}.")
        results.discard(match)
        add_match(ledger, match.round, fixture, timezone.now())


def scrap_play_off(stage: Stage, by: Member) -> None:
    """Whatever the tables now call for is drawn in its place."""
    with amending(stage.season) as ledger:
        if stage not in play_offs.upset(ledger):
            raise LeagueError("That play-off is between the players who qualified for it.")
        log(
            ledger.season,
            by,
            f"Scrapped the {stage.name[0].lower()}{stage.name[1:]}, as the table has changed.",
        )
        play_offs.discard(ledger, stage)
