"""The next round of an event in any format."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from games.leagues.formats import knockout, round_robin, sides, swiss
from games.leagues.formats.margins import Outcome
from games.leagues.formats.stages import Event, Fixture, Format, LeagueError, Pairing

_SYSTEMS: dict[Format, tuple[Callable[[Event], int], Callable[[Event], Sequence[Pairing]]]] = {
    Format.ROUND_ROBIN: (round_robin.rounds_left, round_robin.pair),
    Format.DOUBLE_ROUND_ROBIN: (round_robin.rounds_left, round_robin.pair),
    Format.SWISS: (swiss.rounds_left, swiss.pair),
    Format.KNOCKOUT: (knockout.rounds_left, knockout.pair),
}


def rounds_left(event: Event) -> int:
    """Still to be paired. A late join can add to a round robin's, so ask again after each round."""
    return _SYSTEMS[event.format][0](event)


def is_over(event: Event) -> bool:
    """Never while a game is open."""
    return bool(event.fixtures) and not event.open_rounds and not rounds_left(event)


def can_join(event: Event) -> bool:
    """Whether a new entrant can be added. Once a knockout is drawn, only a substitute can come in."""
    closed = bool(event.fixtures) if event.format is Format.KNOCKOUT else is_over(event)
    return not closed and len(event.entrants) < event.format.most_entrants


def obstacle(event: Event) -> str | None:
    """Why the next round cannot be paired now, or None if it can."""
    if not event.fixtures and len(event.active) < 2:
        return "An event needs at least two players."
    if len(event.active) > event.format.most_entrants:
        return f"This format takes at most {event.format.most_entrants} players in a division."
    if not rounds_left(event):
        return "Every round has been paired."
    if event.open_rounds and not event.format.is_round_robin:
        return f"Round {event.open_rounds[0]} has a game still open, and the next depends on its result."
    return None


def next_round(event: Event) -> list[Fixture]:
    """The same event always gives the same round. Raises LeagueError with the `obstacle`, if there is one.

    Store every fixture. Byes, and walkovers against the withdrawn, come back finished and need no game.
    """
    if reason := obstacle(event):
        raise LeagueError(reason)
    pairings = _SYSTEMS[event.format][1](event)
    return [_fixture(event, event.rounds_paired + 1, board, pair) for board, pair in enumerate(pairings, 1)]


def forfeits(event: Event, leaver: int) -> list[Fixture]:
    """The leaver's unfinished fixtures, with each open leg forfeited. Store them, and end those games."""
    return [_forfeit(fixture, {leaver}) for fixture in event.history[leaver] if not fixture.is_finished]


def redraw(event: Event, upset: Fixture) -> Fixture:
    """What replaces a tie listed by `knockout.upset_by_correction`."""
    upper, lower = knockout.qualifiers(event, upset.round, upset.board)
    if upper is None or lower is None:
        raise LeagueError("This tie cannot be redrawn until both ties before it are decided.")
    before = replace(event, fixtures=[f for f in event.fixtures if f.round < upset.round])
    return _fixture(event, upset.round, upset.board, sides.seat(before, (upper, lower), upset.board))


def _fixture(event: Event, number: int, board: int, pairing: Pairing) -> Fixture:
    fixture = Fixture(number, board, *pairing, outcomes=() if pairing[1] is None else (None,) * event.legs)
    gone = {player for player in fixture.players if event.by_id[player].withdrawn}
    return _forfeit(fixture, gone) if gone else fixture


def _forfeit(fixture: Fixture, gone: set[int]) -> Fixture:
    outcomes = (
        outcome or Outcome.forfeited(*(player in gone for player in fixture.sides(leg)))
        for leg, outcome in enumerate(fixture.outcomes)
    )
    return replace(fixture, outcomes=tuple(outcomes))
