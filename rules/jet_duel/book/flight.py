"""The flight priorities: left or right, judged afresh at every hex."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules.core.hexes import Hex, hexsides_between
from rules.jet_duel.arcs import front_hexes, in_frontal_arc, in_rear_arc, offset
from rules.jet_duel.book.sifting import Opponent
from rules.jet_duel.launching import locks
from rules.jet_duel.paths import airspace_of
from rules.jet_duel.routes import Route
from rules.jet_duel.state import Jet, Launch, State
from rules.jet_duel.units import Hand

Costs = Iterator[tuple[str, int, int]]
"""Each priority's code, with a cost for the left hex and for the right hex. The lower cost is preferred."""


class Course(Struct, frozen=True):
    route: Route
    """The route, with its path in the order flown."""
    codes: tuple[str, ...]
    """What decided each hex: a priority, "Edge", "Stacking", or "" for a tie."""


def courses(state: State, opponent: Opponent, routes: Sequence[Route]) -> list[Course]:
    """List the courses along these routes that the flight priorities allow. Several courses are a tie."""
    jet = state.mover
    airspace, ends = airspace_of(state, jet), {route.end: route for route in routes}
    longest = max(len(route.path) for route in routes)

    def stays_on(place: Hex, hexes: int) -> bool:
        if place not in airspace or jet.solitaire or not hexes:
            return place in airspace
        return any(stays_on(each, hexes - 1) for each in front_hexes(place, jet.heading))

    def onward(place: Hex, path: str, codes: tuple[str, ...]) -> list[Course]:
        if route := ends.get(place):
            as_flown = Route(path, place, route.stops_short, route.forces_turn, route.trapped)
            return [Course(as_flown, codes)]
        if len(path) == longest:
            return []
        ahead = dict(zip("LR", front_hexes(place, jet.heading), strict=True))
        sides, code = _preferred(_costs(state, opponent, place, path))
        ways = [
            onward(ahead[side], path + side, (*codes, code)) if ahead[side] in airspace else []
            for side in sides
        ]
        if all(ways):
            return [course for way in ways for course in way]
        blocked = sides[ways.index([])]
        other = "R" if blocked == "L" else "L"
        if ahead[other] not in airspace:
            return []
        # A jet under a human's rules is also turned away by an edge that lies some hexes on.
        obstacle = "Stacking" if stays_on(ahead[blocked], longest - len(path) - 1) else "Edge"
        return onward(ahead[other], path + other, (*codes, obstacle))

    return onward(jet.hex, "", ())


def _preferred(costs: Costs) -> tuple[str, str]:
    for code, left, right in costs:
        if left != right:
            return "L" if left < right else "R", code
    return "LR", ""


def _costs(state: State, opponent: Opponent, place: Hex, path: str) -> Costs:
    jet = state.mover
    left, right = front_hexes(place, jet.heading)
    if isinstance(opponent, Launch):
        yield "FP1", _in_line(opponent.hex, place, left), _in_line(opponent.hex, place, right)
    if opponent:
        yield "FP2", left.distance(opponent.hex), right.distance(opponent.hex)
    if isinstance(opponent, Jet):
        if hexsides_between(jet.heading, opponent.heading) == 1 and opponent.id in locks(state, jet):
            yield "FP3", _hexes_to_rear_arc(opponent, left), _hexes_to_rear_arc(opponent, right)
        if not in_rear_arc(opponent.hex, opponent.heading, place):
            yield "FP4", -_hexes_to_frontal_arc(opponent, left), -_hexes_to_frontal_arc(opponent, right)
    if path:
        yield "FP5", path[-1] != "L", path[-1] != "R"
    if not (isinstance(opponent, Jet) and in_frontal_arc(place, jet.heading, opponent.hex)):
        yield "FP6", jet.bank is not Hand.LEFT, jet.bank is not Hand.RIGHT
    if friends := state.friends(jet):
        wanted = 8 if len(state.scenario.flights[jet.side].pilots) == 2 else 12
        gaps = [max(each.distance(friend.hex) for friend in friends) for each in (left, right)]
        yield "FP7", abs(gaps[0] - wanted), abs(gaps[1] - wanted)


def _in_line(one: Hex, two: Hex, three: Hex) -> bool:
    """Say whether one hexrow runs through all three hexes."""
    return (
        one.q == two.q == three.q
        or one.t == two.t == three.t
        or one.q + one.t == two.q + two.t == three.q + three.t
    )


def _hexes_to_rear_arc(jet: Jet, place: Hex) -> int:
    left, right = offset(jet.hex, jet.heading, place)
    return max(0, left, right, 1 + left + right)


def _hexes_to_frontal_arc(jet: Jet, place: Hex) -> int:
    left, right = offset(jet.hex, jet.heading, place)
    return max(0, -left, -right, 1 - left - right)
