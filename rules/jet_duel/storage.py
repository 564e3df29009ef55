"""States and events as JSON data. What the scenario already says of a jet is left out."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.contract import Event, InvalidData, Json
from rules.core.data import load
from rules.core.storage import check_names, dump_without_scenario
from rules.jet_duel.board import BOARD, WITHOUT_CORNERS
from rules.jet_duel.energy import throttles
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import Jet, State


def dump_state(state: State) -> Json:
    jets = tuple(replace(jet, aircraft=None) for jet in state.jets)
    data = dump_without_scenario(replace(state, jets=jets))
    for jet in data["jets"]:
        del jet["aircraft"], jet["side"], jet["pilot"]
        jet.pop("solitaire", None)
    return data


def load_state(data: Json, scenario: Scenario) -> State:
    roster = [
        {"side": side, "aircraft": flight.aircraft, "pilot": pilot, "solitaire": jet in scenario.solitaire}
        for side, flight in enumerate(scenario.flights)
        for jet, pilot in zip(flight.ids, flight.pilots, strict=True)
    ]
    stored = load(load(data, Json).get("jets"), list[Json])
    if [jet.get("id") for jet in stored] != _ids(scenario):
        raise InvalidData(f"The jets must be {_ids(scenario)}, as in the scenario - at `$.jets`")
    jets = [jet | known for jet, known in zip(stored, roster, strict=True)]
    state = load(data | {"scenario": scenario, "jets": jets}, State)
    if state.active >= len(state.jets) or (state.mover.fate and not state.over):
        raise InvalidData("The active jet is not on the board - at `$.active`")
    if not BOARD.issuperset(state.sky.clouds):
        raise InvalidData("A cloud is off the board - at `$.sky.clouds`")
    for index, jet in enumerate(state.jets):
        if fault := _fault(state, jet):
            raise InvalidData(f"Jet {jet.id} {fault} - at `$.jets[{index}]`")
    if state.move and not throttles(state, state.mover, state.move):
        raise InvalidData("The active jet's move takes it off the speed track - at `$.move`")
    if state.first_edition:
        raise InvalidData("A stored position cannot choose its rules - at `$.first_edition`")
    return state


def _ids(scenario: Scenario) -> list[int]:
    return [jet for flight in scenario.flights for jet in flight.ids]


def _fault(state: State, jet: Jet) -> str | None:
    scenario, launch = state.scenario, jet.launch
    board = WITHOUT_CORNERS if jet.solitaire else BOARD
    if jet.hex not in board or not scenario.floor <= jet.altitude <= scenario.roof:
        return "is off the board"
    if launch and launch.hex not in BOARD:
        return "has a missile off the board"
    if jet.bursts > jet.aircraft.bursts:
        return "has more bursts than its guns hold"
    if launch and launch.target not in scenario.flights[1 - jet.side].ids:
        return "has launched at a jet that is not an enemy"
    for seeker, carried in (("heat", jet.aircraft.heat_seekers), ("radar", jet.aircraft.radar_missiles)):
        left = jet.heat_seekers if seeker == "heat" else jet.radar_missiles
        if left > (carried.count if carried else 0) or (not carried and launch and launch.seeker == seeker):
            return "has missiles that its aircraft does not carry"
    return None


def check_events(events: Sequence[Event], scenario: Scenario) -> None:
    check_names(events, _ids(scenario), "a jet", "jet", "target")
