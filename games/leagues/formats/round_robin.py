"""The round robin, in which everyone meets everyone once or twice.

A player who is left over rests, which is no fixture and scores nothing. A player who withdraws after being
paired stays in the draw and forfeits, so that all rivals are treated alike. A player who enters late gets
every fixture, in extra rounds if need be.
"""

import math
from collections import Counter
from itertools import chain, combinations

import networkx as nx

from games.leagues.formats import sides
from games.leagues.formats.stages import Pair, StageState


def rounds_left(stage: StageState) -> int:
    """Return how many rounds are still to be paired. After a late entry, the number may be too low."""
    owed = _owed(stage)
    if not owed:
        return 0
    busiest = max(_loads(owed).values())
    return max(busiest, math.ceil(owed.total() / (len(_field(stage)) // 2)))


def pair(stage: StageState) -> list[Pair]:
    owed, field = _owed(stage), _field(stage)
    most = max(owed.values())
    chosen = _from_circle(field, [pair for pair in owed if owed[pair] == most])
    chosen += _among_idle(owed, busy=set(chain(*chosen)))
    return _seated(stage, chosen, owed)


def _field(stage: StageState) -> list[int]:
    return sorted(e.id for e in stage.entries if not e.withdrawn or stage.history[e.id])


def _owed(stage: StageState) -> Counter[Pair]:
    """Count the fixtures still to be paired between each two entries, with the lower ID first."""
    met = Counter((min(f.players), max(f.players)) for f in stage.fixtures)
    return Counter(dict.fromkeys(combinations(_field(stage), 2), stage.format.cycles)) - met


def _loads(owed: Counter[Pair]) -> Counter[int]:
    return Counter(chain(*owed.elements()))


def _from_circle(field: list[int], due: list[Pair]) -> list[Pair]:
    """Return the fullest round that the circle method has left, or [] if late entries broke its plan."""
    place = {player: index for index, player in enumerate(field)}
    circle = len(field) - 1 + len(field) % 2
    table: dict[int, list[Pair]] = {}
    for low, high in due:
        # Two players meet in the round that their places add up to. The player left over meets the hub.
        partner = low if place[high] == circle else high
        table.setdefault((place[low] + place[partner]) % circle, []).append((low, high))
    if len(table) > max(_loads(Counter(due)).values()) + 1:
        return []
    return max((table[number] for number in sorted(table)), key=len)


def _among_idle(owed: Counter[Pair], busy: set[int]) -> list[Pair]:
    """Pair the players who are not busy, favouring first meetings and then those with most left to play."""
    loads = _loads(owed)
    graph: nx.Graph[int] = nx.Graph()
    for (low, high), times in owed.items():
        if low not in busy and high not in busy:
            graph.add_edge(low, high, weight=(times - 1) * loads.total() + loads[low] + loads[high])
    return sorted((min(pair), max(pair)) for pair in nx.max_weight_matching(graph))


def _seated(stage: StageState, chosen: list[Pair], owed: Counter[Pair]) -> list[Pair]:
    place = {player: index for index, player in enumerate(_field(stage))}

    def alternating(pair: Pair) -> Pair:
        return pair if (place[pair[0]] + place[pair[1]]) % 2 else pair[::-1]

    if stage.format.cycles == 2:
        earlier = {fixture.players for fixture in stage.fixtures}
        return [pair[::-1] if pair in earlier else pair for pair in map(alternating, chosen)]
    active = set(stage.active)
    evened = sides.even_out(stage, (alternating(pair) for pair in owed if active.issuperset(pair)))
    return [pair if pair in evened else pair[::-1] for pair in chosen]
