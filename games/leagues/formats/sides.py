"""Sharing out the two sides of lopsided scenarios."""

from collections.abc import Iterable

import networkx as nx

from games.leagues.formats.margins import How
from games.leagues.formats.stages import Event, Pair


def _taken(event: Event, player: int) -> list[int]:
    """+1 for each game on side 0 and -1 for side 1. Nobody flew a forfeited game."""
    return [
        1 if fixture.sides(leg)[0] == player else -1
        for fixture in event.history[player]
        for leg, outcome in enumerate(fixture.outcomes)
        if not outcome or outcome.how is not How.FORFEIT
    ]


def balances(event: Event) -> dict[int, int]:
    """How many more games each entrant has had on side 0 than on side 1."""
    return {player: sum(_taken(event, player)) for player in event.seeding}


def seat(event: Event, pair: Pair, board: int) -> Pair:
    """Side 0 goes to whoever has had it less, then less lately; or else it alternates by board."""

    def claim(player: int) -> tuple[int, list[int]]:
        taken = _taken(event, player)
        return sum(taken), taken[::-1]

    first, second = sorted(pair if board % 2 else pair[::-1], key=claim)
    return first, second


def even_out(event: Event, to_come: Iterable[Pair]) -> set[Pair]:
    """Swaps sides in the games to come until nobody could finish more evenly balanced."""
    balance = balances(event)
    games: nx.DiGraph[int] = nx.DiGraph()
    games.add_edges_from(to_come)
    for first, second in games.edges:
        balance[first] += 1
        balance[second] -= 1
    # Swapping every game along a chain moves two from its start to its end, and leaves those between alone.
    while chain := _uneven_chain(games, balance):
        steps = list(nx.utils.pairwise(chain))
        games.remove_edges_from(steps)
        games.add_edges_from((second, first) for first, second in steps)
        balance[chain[0]] -= 2
        balance[chain[-1]] += 2
    return set(games.edges)


def _uneven_chain(games: "nx.DiGraph[int]", balance: dict[int, int]) -> list[int]:
    lowest = min((balance[player] for player in games), default=0)
    for start in games:
        if balance[start] > lowest + 2:
            for end, chain in nx.single_source_shortest_path(games, start).items():
                if balance[start] > balance[end] + 2:
                    return list(chain)
    return []
