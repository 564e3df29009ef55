"""The best shot that each enemy could fly to in his next move, if he were alone in an endless sky."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.hexes import Hex, Offset, seen_from
from rules.spitfire import throttle
from rules.spitfire.charts import Chart, Gun
from rules.spitfire.combat import Shot, points_at
from rules.spitfire.flight import climbed, handling_of
from rules.spitfire.routes import field, routes_for
from rules.spitfire.sighting import points_needed
from rules.spitfire.state import Attitude, Plane, State
from rules.spitfire.steering import Handling

STEADINESS = range(7)
"""The values that `Leg.steady` can have. It is at most a third of the highest speed."""
ANYWHERE = Hex(0, 0)


class Leg(NamedTuple):
    """The part of a move that is flown before any climb."""

    cost: int
    steady: int
    """How many of the move's last points, apart from those spent climbing, must be steady for it to sight."""
    may_reverse: bool


def _bits(legs: Iterable[Leg]) -> int:
    """Return distinct legs as one number with a bit for each, so that two sets are compared at a stroke."""
    return sum([1 << (cost * len(STEADINESS) + steady) * 2 + reverse for cost, steady, reverse in legs])


@lru_cache(maxsize=1024)
def _suited(cost: int, steady: int, reverses: bool) -> int:
    """Return the bits of the legs that a route of this cost and steadiness can be flown as."""
    needs = [need for need in STEADINESS if steady >= min(need, cost)]
    return _bits(Leg(cost, *each) for each in product(needs, {True, reverses}))


@lru_cache(maxsize=64)
def _covered(handling: Handling, most: int, gun: Gun, reach: int) -> dict[Offset, list[tuple[int, int]]]:
    """Map each hex to the ranges at which a gun can sight it, shortest first, each with its legs."""
    ends: list[defaultdict[Offset, int]] = [defaultdict(int) for _ in range(6)]
    for routes in routes_for(handling, most).by_cost:
        for route in routes:
            for facing in range(6) if gun is Gun.ALL_ROUND else ((route.turn + 3 * (gun is Gun.REAR)) % 6,):
                ends[facing][route.end] |= _suited(route.cost, route.steady, route.reverses)
    covered = defaultdict(list)
    for distance in range(1, reach + 1):
        sighted: defaultdict[Offset, int] = defaultdict(int)
        for facing, places in enumerate(ends):
            ends[facing] = defaultdict(int)
            for dq, dt in field(facing, handling.corners or gun is Gun.ALL_ROUND, 1):
                for (q, t), legs in places.items():
                    ends[facing][q + dq, t + dt] |= legs
                    sighted[q + dq, t + dt] |= legs
        for place, legs in sighted.items():
            covered[place].append((distance, legs))
    return dict(covered)


def _astern(legs: set[Leg]) -> dict[int, set[Leg]]:
    """Cut each leg short where its sighting starts, and group the legs by the hexes that are left to fly.

    A rear gun must have its target behind it by then, and each of those hexes adds one to the range.
    """
    found = defaultdict(set)
    for cost, steady, may_reverse in legs:
        rest = max(0, min(cost, steady - 1))
        found[rest].add(Leg(cost - rest, min(steady, 1), may_reverse))
    return found


@lru_cache(maxsize=256)
def _legs(chart: Chart, plane: Plane, tilts: bool) -> dict[tuple[int, Attitude], set[Leg]]:
    """Sort the legs of all an aircraft's moves by the level and the attitude in which the move can end."""
    found = defaultdict(set)
    for begin in throttle.beginnings(chart, plane):
        points = chart.points(begin.speed, begin.dive, begin.vertical)
        for climbs in range(1 if begin.dive else points // chart.climb_cost + 1):
            level, spare = climbed(chart, plane, climbs)[0] - begin.dive, climbs * chart.climb_cost
            steady = max(0, points_needed(begin.speed) - spare)
            leg = Leg(points - spare, steady, not (begin.dive or climbs))
            if level and tilts and (begin.dive or climbs):
                found[level, Attitude.NOSE_UP if climbs else Attitude.NOSE_DOWN].add(leg)
            if level and (leg.cost or not tilts):
                found[level, Attitude.LEVEL].add(leg)
    return found


class Field(NamedTuple):
    """One gun's fire at one level, from the ends of some legs."""

    gun: Gun
    extra: int
    """What to add to each range in `covered`."""
    legs: int
    covered: Mapping[Offset, list[tuple[int, int]]]


@lru_cache(maxsize=1024)
def _fields(chart: Chart, handling: Handling, plane: Plane, tilts: bool, level: int) -> list[Field]:
    merged: defaultdict[tuple[Gun, int], int] = defaultdict(int)
    for (own, attitude), legs in _legs(chart, plane, tilts).items():
        for gun in chart.guns if points_at(own, attitude, level) else ():
            for rest, part in (_astern(legs) if gun is Gun.REAR else {0: legs}).items():
                if (extra := rest + abs(own - level)) < chart.reach(gun):
                    merged[gun, extra] |= _bits(part)
    return [
        Field(gun, extra, legs, _covered(handling, chart.max_speed, gun, chart.reach(gun)))
        for (gun, extra), legs in merged.items()
    ]


class Threat:
    """Where one aircraft's guns could bear after its next move."""

    def __init__(self, state: State, plane: Plane) -> None:
        self.plane, self.chart = plane, state.chart(plane)
        self._handling, self._tilts = handling_of(state, plane, diving=False), state.scenario.inter_altitude
        # Aircraft that differ only in these ways have the same legs, and so share their cached fields.
        self._like = replace(plane, id="", hex=ANYWHERE, facing=0, moved=False, role=None, reversal=None)
        self._fields: dict[int, list[Field]] = {}

    def shots_at(self, target: Plane, place: Hex, level: int) -> Iterator[Shot]:
        """Yield the closest shots that it could take at `target`, if that were in this hex at this level."""
        return (Shot(self.plane, gun, target, distance) for gun, distance in self.ranges(place, level))

    def ranges(self, place: Hex, level: int) -> Iterator[tuple[Gun, int]]:
        """Yield the gun and the range of each of those shots."""
        if (fields := self._fields.get(level)) is None:
            fields = self._fields[level] = _fields(self.chart, self._handling, self._like, self._tilts, level)
        offset = seen_from(self.plane.hex, self.plane.facing, place)
        for gun, extra, legs, covered in fields:
            for distance, sighting in covered.get(offset, ()):
                if legs & sighting:
                    if distance + extra <= self.chart.reach(gun):
                        yield gun, distance + extra
                    break
