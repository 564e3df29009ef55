"""The Vee and the Schwarm (9.3): keeping station, and forming up again after a loss."""

from msgspec.structs import replace

from rules.core.contract import IllegalAction, Step
from rules.spitfire.actions import Form
from rules.spitfire.events import BrokeFormation, Regrouped
from rules.spitfire.scenario import Mission
from rules.spitfire.state import Plane, Role, State
from rules.spitfire.stations import Station, in_zone


def on_station(wingman: Plane, leader: Plane) -> bool:
    assert wingman.role
    return abs(wingman.level - leader.level) <= 1 and in_zone(
        wingman.role.station, leader.hex, leader.facing, wingman.hex
    )


def leader_of(state: State, plane: Plane) -> Plane | None:
    leader = state.plane(plane.role.leader) if plane.role else None
    return None if leader is None or leader.fate else leader


def is_astray(state: State, plane: Plane) -> bool:
    """Say whether a wingman is out of position, so that ending the phase would lose the game."""
    leader = leader_of(state, plane)
    return bool(leader and plane.role and not (plane.role.joining or plane.fate or on_station(plane, leader)))


def check(state: State) -> Step[State]:
    """End the game if a wingman of the moving side is out of formation as its Movement Phase ends.

    Nothing moves before the next Movement Phase starts, so no second check is needed then.
    """
    if astray := [plane for plane in state.flying(state.side) if is_astray(state, plane)]:
        ended = replace(state, stage="over", forfeit=state.side, sighted=())
        return Step(ended, tuple(BrokeFormation(plane.id) for plane in astray))
    return Step(_join(state, state.side), ())


def _join(state: State, side: int) -> State:
    joined = [
        replace(plane, role=replace(plane.role, joining=False))
        for plane in state.flying(side)
        if plane.role
        and plane.role.joining
        and (leader := leader_of(state, plane))
        and on_station(plane, leader)
    ]
    return state.with_planes(*joined)


def is_whole(state: State, side: int) -> bool:
    """Say whether a side's roles make a Schwarm, a Vee or a pair."""
    flying = state.flying(side)
    wingmen = [plane.role for plane in flying if plane.role and leader_of(state, plane)]
    stations = sorted(role.station for role in wingmen)
    leaders = {role.leader for role in wingmen}
    unled = {plane.id for plane in flying if not plane.role}
    if leaders != unled or len(leaders) + len(wingmen) != len(flying):
        return False
    return stations in (
        [Station.LEFT, Station.RIGHT] if len(flying) == 3 else [],
        [Station.EITHER] * len(leaders),
    )


def regrouping(state: State) -> int | None:
    """Return the side that must form up again now, if any. No side forms up partway through its moves."""
    if state.scenario.mission is not Mission.FORMATION or state.stage == "over":
        return None
    if state.stage == "move" and any(plane.moved for plane in state.planes):
        return None
    return next((side for side in (state.side, 1 - state.side) if not is_whole(state, side)), None)


def forms(state: State, side: int) -> list[Form]:
    """List the ways to form up. A leader who still has a wingman keeps the lead, or else anyone may lead."""
    flying = state.flying(side)
    leaders = [
        p for p in flying if any(other.role and other.role.leader == p.id for other in flying)
    ] or flying
    found = []
    for leader in leaders:
        others = tuple(plane.id for plane in flying if plane is not leader)
        found += [Form((leader.id, *order)) for order in dict.fromkeys((others, others[::-1]))]
    return found


def regroup(state: State, side: int, form: Form) -> Step[State]:
    if form not in forms(state, side):
        choices = " or ".join(", ".join(each.order) for each in forms(state, side))
        raise IllegalAction(f"The survivors, leader first, can form up as {choices}.", "regrouping")
    leader, *wingmen = map(state.plane, form.order)
    stations = (Station.LEFT, Station.RIGHT) if len(wingmen) == 2 else (Station.EITHER,)
    placed = [
        replace(plane, role=Role(leader.id, station, _section(plane) != _section(leader)))
        for plane, station in zip(wingmen, stations, strict=True)
    ]
    joined = _join(state.with_planes(replace(leader, role=None), *placed), side)
    return Step(joined, (Regrouped(side, form.order),))


def _section(plane: Plane) -> str:
    """Return the ID of the leader of the section that an aircraft has been flying with."""
    return plane.role.leader if plane.role and not plane.role.joining else plane.id
