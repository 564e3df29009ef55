"""Where to draw a knockout, in columns and rows that the template scales."""

from dataclasses import dataclass

from games.leagues.formats import knockout
from games.leagues.formats.stages import Entrant, Event, Fixture


@dataclass(frozen=True, slots=True)
class Tie:
    column: int
    """From 0."""
    row: float
    """The box's centre. Each first-round tie takes one row, so the top one's is 0.5."""
    entrants: tuple[Entrant | None, ...]
    """Upper, then lower. None is a bye in column 0, and someone yet to qualify in the others."""
    fixture: Fixture | None
    """None until the round is paired."""
    verdict: knockout.Verdict | None
    next_row: float | None
    """Where the winner's line goes in the next column. None for the final."""


@dataclass(frozen=True, slots=True)
class Bracket:
    headings: list[str]
    """One for each column."""
    rows: int
    ties: list[Tie]
    """Column by column, from the top."""


def bracket(event: Event) -> Bracket:
    """The whole of a knockout, rounds to come included. Before the draw, it shows what the draw would be."""
    opening = [(f.first, f.second) for f in event.rounds.get(1, ())] or knockout.opening_draw(event)
    rounds = len(opening).bit_length()
    paired = {(fixture.round, fixture.board): fixture for fixture in event.fixtures}
    ties = []
    for column in range(rounds):
        height = 2**column
        for index in range(len(opening) // height):
            fixture = paired.get((column + 1, index + 1))
            players = knockout.qualifiers(event, column + 1, index + 1) if column else list(opening[index])
            if fixture and column and set(players) != set(fixture.players):
                players = list(fixture.players)  # A correction upset this tie, and it stands as played.
            ties.append(
                Tie(
                    column,
                    (index + 0.5) * height,
                    tuple(None if player is None else event.by_id[player] for player in players),
                    fixture,
                    knockout.verdict(event, fixture) if fixture else None,
                    (index // 2 + 0.5) * 2 * height if column + 1 < rounds else None,
                )
            )
    return Bracket([knockout.round_name(n, rounds) for n in range(1, rounds + 1)], len(opening), ties)
