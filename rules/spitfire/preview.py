"""What a player is shown before choosing: where a move can end, and the shots that it would give."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.hexes import Hex
from rules.spitfire import combat, steering
from rules.spitfire.actions import Action, Begin, Confirm, steers_along
from rules.spitfire.board import parse_hex
from rules.spitfire.charts import Gun
from rules.spitfire.flight import Flight
from rules.spitfire.routes import onward
from rules.spitfire.sequence import begun, land
from rules.spitfire.sighting import in_field
from rules.spitfire.state import Plane, State
from rules.spitfire.steering import CLIMB, Course
from rules.spitfire.ways import Ways


class Outcome(NamedTuple):
    """What a complete move leads to."""

    flight: Flight
    plane: Plane
    shots: tuple[combat.Shot, ...]
    """The shots by the aircraft, and those at it."""

    @property
    def merit(self) -> tuple[int, float, int]:
        """The key that ranks outcomes: passes over targets, then damage dealt less taken, and then climb."""
        state = self.flight.state
        exchange = sum(
            mean_damage(state, shot) * (1 if shot.firer.id == self.plane.id else -1) for shot in self.shots
        )
        return self.plane.passes, exchange, self.flight.climb_points

    def actions_from(self, flight: Flight) -> list[Action]:
        """List the actions from `flight` to this outcome. `Confirm` is left out if it offers a choice."""
        confirms = self.flight.confirms()
        steers = steers_along(self.flight.plan.path[len(flight.plan.path) :])
        return [*steers, *confirms] if len(confirms) == 1 else [*steers]


def mean_damage(state: State, shot: combat.Shot) -> float:
    return sum(state.chart(shot.firer).damage(shot.gun, shot.range)) / 6


def outcome(flight: Flight, confirm: Confirm) -> Outcome:
    after, name = land(flight, confirm).state, flight.plane.id
    shots = tuple(shot for shot in combat.shots(after) if name in (shot.firer.id, shot.target.id))
    return Outcome(flight, after.plane(name), shots)


def destinations(flight: Flight) -> list[Outcome]:
    """List the best way to finish the move at each hex, facing and level. Spare points go on climbing."""
    plan, rivals = flight.plan, dict[object, list[Course]]()
    for course in _endings(flight):
        gone, level = flight.is_gone(course), flight.level(course)
        if gone or not flight.blocker(course.hex, level):
            rivals.setdefault((course.hex, None if gone else (course.facing, level)), []).append(course)
    begin, found = Begin(plan.speed, plan.dive, plan.vertical), []
    for courses in rivals.values():
        first = begun(flight.state, flight.plane, begin, courses[0].path)
        if not _may_matter(first):
            found.append(Outcome(first, first.confirmed(Confirm()), ()))
            continue
        flights = [begun(flight.state, flight.plane, begin, course.path) for course in courses]
        outcomes = [outcome(each, confirm) for each in flights for confirm in _attitudes(each)]
        found.append(max(outcomes, key=lambda each: each.merit))
    return found


def _attitudes(flight: Flight) -> list[Confirm]:
    return [Confirm(), Confirm(hold_attitude=True)] if flight.chooses_attitude else [Confirm()]


def _may_matter(flight: Flight) -> bool:
    """Say whether a move that ends like this one could bring a shot, a pass or a departure."""
    state, end, corners = flight.state, flight.course, flight.handling.corners
    level = flight.level(end)
    if flight.is_gone(end) or (
        state.scenario.bombs(flight.plane.side) and flight.level(flight.courses[0]) == 1
    ):
        return True
    return any(
        in_field(gun, place, facing, target, corners) and place.distance(target) <= chart.reach(gun)
        for enemy in state.flying(1 - flight.plane.side)
        if enemy.level == level or state.scenario.inter_altitude
        for place, facing, chart, target in (
            (end.hex, end.facing, flight.chart, enemy.hex),
            (enemy.hex, enemy.facing, state.chart(enemy), end.hex),
        )
        for gun in chart.guns
    )


def _endings(flight: Flight) -> Iterator[Course]:
    """Yield the complete moves that go on from a flight, with the most climb first.

    Where several paths lead to the same position, the one that ends with the most `steady_points` is kept.
    """
    handling, scenario = flight.handling, flight.state.scenario
    bombing = scenario.bombs(flight.plane.side) and flight.level(flight.course) == 1
    targets = {parse_hex(name) for name in scenario.targets if bombing}
    layers: list[dict[object, tuple[Course, int, int]]] = [{} for _ in range(flight.course.left + 1)]
    layers[-1][None] = flight.course, 0, 0
    for layer in reversed(layers):
        for course, steady, passes in sorted(layer.values(), key=lambda each: -each[1]):
            if flight.is_gone(course) or not course.left:
                yield course
                continue
            if not steering.refusal(handling, course, CLIMB) and not course.left % handling.cost(CLIMB):
                climbs = course.left // handling.cost(CLIMB)
                yield course._replace(left=0, path=course.path + CLIMB * climbs)
            for after, now, key in onward(handling, course, steady):
                scored = passes + (after.hex != course.hex and after.hex in targets)
                if (known := layers[after.left].get((key, scored))) is None or now > known[1]:
                    layers[after.left][key, scored] = after, now, scored


def reach(ways: Ways, begin: Begin) -> set[Hex]:
    """Return the hexes in which a move at this speed could end, if the map were endless and empty."""
    chart, by_cost = ways.chart, ways.routes.by_cost
    points = chart.points(begin.speed, begin.dive, begin.vertical)
    ends = {route.end for route in by_cost[points] if not (begin.dive and route.reverses)}
    for cost in () if begin.dive else range(points % chart.climb_cost, points, chart.climb_cost):
        ends |= {route.end for route in by_cost[cost] if not route.reverses}
    return set(map(ways.place, ends))


def openings(ways: Ways) -> dict[Begin, set[str]]:
    """Map each `Begin` to the IDs of the enemies that the forward guns could then get a shot at."""
    state, plane, found = ways.state, ways.plane, dict[Begin, set[str]]()
    farthest = ways.chart.reach(Gun.FORWARD) if Gun.FORWARD in ways.chart.guns else 0
    spread = farthest * state.scenario.inter_altitude
    for enemy in state.flying(1 - plane.side):
        levels = range(max(1, enemy.level - spread), enemy.level + spread + 1)
        candidates = (
            way
            for distance, route in ways.lining_up(enemy.hex, farthest)
            if ways.stays_on_map(route)
            for way in ways.along(route, levels)
            if way.steady and distance + abs(way.level - enemy.level) <= farthest
            if way.level == enemy.level or (way.begin.dive if way.level > enemy.level else way.climbs)
        )
        for way in candidates:
            if enemy.id not in found.get(way.begin, ()) and _has_shot(ways.flight(way), enemy):
                found.setdefault(way.begin, set()).add(enemy.id)
    return found


def _has_shot(flight: Flight, enemy: Plane) -> bool:
    return flight.can_finish(flight.course) and any(
        shot.target.id == enemy.id for each in _attitudes(flight) for shot in outcome(flight, each).shots
    )
