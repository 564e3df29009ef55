"""States and events as JSON data. What the scenario already says of an aircraft is left out."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.contract import Event, InvalidData, Json
from rules.core.data import load
from rules.core.storage import check_names, dump_without_scenario
from rules.mig_alley_ace.events import Fired, TurretsFired
from rules.mig_alley_ace.scenario import MOST_TURNS, Load, Scenario, hex_at
from rules.mig_alley_ace.state import IMPULSES, Phase, Plane, State
from rules.mig_alley_ace.victory import is_decided

MOST_DAMAGE = 5000
FURTHEST = 2 * IMPULSES * MOST_TURNS


def dump_state(state: State) -> Json:
    data = dump_without_scenario(replace(state, planes=[replace(p, card=None) for p in state.planes]))
    for plane in data["planes"]:
        del plane["card"], plane["side"], plane["pilot"]
    return data


def load_state(data: Json, scenario: Scenario) -> State:
    stored, roster = load(load(data, Json).get("planes"), list[Json]), scenario.roster
    if [plane.get("number") for plane in stored] != list(range(1, len(roster) + 1)):
        raise InvalidData(f"The aircraft must be 1 to {len(roster)}, as in the scenario - at `$.planes`")
    planes = [
        plane | {"side": side, "card": entry.card, "pilot": entry.pilot}
        for plane, (side, entry) in zip(stored, roster, strict=True)
    ]
    state = load(data | {"scenario": scenario, "planes": planes}, State)
    if state.clock + (state.phase not in (Phase.ATTACK, Phase.OVER)) > scenario.victory.turns * IMPULSES:
        raise InvalidData("The game has run past its last impulse - at `$.turn`")
    if state.phase is (Phase.SPEED if state.impulse else Phase.ATTACK):
        raise InvalidData("This step does not come in this impulse - at `$.phase`")
    if not _queue_is_sound(state):
        raise InvalidData("These aircraft cannot be waiting to act - at `$.queue`")
    for index, plane in enumerate(state.planes):
        if fault := _fault(state, plane):
            raise InvalidData(f"Aircraft {plane.number} {fault} - at `$.planes[{index}]`")
    return state


def _queue_is_sound(state: State) -> bool:
    queue = state.queue
    if state.phase is Phase.OVER:
        return not queue
    if not queue or len(set(queue)) < len(queue) or max(queue) > len(state.planes) or is_decided(state):
        return False
    # An aircraft can be shot down while it waits for its turn to fire.
    waiting = [state.actor] if state.phase is Phase.ATTACK else map(state.plane, queue)
    return all(plane.in_control and not (state.phase is Phase.MARK and plane.marker) for plane in waiting)


def _fault(state: State, plane: Plane) -> str | None:
    card, entry = plane.card, state.scenario.roster[plane.number - 1][1]
    enemies = {other.number for other in state.planes if other.side != plane.side}
    marker = None if plane.fate else plane.marker
    faults = (
        (not plane.fate and not state.scenario.holds(plane.hex), "is off the map"),
        (plane.hex.distance(hex_at(*entry.at)) > FURTHEST, "is further away than it can have flown"),
        (plane.altitude > card.ceiling, "is above its ceiling"),
        (plane.speed > plane.top_speed, "is faster than its card allows"),
        (plane.ammunition > card.ammunition, "has more ammunition than its guns hold"),
        (plane.damage > MOST_DAMAGE, "has more damage than it can have taken"),
        (plane.load not in (None, entry.load), "has a load that it did not start with"),
        (
            not enemies.issuperset(filter(None, (*plane.spots, plane.looking_for))),
            "watches one that is no enemy",
        ),
        (
            plane.pilot_hits > card.circles.pilot
            or plane.structure_hits > card.circles.structure
            or plane.engine_hits > card.circles.engine,
            "has more critical hits than its card has circles",
        ),
        (max(plane.moved_at, plane.entered_at) > state.clock, "has moved in an impulse that is yet to come"),
        (plane.bombed and (plane.load or entry.load is not Load.BOMBS), "cannot have dropped bombs"),
        (plane.spots and not state.scenario.spotting, "has spots in a game without spotting"),
        (marker and not (marker.ahead or marker.levels), "has a marker that it has already reached"),
        (marker and plane.spinning, "has a marker while out of control"),
        (marker and not 0 <= plane.altitude + marker.levels <= card.ceiling, "has a marker out of the sky"),
    )
    return next((fault for found, fault in faults if found), None)


def check_events(events: Sequence[Event], scenario: Scenario) -> None:
    roster = scenario.roster
    check_names(events, range(1, len(roster) + 1), "an aircraft", "plane", "target")
    for index, event in enumerate(events):
        if isinstance(event, Fired | TurretsFired):
            card = roster[event.plane - 1][1].card
            if not (card.guns if isinstance(event, Fired) else card.turrets):
                raise InvalidData(f"The event fires guns that the aircraft does not have - at `$[{index}]`")
