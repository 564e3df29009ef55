"""Dogfight under the common contract."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.core.contract import Json, Pilot, Seat
from rules.core.data import dump, load
from rules.dogfight import catalogue, choices, evaluation, losses, notation, sequence, storage, victory
from rules.dogfight.scenario import MOST_HANDICAP, Scenario


class Dogfight:
    slug = "dogfight"
    title = "Dogfight"

    scenarios = staticmethod(catalogue.scenarios)
    read_scenario = staticmethod(catalogue.read_scenario)
    setup = staticmethod(sequence.setup)
    apply = staticmethod(sequence.apply)
    decision = staticmethod(choices.decision)
    options = staticmethod(choices.options)
    standing_action = staticmethod(choices.standing_action)
    moves = staticmethod(evaluation.moves)
    evaluate = staticmethod(evaluation.evaluate)
    losses = staticmethod(losses.losses)
    scores = staticmethod(victory.scores)
    kills = staticmethod(victory.hits_inflicted)
    decisive_lead = staticmethod(victory.decisive_lead)
    result = staticmethod(victory.result)
    format_action = staticmethod(notation.format_action)
    parse_action = staticmethod(notation.parse_action)
    dump_state = staticmethod(storage.dump_state)
    load_state = staticmethod(storage.load_state)
    load_events = staticmethod(storage.load_events)

    def scenario_title(self, scenario: Scenario) -> str:
        return scenario.title

    def side_names(self, scenario: Scenario) -> tuple[str, str]:
        return scenario.interceptors.name, scenario.escorts.name

    def handicaps(self, scenario: Scenario) -> Sequence[float]:
        return range(MOST_HANDICAP + 1)

    def with_handicap(self, scenario: Scenario, points: float) -> Scenario:
        return replace(scenario, handicap=int(points))

    def seats(self, scenario: Scenario) -> Sequence[Seat]:
        bombers = f"{scenario.bombers.aircraft} bombers"
        escorts = len(scenario.escorts.flights)
        label = f"{escorts} flights, with {bombers}" if escorts else f"{bombers} alone"
        return [
            Seat(choices.SEATS[0], 0, f"{len(scenario.interceptors.flights)} flights"),
            Seat(choices.SEATS[1], 1, label, decides=escorts > 0),
        ]

    def own_pilots(self) -> Mapping[str, Pilot]:
        return {}

    def seated(self, scenario: Scenario, pilots: Mapping[str, str]) -> Scenario:
        return scenario

    def dump_scenario(self, scenario: Scenario) -> Json:
        data: Json = dump(scenario)
        return data

    def load_scenario(self, data: Json) -> Scenario:
        return load(data, Scenario)
