"""A seeded knockout. The best seeds get the byes, and the top two can meet only in the final."""

from dataclasses import dataclass

from games.leagues.formats import sides
from games.leagues.formats.stages import FixtureState, Pairing, StageState

DRAWN_FIXTURES = (
    "A drawn fixture goes to the better victory-point margin, then to more games won, "
    "then to the higher seed."
)


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: int
    reason: str
    """How the winner won, such as "with a bye" or "as the higher seed". It is "" for a plain win."""


def verdict(stage: StageState, fixture: FixtureState) -> Verdict | None:
    """Return who goes through and why, or None while the fixture is open. A tie goes to the higher seed."""
    if fixture.second is None:
        return Verdict(fixture.first, "with a bye")
    if fixture.points is None:
        return None
    for (first, second), reason in (
        (fixture.points, "on total victory points" if len(fixture.outcomes) > 1 else ""),
        (fixture.margins, "on victory points"),
        (fixture.games_won, "on games won"),
    ):
        if first != second:
            return Verdict(fixture.first if first > second else fixture.second, reason)
    return Verdict(min(fixture.players, key=stage.seeding.__getitem__), "as the higher seed")


def opening_draw(stage: StageState) -> list[Pairing]:
    """Return round 1 as it would be drawn now, from the top of the bracket down."""
    field, order = stage.active, [0]
    while len(order) < len(field):
        order = [seed for kept in order for seed in (kept, 2 * len(order) - 1 - kept)]
    return [
        (field[high], None) if low >= len(field) else sides.seat(stage, (field[high], field[low]), board)
        for board, (high, low) in enumerate(zip(order[::2], order[1::2], strict=False), 1)
    ]


def rounds_left(stage: StageState) -> int:
    boards = len(stage.rounds[1]) if stage.rounds else len(opening_draw(stage))
    return boards.bit_length() - stage.rounds_paired


def qualifiers(stage: StageState, round_number: int, board: int) -> list[int | None]:
    """Return the winners of the two fixtures that lead to this board, with None for one still open."""
    feeding = {fixture.board: verdict(stage, fixture) for fixture in stage.rounds.get(round_number - 1, ())}
    return [decided.winner if (decided := feeding.get(b)) else None for b in (2 * board - 1, 2 * board)]


def pair(stage: StageState) -> list[Pairing]:
    if not stage.rounds:
        return opening_draw(stage)
    winners = [v.winner for fixture in stage.rounds[stage.rounds_paired] if (v := verdict(stage, fixture))]
    pairs = zip(winners[::2], winners[1::2], strict=True)
    return [sides.seat(stage, each, board) for board, each in enumerate(pairs, 1)]


def upset_by_correction(stage: StageState) -> list[FixtureState]:
    """Return a knockout's fixtures that have a player who, after a correction, did not qualify.

    Each stands as played unless `pairings.redraw` replaces it. Redrawing a finished fixture upsets the next,
    which is listed once its new qualifier is known.
    """
    if not stage.format.is_knockout:
        return []
    return [
        fixture
        for fixture in stage.fixtures
        if None not in (due := qualifiers(stage, fixture.round, fixture.board))
        and set(due) != set(fixture.players)
    ]
