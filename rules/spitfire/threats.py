"""The best shot that each enemy could fly to in his next move, if he were alone in an endless sky."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.core.hexes import Hex, Offset, seen_from
from rules.spitfire import throttle
from rules.spitfire.charts import Gun
from rules.spitfire.combat import Shot, points_at
from rules.spitfire.flight import climbed, handling_of
from rules.spitfire.routes import routes_for, shortest_ranges
from rules.spitfire.sighting import points_needed
from rules.spitfire.state import Attitude, Plane, State
from rules.spitfire.steering import Handling


class Leg(NamedTuple):
    """The part of a move that is flown before any climb."""

    cost: int
    steady: int
    """How many of the move's last points, apart from those spent climbing, must be steady for it to sight."""
    may_reverse: bool


@lru_cache(maxsize=256)
def _covered(handling: Handling, most: int, gun: Gun, reach: int, legs: frozenset[Leg]) -> dict[Offset, int]:
    """Map each hex to the shortest range at which a gun can sight it from the end of one of these legs."""
    guns: dict[int, set[Offset]] = defaultdict(set)
    for cost, steady, may_reverse in legs:
        for route in routes_for(handling, most).by_cost[cost]:
            if route.steady >= min(steady, cost) and (may_reverse or not route.reverses):
                guns[(route.turn + 3 * (gun is Gun.REAR)) % 6].add(route.end)
    if gun is Gun.ALL_ROUND:
        return shortest_ranges(dict.fromkeys(range(6), set[Offset]().union(*guns.values())), True, reach)
    return shortest_ranges(guns, handling.corners, reach)


def _astern(legs: set[Leg]) -> dict[int, set[Leg]]:
    """Cut each leg short where its sighting starts, and group the legs by the hexes that are left to fly.

    A rear gun must have its target behind it by then, and each of those hexes adds one to the range.
    """
    found = defaultdict(set)
    for cost, steady, may_reverse in legs:
        rest = max(0, min(cost, steady - 1))
        found[rest].add(Leg(cost - rest, min(steady, 1), may_reverse))
    return found


class Threat:
    """Where one aircraft's guns could bear after its next move."""

    def __init__(self, state: State, plane: Plane) -> None:
        self.state, self.plane, self.chart = state, plane, state.chart(plane)
        self.farthest = self.chart.top_speed(plane.hits) + max(map(self.chart.reach, self.chart.guns))
        self._legs: dict[tuple[int, Attitude], set[Leg]] = defaultdict(set)
        self._fields: dict[int, list[tuple[Gun, int, dict[Offset, int]]]] = {}

    def shots_at(self, target: Plane, place: Hex, level: int) -> Iterator[Shot]:
        """Yield the closest shots that it could take at `target`, if that were in this hex at this level."""
        if self.plane.hex.distance(place) > self.farthest:
            return
        if level not in self._fields:
            self._fields[level] = list(self._fields_at(level))
        offset = seen_from(self.plane.hex, self.plane.facing, place)
        for gun, extra, ranges in self._fields[level]:
            if offset in ranges and ranges[offset] + extra <= self.chart.reach(gun):
                yield Shot(self.plane, gun, target, ranges[offset] + extra)

    def _fields_at(self, level: int) -> Iterator[tuple[Gun, int, dict[Offset, int]]]:
        """Yield each gun's ranges to the hexes of a level, with a number to add to all of those ranges."""
        chart, handling = self.chart, handling_of(self.state, self.plane, diving=False)
        if not self._legs:
            self._list_legs()
        for (own, attitude), legs in self._legs.items():
            for gun in chart.guns if points_at(own, attitude, level) else ():
                for rest, part in (_astern(legs) if gun is Gun.REAR else {0: legs}).items():
                    if (extra := rest + abs(own - level)) < (reach := chart.reach(gun)):
                        yield gun, extra, _covered(handling, chart.max_speed, gun, reach, frozenset(part))

    def _list_legs(self) -> None:
        """Sort the legs of all its moves by the level and the attitude in which the move can end."""
        chart, plane, tilts = self.chart, self.plane, self.state.scenario.inter_altitude
        for begin in throttle.beginnings(chart, plane):
            points = chart.points(begin.speed, begin.dive, begin.vertical)
            for climbs in range(1 if begin.dive else points // chart.climb_cost + 1):
                level, spare = climbed(chart, plane, climbs)[0] - begin.dive, climbs * chart.climb_cost
                steady = max(0, points_needed(begin.speed) - spare)
                leg = Leg(points - spare, steady, not (begin.dive or climbs))
                if level and tilts and (begin.dive or climbs):
                    self._legs[level, Attitude.NOSE_UP if climbs else Attitude.NOSE_DOWN].add(leg)
                if level and (leg.cost or not tilts):
                    self._legs[level, Attitude.LEVEL].add(leg)
