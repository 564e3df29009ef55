"""Checks on stored states and events. Any state that passes can be played to the end."""

from collections import Counter as Tally
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.contract import Event, InvalidData
from rules.dogfight.board import DIVE, HEADINGS
from rules.dogfight.combat import obvious_answer
from rules.dogfight.deployment import bar_on_deploying, deployed_at
from rules.dogfight.encounters import as_answered, find_pending_combat, is_fire_asked
from rules.dogfight.events import Departed, Deployed, Flew, Fought, WeatherSet
from rules.dogfight.scenario import ESCORTS, INTERCEPTORS, Altitude, Scenario, Weather
from rules.dogfight.state import TURNS, Counter, Phase, State, with_counter
from rules.dogfight.weather import FACES

MOST_HITS_A_TURN = 24
"""Six flights can each hit twice in their own Phase and twice in the Bomber Phase."""


def check_state(state: State) -> None:
    scenario = state.scenario
    if len(state.counters) != len(scenario.units):
        raise InvalidData(f"The scenario has {len(scenario.units)} units - at `$.counters`")
    if state.weather not in (FACES if scenario.weather is Weather.ROLL else [scenario.weather]):
        raise InvalidData("The scenario cannot have this weather - at `$.weather`")
    for unit in range(len(scenario.units)):
        if fault := _counter_fault(state, unit):
            raise InvalidData(f"{scenario.units[unit].name} {fault} - at `$.counters[{unit}]`")
    if state.active >= scenario.flights[ESCORTS].stop:
        raise InvalidData("There is no such flight - at `$.active`")
    if fault := _set_up_fault(state) if state.phase is Phase.SET_UP else _turn_fault(state):
        raise InvalidData(fault)


def _counter_fault(state: State, unit: int) -> str | None:
    counter, station = state.counters[unit], state.scenario.units[unit].station
    pose = counter.pose
    if counter.hits > MOST_HITS_A_TURN * (state.marker + 1):
        return "has more hits than there has been time for"
    if station:
        return None if counter == Counter(station, counter.hits) else "must hold its station"
    if (counter.gone is None) != (counter.last_seen is None):
        return "needs both a reason for leaving and the place, or neither"
    if any(each.heading not in HEADINGS for each in (pose, counter.last_seen) if each):
        return "needs a heading of 1 or -1"
    if pose is None:
        missing = counter.flipped or not (counter.gone or state.phase is Phase.SET_UP)
        return "is missing from the board" if missing else None
    if counter.gone:
        return "has left, but is still on the board"
    if state.scenario.altitude is not Altitude.MEDIUM and (pose.y, pose.pitch) == (0, DIVE):
        return "is diving into the ground"
    return None


def _set_up_fault(state: State) -> str | None:
    """Say what is wrong if deploying the flights in order would not give this position."""
    scenario, (interceptors, escorts) = state.scenario, state.scenario.flights
    if state.approach not in (HEADINGS if state.active in interceptors else [0]):
        return "The approach is settled once the escorts have deployed - at `$.approach`"
    order, empty = [*escorts, *interceptors], tuple(Counter(unit.station) for unit in scenario.units)
    replayed = replace(state, counters=empty, marker=0, attack=None)
    for flight in order[: order.index(state.active)]:
        replayed, pose = replace(replayed, active=flight), state.counters[flight].pose
        if pose is None or bar_on_deploying(replayed, pose.block):
            return f"{scenario.units[flight].name} is not legally set up - at `$.counters[{flight}]`"
        placed = Counter(deployed_at(replayed, pose.block))
        replayed = replace(replayed, counters=with_counter(replayed.counters, flight, placed))
    return (
        None
        if replace(replayed, active=state.active) == state
        else "Play has begun before the set-up is over"
    )


def _turn_fault(state: State) -> str | None:
    if state.approach not in HEADINGS:
        return "The approach must be 1 or -1 - at `$.approach`"
    if state.over and state.attack:
        return "The game is over, but an attack is pending - at `$.attack`"
    if state.over:
        flying = any(state.counters[flight].pose for flight in state.scenario.flights[INTERCEPTORS])
        early = state.phase is Phase.OVER and flying and state.marker < TURNS
        return "The game is over with interceptors and turns left - at `$.phase`" if early else None
    if state.marker == TURNS:
        return "The game goes on past its last turn - at `$.marker`"
    flights, mover = state.scenario.flights, state.counters[state.active]
    if state.active not in flights[ESCORTS if state.phase is Phase.ESCORT else INTERCEPTORS]:
        return "That flight does not act in this Phase - at `$.active`"
    if mover.pose is None or mover.flipped:
        return "The active flight is flipped or gone - at `$.active`"
    if is_fire_asked(state) and not _is_a_question(state):
        return "There is no combat in which to fire or hold - at `$.active`"
    # Only a flight that has moved in this Phase may share a block, with a friend that has not.
    moved = state.first_unmoved if state.phase is not Phase.BOMBER else 0
    blocks = Tally(
        (side, state.active in numbers and flight < moved, pose.block)
        for side, numbers in enumerate(flights)
        for flight in numbers
        if (pose := state.counters[flight].pose)
    )
    return "Two flights of one side share a block - at `$.counters`" if max(blocks.values()) > 1 else None


def _is_a_question(state: State) -> bool:
    combat = find_pending_combat(state)
    if combat is None:
        return False
    if state.phase is Phase.BOMBER:
        return state.attack is None and obvious_answer(combat.fire, combat.reply, flipped=False) is None
    return as_answered(state, combat) is None


def check_events(events: Sequence[Event], scenario: Scenario) -> None:
    for index, event in enumerate(events):
        if not _fits(event, scenario):
            raise InvalidData(f"The event does not fit the scenario - at `$[{index}]`")


def _fits(event: Event, scenario: Scenario) -> bool:
    flights = scenario.flights[ESCORTS].stop
    match event:
        case Deployed(unit, pose) | Departed(unit, pose):
            return unit < flights and pose.heading in HEADINGS
        case Flew(unit, start, _, end):
            return unit < flights and start.heading in HEADINGS and end.heading in HEADINGS
        case Fought(combat):
            known = combat.unit < flights and combat.enemy < len(scenario.units)
            return known and combat.with_bombers == (combat.enemy >= flights)
        case WeatherSet(_, weather):
            return weather in FACES
    return True
