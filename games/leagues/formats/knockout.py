"""A seeded knockout. The best seeds get the byes, and the top two can meet only in the final."""

from dataclasses import dataclass

from games.leagues.formats import sides
from games.leagues.formats.stages import Event, Fixture, Format, Pairing

DRAWN_TIES = (
    "A drawn tie goes to the better victory-point margin, then to more games won, then to the higher seed."
)
"""For the page that states a league's rules."""


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: int
    reason: str
    """Finishes "Ann goes through…" or "Ann wins…". Empty for a plain win."""


def verdict(event: Event, fixture: Fixture) -> Verdict | None:
    """None while the tie is open. Someone always goes through, even if both forfeit."""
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
    return Verdict(min(fixture.players, key=event.seeding.__getitem__), "as the higher seed")


def opening_draw(event: Event) -> list[Pairing]:
    """Round 1 as it would be drawn now, from the top of the bracket down."""
    field, order = event.active, [0]
    while len(order) < len(field):
        order = [seed for kept in order for seed in (kept, 2 * len(order) - 1 - kept)]
    return [
        (field[high], None) if low >= len(field) else sides.seat(event, (field[high], field[low]), board)
        for board, (high, low) in enumerate(zip(order[::2], order[1::2], strict=False), 1)
    ]


def rounds_left(event: Event) -> int:
    ties = len(event.rounds[1]) if event.rounds else len(opening_draw(event))
    return ties.bit_length() - event.rounds_paired


def round_name(number: int, rounds: int) -> str:
    return {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}.get(rounds - number, f"Round {number}")


def qualifiers(event: Event, round_number: int, board: int) -> list[int | None]:
    """The winners of the two ties that lead to this one, None where undecided."""
    feeding = {fixture.board: verdict(event, fixture) for fixture in event.rounds.get(round_number - 1, ())}
    return [decided.winner if (decided := feeding.get(b)) else None for b in (2 * board - 1, 2 * board)]


def pair(event: Event) -> list[Pairing]:
    if not event.rounds:
        return opening_draw(event)
    winners = [v.winner for fixture in event.rounds[event.rounds_paired] if (v := verdict(event, fixture))]
    ties = zip(winners[::2], winners[1::2], strict=True)
    return [sides.seat(event, tie, board) for board, tie in enumerate(ties, 1)]


def upset_by_correction(event: Event) -> list[Fixture]:
    """Ties holding someone who, after a correction, did not qualify. Always empty in other formats.

    Replace each with `pairings.redraw`, and ask again: redrawing a finished tie upsets the one after it,
    which is listed once its new qualifier is known. Or leave them, and the ties stand as played.
    """
    if event.format is not Format.KNOCKOUT:
        return []
    return [
        fixture
        for fixture in event.fixtures
        if None not in (due := qualifiers(event, fixture.round, fixture.board))
        and set(due) != set(fixture.players)
    ]
