"""Everyone meets everyone, once or twice.

Whoever is left over rests, which is no fixture and scores nothing. Someone who withdraws after being paired
stays in the draw and forfeits, so that all rivals are treated alike. A late joiner gets every fixture, in
extra rounds if need be.
"""

import math
from collections import Counter
from itertools import chain, combinations

import networkx as nx

from games.leagues.formats import sides
from games.leagues.formats.stages import Event, Format, Pair


def rounds_left(event: Event) -> int:
    """Exact unless someone joined late, when it may fall short."""
    owed = _owed(event)
    if not owed:
        return 0
    busiest = max(_loads(owed).values())
    return max(busiest, math.ceil(owed.total() / (len(_field(event)) // 2)))


def pair(event: Event) -> list[Pair]:
    owed, field = _owed(event), _field(event)
    most = max(owed.values())
    chosen = _from_circle(field, [pair for pair in owed if owed[pair] == most])
    chosen += _among_idle(owed, busy=set(chain(*chosen)))
    return _seated(event, chosen, owed)


def _field(event: Event) -> list[int]:
    return sorted(e.id for e in event.entrants if not e.withdrawn or event.history[e.id])


def _owed(event: Event) -> Counter[Pair]:
    """Meetings still to be paired, the lower id first."""
    meetings = 2 if event.format is Format.DOUBLE_ROUND_ROBIN else 1
    met = Counter((min(f.players), max(f.players)) for f in event.fixtures)
    return Counter(dict.fromkeys(combinations(_field(event), 2), meetings)) - met


def _loads(owed: Counter[Pair]) -> Counter[int]:
    return Counter(chain(*owed.elements()))


def _from_circle(field: list[int], due: list[Pair]) -> list[Pair]:
    """The fullest round left in the circle method's table, unless late joins have scattered that table."""
    place = {player: index for index, player in enumerate(field)}
    circle = len(field) - 1 + len(field) % 2
    table: dict[int, list[Pair]] = {}
    for low, high in due:
        # Two meet in the round that their places add up to. The one left over meets the hub.
        partner = low if place[high] == circle else high
        table.setdefault((place[low] + place[partner]) % circle, []).append((low, high))
    if len(table) > max(_loads(Counter(due)).values()) + 1:
        return []
    return max((table[number] for number in sorted(table)), key=len)


def _among_idle(owed: Counter[Pair], busy: set[int]) -> list[Pair]:
    """First meetings before second ones, then those with most still to play."""
    loads = _loads(owed)
    graph: nx.Graph[int] = nx.Graph()
    for (low, high), meetings in owed.items():
        if low not in busy and high not in busy:
            graph.add_edge(low, high, weight=(meetings - 1) * loads.total() + loads[low] + loads[high])
    return sorted((min(pair), max(pair)) for pair in nx.max_weight_matching(graph))


def _seated(event: Event, chosen: list[Pair], owed: Counter[Pair]) -> list[Pair]:
    place = {player: index for index, player in enumerate(_field(event))}

    def alternating(pair: Pair) -> Pair:
        return pair if (place[pair[0]] + place[pair[1]]) % 2 else pair[::-1]

    if event.format is Format.DOUBLE_ROUND_ROBIN:
        earlier = {fixture.players for fixture in event.fixtures}
        return [pair[::-1] if pair in earlier else pair for pair in map(alternating, chosen)]
    active = set(event.active)
    evened = sides.even_out(event, (alternating(pair) for pair in owed if active.issuperset(pair)))
    return [pair if pair in evened else pair[::-1] for pair in chosen]
