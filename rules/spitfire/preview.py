"""What a player is shown before choosing: where a move can end, and the shots that it would give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.hexes import Hex
from rules.spitfire import combat, steering
from rules.spitfire.actions import Action, Begin, Confirm, steers_along
from rules.spitfire.board import parse_hex
from rules.spitfire.flight import Flight
from rules.spitfire.routes import onward
from rules.spitfire.sequence import land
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
    def attacks(self) -> list[combat.Shot]:
        return [shot for shot in self.shots if shot.firer.id == self.plane.id]

    @property
    def replies(self) -> list[combat.Shot]:
        """The shots that enemies could take at the aircraft as soon as its side has moved."""
        return [shot for shot in self.shots if shot.target.id == self.plane.id]

    @property
    def merit(self) -> tuple[int, float, float, float, int]:
        """The key that ranks paths to one place: by passes, own shot, the enemy's, own damage and climb."""
        state = self.flight.state
        shot, damage = max([strength(state, each) for each in self.attacks], default=(0, 0))
        reply, _ = max([strength(state, each) for each in self.replies], default=(0, 0))
        return self.plane.passes, shot, -reply, damage, self.flight.climb_points

    def actions_from(self, flight: Flight) -> list[Action]:
        """List the actions from `flight` to this outcome. `Confirm` is left out if it offers a choice."""
        confirms = self.flight.confirms()
        steers = steers_along(self.flight.plan.path[len(flight.plan.path) :])
        return [*steers, *confirms] if len(confirms) == 1 else [*steers]


class Strength(NamedTuple):
    """A shot's chance of at least one hit, and its hits on average. The better shot is the greater."""

    chance: float
    hits: float


def strength(state: State, shot: combat.Shot) -> Strength:
    faces = state.chart(shot.firer).damage(shot.gun, shot.range)
    return Strength((6 - faces.count(0)) / 6, sum(faces) / 6)


def outcome(flight: Flight, confirm: Confirm) -> Outcome:
    after, name = land(flight, confirm).state, flight.plane.id
    shots = tuple(shot for shot in combat.shots(after) if name in (shot.firer.id, shot.target.id))
    return Outcome(flight, after.plane(name), shots)


def destinations(flight: Flight) -> list[Outcome]:
    """List the best way to finish the move at each hex, facing and level. Spare points go on climbing."""
    return [best_of(flight, courses) for courses in rivals(flight)]


def rivals(flight: Flight) -> list[list[Course]]:
    """List the legal ways to finish a move, in groups that end at the same hex, facing and level."""
    groups: dict[object, list[Course]] = {}
    for course in _endings(flight):
        gone, level = flight.is_gone(course), flight.level(course)
        if gone or not flight.blocker(course.hex, level):
            groups.setdefault((course.hex, None if gone else (course.facing, level)), []).append(course)
    return list(groups.values())


def best_of(flight: Flight, courses: Sequence[Course]) -> Outcome:
    """Return the outcome with the most merit in one group of `rivals`."""
    plan = flight.plan
    flights = (Flight(flight.state, flight.plane, replace(plan, path=course.path)) for course in courses)
    if not may_matter(flight, courses[0]):
        first = next(flights)
        return Outcome(first, first.confirmed(Confirm()), ())
    outcomes = [outcome(each, confirm) for each in flights for confirm in attitudes(each)]
    return max(outcomes, key=lambda each: each.merit)


def attitudes(flight: Flight) -> list[Confirm]:
    """List the ways to confirm a complete move without braking."""
    return [Confirm(), Confirm(hold_attitude=True)] if flight.chooses_attitude else [Confirm()]


def may_matter(flight: Flight, end: Course) -> bool:
    """Say whether a move that ends like this course could bring a shot, a pass or a departure."""
    state, corners = flight.state, flight.handling.corners
    level = flight.level(end)
    if flight.is_gone(end) or (
        state.scenario.bombs(flight.plane.side) and flight.level(flight.courses[0]) == 1
    ):
        return True
    return any(
        place.distance(target) <= chart.reach(gun) and in_field(gun, place, facing, target, corners)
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
