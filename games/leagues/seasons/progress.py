"""How a season runs by itself: results are collected, deadlines fall, rounds open and games start."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from games.due.work import Work
from games.leagues.clubs.log import locked, log
from games.leagues.fixtures import conduct, holds, notices, results
from games.leagues.formats import pairings, schedules
from games.leagues.formats.stages import FixtureState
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
    """Lock the club and yield the season's ledger for a change, and afterwards `advance` the season."""
    with locked(season.club_id):
        season.refresh_from_db()
        ledger = Ledger(season)
        yield Ledger(season) if _collect(ledger) else ledger
        SEASONS.schedule(season.pk)
    advance(season.pk)


def advance(season_id: int | str) -> None:
    """Do whatever is due in a season, and schedule the next check. It is safe to call at any time."""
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
        if schedules.is_due(ledger.schedule_of(stage), ledger.states[stage.pk], now)
    ]
    for stage in due:
        open_round(ledger, stage, None)
    return bool(due)


def open_round(ledger: Ledger, stage: Stage, by: Member | None) -> None:
    state = ledger.states[stage.pk]
    to_play, number = pairings.next_round(state), state.rounds_paired + 1
    terms = ledger.terms_for(number if stage.is_division else Plan.PLAY_OFFS).terms
    round = Round.objects.create(stage=stage, number=number, opened=timezone.now(), **terms)
    for paired in to_play:
        add_fixture(ledger, round, paired, round.opened)
    log(ledger.season, by, f"{stage}, {state.round_name(number).lower()} opened.")


def add_fixture(ledger: Ledger, round: Round, paired: FixtureState, opened: datetime) -> None:
    first, second = ledger.entries[paired.first], ledger.entries[paired.second] if paired.second else None
    fixture = Match.objects.create(round=round, board=paired.board, first=first, second=second, opened=opened)
    for number, outcome in enumerate(paired.outcomes):
        leg = Leg.objects.create(match=fixture, number=number)
        if outcome:
            results.store(leg, outcome, results.WITHDRAWN)
    notices.paired(fixture, ledger.deadline(fixture))


def _can_start(leg: Leg) -> bool:
    """Return whether to start a leg's game now. Both places must be claimed, and the game not live."""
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


def _warning_time(ledger: Ledger, fixture: Match) -> datetime:
    deadline = ledger.deadline(fixture)
    return deadline - min(WARNING, (deadline - fixture.opened) / 4)


def _warn(ledger: Ledger, now: datetime) -> None:
    for fixture in ledger.open_fixtures:
        if not fixture.warned and _warning_time(ledger, fixture) <= now:
            fixture.warned = True
            fixture.save(update_fields=["warned"])
            notices.deadline_near(fixture, ledger.deadline(fixture))


def _crown(ledger: Ledger, now: datetime) -> None:
    """Store whether the season is finished and who is champion. A correction can change either."""
    season, over = ledger.season, all(map(pairings.is_done, ledger.states.values()))
    champion = play_offs.champion_of(ledger) if over else None
    if (over, champion) == (bool(season.finished), season.champion):
        return
    if champion:
        log(season, None, f"{champion} is champion.")
    season.finished, season.champion = (season.finished or now) if over else None, champion
    season.save(update_fields=["finished", "champion"])


def next_opening(ledger: Ledger, stage: Stage) -> datetime | None:
    """Return the earliest time at which the stage's next round can open, or None if it has no more."""
    state = ledger.states[stage.pk]
    if not state.rounds_left:
        return None
    return ledger.schedule_of(stage).earliest_opening(state.format, state.rounds_paired + 1)


def _moments(ledger: Ledger, now: datetime) -> Iterator[datetime]:
    """Yield each time at which the season may next have something due."""
    for fixture in ledger.open_fixtures:
        yield ledger.deadline(fixture) if fixture.warned else _warning_time(ledger, fixture)
    if any(map(conduct.may_be_paused, ledger.open_games.values())):
        # A pause that is cut short brings its deadline forward.
        yield now + timedelta(hours=1)
    for stage in ledger.divisions:
        if (opening := next_opening(ledger, stage)) and opening > now:
            yield opening
