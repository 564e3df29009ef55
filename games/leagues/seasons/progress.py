"""A season runs itself: `advance` does whatever has fallen due, and is safe to call at any time."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from games.due.work import Work
from games.leagues.clubs.log import locked, log
from games.leagues.fixtures import conduct, holds, notices, results
from games.leagues.formats import pairings, schedules
from games.leagues.formats.stages import Fixture
from games.leagues.models import Leg, Match, Member, Plan, Round, Season, Stage
from games.leagues.seasons import play_offs
from games.leagues.seasons.ledger import Ledger
from games.play.lobby.new_games import Computer, Holder, start_game
from games.play.store.rows import row_at
from games.players.models import Player

GAMES_AT_A_TIME = 16
"""A large round's games are made over several transactions, so that no move elsewhere waits for them."""
WARNING = timedelta(days=2)


@contextmanager
def amending(season: Season) -> Iterator[Ledger]:
    """Around any change to a season. What follows from the change is done before this returns."""
    with locked(season.club_id):
        season.refresh_from_db()
        ledger = Ledger(season)
        yield Ledger(season) if _collect(ledger) else ledger
        SEASONS.schedule(season.pk)
    advance(season.pk)


def advance(season_id: int | str) -> None:
    season = Season.objects.filter(pk=season_id).first()
    if season is None:
        return
    with locked(season.club_id):
        season.refresh_from_db()
        if not season.started:
            SEASONS.cancel(season.pk)
            return
        now, ledger = timezone.now(), Ledger(season)
        while _collect(ledger) or _enforce(ledger, now) or _open_due(ledger, now) or play_offs.draw(ledger):
            ledger = Ledger(season)
        unstarted = [leg for leg in ledger.open_legs if _can_start(leg)]
        for leg in unstarted[:GAMES_AT_A_TIME]:
            start_leg(ledger, leg)
        _warn(ledger, now)
        _crown(ledger, now)
        if wake := now if unstarted[GAMES_AT_A_TIME:] else min(_moments(ledger, now), default=None):
            SEASONS.schedule(season.pk, wake)
        else:
            SEASONS.cancel(season.pk)


SEASONS = Work("league-season", advance, lease=timedelta(minutes=1))


def _collect(ledger: Ledger) -> bool:
    ended = [leg for leg in ledger.open_legs if (g := ledger.open_games.get(leg.game_id)) and g.ending]
    for leg in ended:
        results.collect(leg)
    return bool(ended)


def _enforce(ledger: Ledger, now: datetime) -> bool:
    late = [leg for leg in ledger.open_legs if ledger.deadline(leg.match) <= now]
    for leg in late:
        if not results.collect(leg):
            results.impose(leg, results.outcome_at_deadline(leg, ledger.season.deadline_policy, now))
            log(ledger.season, None, f"The deadline passed for {leg.match}. {results.result_text(leg)}.")
            notices.result_imposed(leg, "The deadline passed.")
    return bool(late)


def _open_due(ledger: Ledger, now: datetime) -> bool:
    due = [
        stage
        for stage in ledger.stages.values()
        if schedules.is_due(ledger.schedule_of(stage), ledger.events[stage.pk], now)
    ]
    for stage in due:
        open_round(ledger, stage, None)
    return bool(due)


def open_round(ledger: Ledger, stage: Stage, by: Member | None) -> None:
    event = ledger.events[stage.pk]
    fixtures, number = pairings.next_round(event), event.rounds_paired + 1
    terms = ledger.terms_for(number if stage.is_division else Plan.PLAY_OFFS).terms
    round = Round.objects.create(stage=stage, number=number, opened=timezone.now(), **terms)
    for fixture in fixtures:
        add_match(ledger, round, fixture, round.opened)
    log(ledger.season, by, f"{stage}, {ledger.round_name(stage, number).lower()} opened.")


def add_match(ledger: Ledger, round: Round, fixture: Fixture, opened: datetime) -> None:
    first, second = ledger.entries[fixture.first], ledger.entries[fixture.second] if fixture.second else None
    match = Match.objects.create(round=round, board=fixture.board, first=first, second=second, opened=opened)
    for number, outcome in enumerate(fixture.outcomes):
        leg = Leg.objects.create(match=match, number=number)
        if outcome:
            results.store(leg, outcome, results.WITHDRAWN)
    notices.paired(match, ledger.deadline(match))


def _can_start(leg: Leg) -> bool:
    """A game waits until both players have claimed their places, and a live one until both are ready."""
    claimed = all(entry.member.can_fly for entry in leg.sides)
    return leg.game_id is None and claimed and not leg.match.round.is_live


def start_leg(ledger: Ledger, leg: Leg) -> None:
    """Start a leg's game. If a withdrawal stopped an earlier one, play goes on from there, unrated."""
    round = leg.match.round
    sides: list[Holder] = [entry.member.player or Computer(entry.member.pilot) for entry in leg.sides]
    stopped = leg.stopped_games.order_by("created").last()
    if stopped and not (stopped.forked or any(conduct.sides_moved(stopped))):
        stopped = None
    scenario = (stopped or round).scenario
    accounts = all(isinstance(side, Player) and not side.is_guest for side in sides)
    leg.game = start_game(
        None,
        round.ruleset,
        scenario,
        {seat.key: sides[seat.side] for seat in round.ruleset.seats(scenario)},
        position=row_at(stopped, stopped.seq).state if stopped else None,
        clock=round.clock,
        rated=ledger.season.rated and accounts and not stopped,
        arranged=True,
    )
    leg.save(update_fields=["game"])
    if leg.match.held_until:
        holds.hold_games(leg.match)


def _warning_time(ledger: Ledger, match: Match) -> datetime:
    deadline = ledger.deadline(match)
    return deadline - min(WARNING, (deadline - match.opened) / 4)


def _warn(ledger: Ledger, now: datetime) -> None:
    for match in ledger.open_matches:
        if not match.warned and _warning_time(ledger, match) <= now:
            match.warned = True
            match.save(update_fields=["warned"])
            notices.deadline_near(match, ledger.deadline(match))


def _crown(ledger: Ledger, now: datetime) -> None:
    """Worked out afresh each time, so a correction can change the champion or reopen the season."""
    season, over = ledger.season, all(map(ledger.is_done, ledger.stages.values()))
    champion = play_offs.champion_of(ledger) if over else None
    if (over, champion) == (bool(season.finished), season.champion):
        return
    if champion:
        log(season, None, f"{champion} is champion.")
    season.finished, season.champion = (season.finished or now) if over else None, champion
    season.save(update_fields=["finished", "champion"])


def next_opening(ledger: Ledger, stage: Stage) -> datetime | None:
    """The earliest that the stage's next round can open, if it has one."""
    event = ledger.events[stage.pk]
    if not pairings.rounds_left(event):
        return None
    return ledger.schedule_of(stage).earliest_opening(event.format, event.rounds_paired + 1)


def _moments(ledger: Ledger, now: datetime) -> Iterator[datetime]:
    for match in ledger.open_matches:
        yield ledger.deadline(match) if match.warned else _warning_time(ledger, match)
    if any(map(conduct.may_be_paused, ledger.open_games.values())):
        # A pause that is cut short brings its deadline forward.
        yield now + timedelta(hours=1)
    for stage in ledger.divisions:
        if (opening := next_opening(ledger, stage)) and opening > now:
            yield opening
