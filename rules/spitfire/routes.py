"""Ready-made paths to every hex and facing that a type of aircraft can reach in an empty sky.

They are found once from `steering`'s steps, for a start at 0, 0 facing north. `ways` puts them on the map.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from rules.core.hexes import DIRECTIONS, Hex, Offset
from rules.spitfire.sighting import points_needed, steady_points
from rules.spitfire.steering import (
    CLIMB,
    REVERSALS,
    ROLL_LEFT,
    ROLL_RIGHT,
    Course,
    Handling,
    advance,
    refusal,
)

FARTHEST_THREAT = 5


class Route(NamedTuple):
    """A path without a climb. Movement points left over can be spent on climbing, unless it `reverses`."""

    end: Offset
    turn: int
    cost: int
    steady: int
    """How many movement points at the route's end are flown steadily enough to sight the aircraft's guns."""
    path: str
    hexes: tuple[Offset, ...]
    """The hexes that the route enters."""

    @property
    def reverses(self) -> bool:
        return self.path[:1] in REVERSALS


class Routes:
    """The routes of one type of aircraft. Of paths with one end, facing and cost, the steadiest is kept."""

    def __init__(self, handling: Handling, most: int) -> None:
        self.by_cost = _search(handling, most)
        self.by_end: dict[Offset, list[Route]] = {}
        for routes in self.by_cost:
            for route in routes:
                self.by_end.setdefault(route.end, []).append(route)
        self.plain = [_plain(routes) for routes in self.by_cost]
        """For each cost, a few routes without snap rolls: one for each first step and final facing."""

    @cached_property
    def straightest(self) -> list[list[Route]]:
        """The routes of each cost, with those that enter the most hexes first."""
        return [sorted(routes, key=lambda route: -len(route.hexes)) for routes in self.by_cost]


def onward(handling: Handling, course: Course, steady: int) -> Iterator[tuple[Course, int, object]]:
    """Yield the course after each legal step other than a climb, with its `Route.steady` count and a key.

    Courses with the same key and the same points left can go on in the same ways, so a search keeps only one.
    """
    longest = max(handling.turn_mode)
    for step in handling.steps:
        if step != CLIMB and not refusal(handling, course, step):
            after = advance(handling, course, step)
            paid, path = course.left - after.left, after.path
            counted = steady_points(step, paid)
            habits = ROLL_LEFT in path, ROLL_RIGHT in path, path[0] in REVERSALS
            key = after.hex, after.facing, min(after.run, longest), after.turns % 2, habits
            yield after, counted + (steady if counted == paid else 0), key


def _search(handling: Handling, most: int) -> list[list[Route]]:
    layers: list[dict[object, tuple[Course, int, tuple[Offset, ...]]]] = [{} for _ in range(most + 1)]
    layers[0][None] = Course(Hex(0, 0), 0, most), 0, ()
    found = []
    for cost, layer in enumerate(layers):
        best: dict[object, Route] = {}
        for course, steady, hexes in layer.values():
            route = Route((course.hex.q, course.hex.t), course.facing, cost, steady, course.path, hexes)
            kind = route.end, route.turn, route.reverses
            if kind not in best or steady > best[kind].steady:
                best[kind] = route
            for after, now, key in onward(handling, course, steady):
                if (known := layers[most - after.left].get(key)) is None or now > known[1]:
                    entered = hexes if after.hex == course.hex else (*hexes, (after.hex.q, after.hex.t))
                    layers[most - after.left][key] = after, now, entered
        found.append(list(best.values()))
    return found


def _plain(routes: list[Route]) -> list[Route]:
    best: dict[tuple[str, int], Route] = {}
    for route in sorted(routes, key=lambda route: (len(route.hexes), route.steady)):
        if ROLL_LEFT not in route.path and ROLL_RIGHT not in route.path:
            best[route.path[:1], route.turn] = route
    return list(best.values())


@lru_cache(maxsize=32)
def routes_for(handling: Handling, most: int) -> Routes:
    return Routes(handling, most)


def field(facing: int, corners: bool, distance: int) -> list[Offset]:
    """List the hexes of a forward gun's field of fire at one range."""
    (q0, t0), (q1, t1) = DIRECTIONS[facing], DIRECTIONS[(facing + 1) % 6]
    return [
        (q0 * (distance - n) + q1 * n, t0 * (distance - n) + t1 * n)
        for n in range(distance + 1 if corners else 1)
    ]


@lru_cache(maxsize=512)
def threatened(handling: Handling, most: int, slowest: int, fastest: int, diving: bool) -> dict[Offset, int]:
    """Map each hex to the shortest range at which the nose guns could bear on it after one move."""
    ends: dict[int, set[Offset]] = defaultdict(set)
    for cost, routes in enumerate(routes_for(handling, most).by_cost[: fastest + 1]):
        for route in routes:
            if route.reverses and diving:
                continue
            speed = cost if diving or route.reverses else fastest
            if speed >= slowest and route.steady + speed - cost >= points_needed(speed):
                ends[route.turn].add(route.end)
    return shortest_ranges(ends, handling.corners, FARTHEST_THREAT)


def shortest_ranges(guns: Mapping[int, set[Offset]], corners: bool, farthest: int) -> dict[Offset, int]:
    """Map each hex under fire to its shortest range. `guns` has the hexes of the guns that face each way."""
    ranges: dict[Offset, int] = {}
    for distance in range(1, farthest + 1):
        guns = {
            facing: {(q + dq, t + dt) for dq, dt in field(facing, corners, 1) for q, t in places}
            for facing, places in guns.items()
        }
        ranges = dict.fromkeys(chain.from_iterable(guns.values()), distance) | ranges
    return ranges


@lru_cache(maxsize=128)
def overflown(handling: Handling, most: int, speed: int) -> frozenset[Offset]:
    """Return the hexes that one move at this speed could enter."""
    return frozenset(place for route in routes_for(handling, most).by_cost[speed] for place in route.hexes)
