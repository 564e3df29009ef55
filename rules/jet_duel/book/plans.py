"""The solitaire pilot's whole flights against one opponent, with a plan for each way that ties can fall."""

from collections.abc import Mapping

from msgspec import Struct

from rules.jet_duel.actions import Fly, Shot, Vertical, Weapon
from rules.jet_duel.arcs import in_frontal_arc
from rules.jet_duel.book.altitude import altitude_changes
from rules.jet_duel.book.combat import attack_after
from rules.jet_duel.book.flight import courses
from rules.jet_duel.book.heading import heading_changes
from rules.jet_duel.book.sifting import Opponent
from rules.jet_duel.routes import Route, is_trapped, routes, verticals
from rules.jet_duel.state import Jet, State

Routes = Mapping[Vertical, list[Route]]


class Plan(Struct, frozen=True):
    fly: Fly
    route: Route
    altitude_codes: tuple[str, ...]
    flight_codes: tuple[str, ...]
    heading_codes: tuple[str, ...]


def open_routes(state: State) -> Routes:
    """Return the legal routes for each change of altitude.

    There are none only if the jet must leave the board, which a jet under the solitaire rules never does.
    """
    jet = state.mover
    found = {vertical: routes(state, jet, vertical) for vertical in verticals(state, jet)}
    if not any(found.values()) and is_trapped(state, jet):
        found = {vertical: routes(state, jet, vertical, trapped=True) for vertical in found}
    return {vertical: each for vertical, each in found.items() if each}


def plans_against(state: State, opponent: Opponent, legal: Routes) -> list[Plan]:
    if isinstance(opponent, Jet) and (ambushes := _stopping_short(state, opponent, legal)):
        return ambushes
    in_full = {
        vertical: full
        for vertical, each in legal.items()
        if (full := [route for route in each if not route.stops_short])
    }
    # The pilot stops short without a shot only when no other move is legal.
    usable = in_full or legal
    verdict = altitude_changes(state, opponent, usable)
    return [
        plan
        for vertical in verdict.best
        for plan in _plans(state, opponent, vertical, usable[vertical], verdict.codes)
    ]


def attacking(state: State, opponent: Opponent, plans: list[Plan]) -> list[Plan]:
    """Keep the plans that satisfy OP4, which are those that end in an attack on the opponent."""
    jet = state.mover
    if not isinstance(opponent, Jet) or not in_frontal_arc(jet.hex, jet.heading, opponent.hex):
        return []
    return [
        plan
        for plan in plans
        if (shot := attack_after(state, plan.fly, plan.route)) and shot.target == opponent.id
    ]


def _stopping_short(state: State, opponent: Jet, legal: Routes) -> list[Plan]:
    """List the plans that ignore priority AP3 to stop short in the opponent's hex and fire guns at him."""
    stops = {
        vertical: route
        for vertical, each in legal.items()
        for route in each
        if route.stops_short and route.end == opponent.hex
    }
    if not stops:
        return []
    verdict = altitude_changes(state, opponent, legal, without_ap3=True)
    return [
        plan
        for vertical in verdict.best
        if vertical in stops
        for plan in _plans(state, opponent, vertical, [stops[vertical]], verdict.codes)
        if attack_after(state, plan.fly, plan.route) == Shot(Weapon.GUNS, opponent.id)
    ]


def _plans(
    state: State, opponent: Opponent, vertical: Vertical, ways: list[Route], altitude_codes: tuple[str, ...]
) -> list[Plan]:
    found = []
    for course in courses(state, opponent, ways):
        route = course.route
        verdict = heading_changes(state, opponent, vertical, route)
        found += [
            Plan(Fly(vertical, route.path, turn), route, altitude_codes, course.codes, verdict.codes)
            for turn in verdict.best
        ]
    return found
