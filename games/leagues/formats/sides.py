"""Sharing the two sides out evenly among the players, since many scenarios favour one side."""

from collections.abc import Iterable

import networkx as nx

from games.leagues.formats.margins import How
from games.leagues.formats.stages import Pair, StageState


def _taken(stage: StageState, player: int) -> list[int]:
    """List a player's games as +1 on side 0 and -1 on side 1, without forfeited games, which nobody flew."""
    return [
        1 if fixture.sides(leg)[0] == player else -1
        for fixture in stage.history[player]
        for leg, outcome in enumerate(fixture.outcomes)
        if not outcome or outcome.how is not How.FORFEIT
    ]


def balances(stage: StageState) -> dict[int, int]:
    """Return how many more games each entry has had on side 0 than on side 1."""
    return {player: sum(_taken(stage, player)) for player in stage.seeding}


def seat(stage: StageState, pair: Pair, board: int) -> Pair:
    """Return the pair with side 0's player first: whoever has had that side less often, or less recently.

    If the two are alike, the order alternates from one board to the next.
    """

    def claim(player: int) -> tuple[int, list[int]]:
        taken = _taken(stage, player)
        return sum(taken), taken[::-1]

    first, second = sorted(pair if board % 2 else pair[::-1], key=claim)
    return first, second


def even_out(stage: StageState, to_come: Iterable[Pair]) -> set[Pair]:
    """Return the unplayed pairs, ordered so that each player gets the two sides as evenly as possible."""
    balance = balances(stage)
    games: nx.DiGraph[int] = nx.DiGraph()
    games.add_edges_from(to_come)
    for first, second in games.edges:
        balance[first] += 1
        balance[second] -= 1
    # Swapping every game along a chain moves 2 of balance from its first player to its last only.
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
