"""What every format shares: pairing a stage's next round, forfeiting, and saying when the stage is over."""

from dataclasses import replace

from games.leagues.formats import knockout, sides
from games.leagues.formats.margins import Outcome
from games.leagues.formats.stages import FixtureState, LeagueError, Pairing, StageState


def is_done(stage: StageState) -> bool:
    """Return whether nothing is left to play, which is also true of a stage that is too small to start."""
    return not stage.open_rounds and not stage.rounds_left


def is_over(stage: StageState) -> bool:
    """Return whether the stage has begun and has been played to its end."""
    return bool(stage.fixtures) and is_done(stage)


def can_join(stage: StageState) -> bool:
    """Return whether the stage can take a new entry. A knockout that is drawn takes only substitutes."""
    closed = bool(stage.fixtures) if stage.format.is_knockout else is_over(stage)
    return not closed and len(stage.entries) < stage.format.most_entries


def obstacle(stage: StageState) -> str | None:
    """Return the reason why the next round cannot be paired now, or None if it can be."""
    if not stage.fixtures and len(stage.active) < 2:
        return "A stage needs at least two players."
    if len(stage.active) > stage.format.most_entries:
        return f"This format takes at most {stage.format.most_entries} players in a division."
    if not stage.rounds_left:
        return "Every round has been paired."
    if stage.open_rounds and not stage.format.is_round_robin:
        return f"Round {stage.open_rounds[0]} has a game still open, and the next depends on its result."
    return None


def next_round(stage: StageState) -> list[FixtureState]:
    """Return the next round's fixtures, or raise LeagueError with the `obstacle` if there is one.

    A bye, or a fixture against a withdrawn player, comes back finished. It is stored, but needs no game.
    """
    if reason := obstacle(stage):
        raise LeagueError(reason)
    pairings = stage.format.pair(stage)
    return [_fixture(stage, stage.rounds_paired + 1, board, pair) for board, pair in enumerate(pairings, 1)]


def forfeits(stage: StageState, leaver: int) -> list[FixtureState]:
    """Return the unfinished fixtures of a player who withdraws, with each of their open legs forfeited."""
    return [_forfeit(fixture, {leaver}) for fixture in stage.history[leaver] if not fixture.is_finished]


def redraw(stage: StageState, upset: FixtureState) -> FixtureState:
    """Return the fixture that replaces one listed by `knockout.upset_by_correction`."""
    upper, lower = knockout.qualifiers(stage, upset.round, upset.board)
    if upper is None or lower is None:
        raise LeagueError("This fixture cannot be redrawn until both fixtures before it are decided.")
    before = replace(stage, fixtures=[f for f in stage.fixtures if f.round < upset.round])
    return _fixture(stage, upset.round, upset.board, sides.seat(before, (upper, lower), upset.board))


def _fixture(stage: StageState, number: int, board: int, pairing: Pairing) -> FixtureState:
    fixture = FixtureState(number, board, *pairing, () if pairing[1] is None else (None,) * stage.legs)
    gone = {player for player in fixture.players if stage.by_id[player].withdrawn}
    return _forfeit(fixture, gone) if gone else fixture


def _forfeit(fixture: FixtureState, gone: set[int]) -> FixtureState:
    outcomes = (
        outcome or Outcome.forfeited(*(player in gone for player in fixture.sides(leg)))
        for leg, outcome in enumerate(fixture.outcomes)
    )
    return replace(fixture, outcomes=tuple(outcomes))
