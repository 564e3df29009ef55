"""Checks on stored states and events. Any state that passes can be played to the end."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.contract import Event, IllegalAction, InvalidData
from rules.core.storage import check_names
from rules.spitfire import combat, formation, throttle, victory
from rules.spitfire.actions import Begin, steers_along
from rules.spitfire.board import MAP
from rules.spitfire.events import Fired, HeldFire
from rules.spitfire.scenario import Mission, Scenario
from rules.spitfire.sequence import begun
from rules.spitfire.state import Attitude, Fate, Plan, Plane, State


def check_state(state: State) -> None:
    scenario = state.scenario
    roster = [(plane_id, side) for side in (0, 1) for plane_id in scenario.ids(side)]
    if [(plane.id, plane.side) for plane in state.planes] != roster:
        raise InvalidData(
            f"The aircraft must be {', '.join(dict(roster))}, as in the scenario - at `$.planes`"
        )
    for index, plane in enumerate(state.planes):
        if fault := _plane_fault(state, plane):
            raise InvalidData(f"{plane.id} {fault} - at `$.planes[{index}]`")
    if fault := _aim_fault(state) or _stage_fault(state):
        raise InvalidData(fault)


def _plane_fault(state: State, plane: Plane) -> str | None:
    scenario, chart = state.scenario, state.chart(plane)
    left = plane.fate in (Fate.LOST, Fate.WITHDRAWN)
    beside_the_map = left and any(plane.hex.toward(side) in MAP for side in range(6))
    if not (beside_the_map or (plane.hex in MAP and plane.level)):
        return "is off the map"
    shot_down = plane.fate is Fate.SHOT_DOWN
    if plane.hits > chart.hits_to_destroy or shot_down != (plane.hits == chart.hits_to_destroy):
        return f"is shot down by exactly {chart.hits_to_destroy} hits"
    if not chart.min_speed <= plane.speed <= chart.top_speed(plane.hits):
        return "is off its speed track"
    if plane.climb >= chart.climb_steps:
        return "is off its climb track"
    if plane.attitude is not Attitude.LEVEL and not scenario.inter_altitude:
        return "can hold an attitude only under inter-altitude combat"
    if plane.reversal and not chart.reversal_costs:
        return "cannot make a wing-over or split-S"
    if plane.passes and not scenario.bombs(plane.side):
        return "is no bomber"
    if plane.moved and plane.side != state.side:
        return "has moved in the enemy's phase"
    if plane.role and (
        scenario.mission is not Mission.FORMATION
        or plane.role.leader not in set(scenario.ids(plane.side)) - {plane.id}
        or (not plane.fate and (leader := formation.leader_of(state, plane)) and leader.role)
    ):
        return "has no such leader"
    return None


def _aim_fault(state: State) -> str | None:
    flying = {plane.id: plane for plane in state.flying()} if state.sighted else {}
    for aim in state.sighted:
        firer, target = flying.get(aim.firer), flying.get(aim.target or "")
        if not firer or not target or firer.side == target.side or aim.gun not in state.chart(firer).guns:
            return "A sighting needs a gun and an enemy that are in the fight - at `$.sighted`"
    if len(set(state.sighted)) < len(state.sighted) or any(
        not (flying[aim.firer].moved or flying[aim.target or ""].moved) for aim in state.sighted
    ):
        return "Each sighting comes once, from a move of this phase - at `$.sighted`"
    earlier = replace(state, declared=())
    for aim in state.declared:
        choices = combat.undeclared(earlier) if state.stage == "fire" else []
        targets = [None, *(shot.target.id for shot in combat.worth_taking(earlier))]
        if (
            not choices
            or (aim.firer, aim.gun) != (choices[0].firer.id, choices[0].gun)
            or aim.target not in targets
        ):
            return f"{aim.firer[:10]} cannot have declared that - at `$.declared`"
        earlier = combat.declare(earlier, choices, aim.target)
    return None


def _stage_fault(state: State) -> str | None:
    if state.turn > state.scenario.last_turn:
        return f"The game ends with turn {state.scenario.last_turn} - at `$.turn`"
    if state.forfeit is not None and (
        state.stage != "over" or state.scenario.mission is not Mission.FORMATION
    ):
        return "Only a finished formation mission can be forfeit - at `$.forfeit`"
    if state.stage != "over" and victory.is_decided(state):
        return "Too few aircraft are left for the game to go on - at `$.stage`"
    if state.scenario.mission is Mission.FORMATION and any(
        len(state.flying(side)) == 4 and not formation.is_whole(state, side) for side in (0, 1)
    ):
        return "Four aircraft can fly only as two pairs - at `$.planes`"
    regrouping = formation.regrouping(state)
    if state.plan and (state.stage != "move" or regrouping is not None):
        return "No aircraft is moving - at `$.plan`"
    if state.stage == "move" and not state.to_move():
        return "No aircraft is left to move - at `$.stage`"
    if state.stage == "fire" and regrouping is None and not combat.worth_taking(state):
        return "No gun is left to declare - at `$.stage`"
    try:
        if state.plan:
            _check_plan(state, state.plan)
    except IllegalAction as error:
        return f"{error.why.rstrip('.')} - at `$.plan`"
    return None


def _check_plan(state: State, plan: Plan) -> None:
    plane, begin = state.to_move()[0], Begin(plan.speed, plan.dive, plan.vertical)
    if plan.vertical and not plan.dive:
        raise IllegalAction("A vertical dive loses at least one level.", "diving")
    if why := throttle.refusal(state.chart(plane), plane, begin):
        raise why
    flight = begun(state, plane, begin)
    flight.check_can_finish(flight.course)
    for steer in steers_along(plan.path):
        flight.course = flight.steered(steer)


def check_events(events: Sequence[Event], scenario: Scenario) -> None:
    charts = {name: scenario.forces[side].aircraft for side in (0, 1) for name in scenario.ids(side)}
    check_names(events, charts, "an aircraft", "plane", "target", "order")
    for index, event in enumerate(events):
        if isinstance(event, Fired | HeldFire) and (
            event.gun not in charts[event.plane].guns
            or (isinstance(event, Fired) and event.range > charts[event.plane].reach(event.gun))
        ):
            raise InvalidData(f"{event.plane} has no gun that could do that - at `$[{index}]`")
