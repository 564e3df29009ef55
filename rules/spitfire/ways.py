"""Whole moves for one aircraft where it now is.

A way is one of `routes`' paths, with a speed and a dive or climb that use up the move's points exactly.
"""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from rules.core.hexes import Hex, row_of, seen_from, turned
from rules.spitfire import throttle
from rules.spitfire.actions import Begin
from rules.spitfire.board import COLUMNS, MAP, ROWS
from rules.spitfire.flight import Flight, climbed, handling_of
from rules.spitfire.routes import Route, field, routes_for
from rules.spitfire.sequence import begun
from rules.spitfire.sighting import points_needed
from rules.spitfire.state import Plane, State
from rules.spitfire.steering import CLIMB


class Way(NamedTuple):
    begin: Begin
    route: Route
    climbs: int
    """The steps of the climb track that are flown after the route."""
    level: int
    steady: bool
    """True if the last third of the move is flown steadily enough to sight the aircraft's own guns."""


class Ways:
    def __init__(self, state: State, plane: Plane) -> None:
        self.state, self.plane = state, plane
        self.chart = chart = state.chart(plane)
        self.routes = routes_for(handling_of(state, plane, diving=False), chart.max_speed)
        self.speeds = throttle.speeds(chart, plane, diving=False)
        self.dives: dict[int, list[Begin]] = {}
        """The dives that the aircraft can begin, by the points that they leave for a route."""
        for begin in throttle.beginnings(chart, plane):
            if begin.dive:
                points = chart.points(begin.speed, begin.dive, begin.vertical)
                self.dives.setdefault(points, []).append(begin)
        row = row_of(plane.hex)
        self._margin = min(plane.hex.q - 1, COLUMNS - plane.hex.q, row - 1, ROWS - row)

    def place(self, offset: tuple[int, int]) -> Hex:
        dq, dt = turned(*offset, self.plane.facing)
        return Hex(self.plane.hex.q + dq, self.plane.hex.t + dt)

    def ending_in(self, place: Hex) -> list[Route]:
        return self.routes.by_end.get(seen_from(self.plane.hex, self.plane.facing, place), [])

    def lining_up(self, target: Hex, farthest: int) -> Iterator[tuple[int, Route]]:
        """Yield each route that ends with the forward guns on `target`, as (range, route), nearest first."""
        q, t = seen_from(self.plane.hex, self.plane.facing, target)
        for distance, turn in product(range(1, farthest + 1), range(6)):
            for dq, dt in field(turn, self.state.scenario.corner_facing, distance):
                for route in self.routes.by_end.get((q - dq, t - dt), ()):
                    if route.turn == turn:
                        yield distance, route

    def stays_on_map(self, route: Route) -> bool:
        return len(route.hexes) <= self._margin or all(self.place(each) in MAP for each in route.hexes)

    def along(self, route: Route, levels: Collection[int]) -> Iterator[Way]:
        """Yield every way to fly a route and end at one of these levels, the fastest of each kind first."""
        plane, chart = self.plane, self.chart
        for speed in reversed(self.speeds):
            spare = speed - route.cost
            if spare < 0:
                break
            climbs, odd = divmod(spare, chart.climb_cost)
            if not odd and not (climbs and route.reverses):
                level = climbed(chart, plane, climbs)[0] if climbs else plane.level
                if level in levels:
                    yield Way(
                        Begin(speed), route, climbs, level, route.steady + spare >= points_needed(speed)
                    )
        for begin in () if route.reverses else self.dives.get(route.cost, ()):
            if plane.level - begin.dive in levels:
                steady = route.steady == route.cost or route.steady >= points_needed(begin.speed)
                yield Way(begin, route, 0, plane.level - begin.dive, steady)

    def starting_with(self, begin: Begin) -> Iterator[Way]:
        """Yield every way that starts with this speed and dive, with the least climb and turning first."""
        plane, chart = self.plane, self.chart
        points, needed = chart.points(begin.speed, begin.dive, begin.vertical), points_needed(begin.speed)
        for climbs in range(1 if begin.dive else points // chart.climb_cost + 1):
            level, spare = climbed(chart, plane, climbs)[0] - begin.dive, climbs * chart.climb_cost
            for route in self.routes.straightest[points - spare]:
                if not (route.reverses and (climbs or begin.dive)):
                    yield Way(begin, route, climbs, level, route.steady >= min(route.cost, needed - spare))

    def flight(self, way: Way) -> Flight:
        """Return the `Flight` of a way, cut short at the step where the aircraft leaves the game."""
        flight = begun(self.state, self.plane, way.begin, way.route.path + CLIMB * way.climbs)
        if way.level and self.stays_on_map(way.route):
            return flight
        last = next(course for course in flight.courses if flight.is_gone(course))
        return begun(self.state, self.plane, way.begin, last.path)
