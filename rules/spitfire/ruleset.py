"""Spitfire under the common contract."""

from rules.core.base import BaseRuleset, events_in
from rules.spitfire import actions, catalogue, chances, events, sequence, storage, victory
from rules.spitfire.actions import Action
from rules.spitfire.ai import evaluation, shortlist
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import State


class Spitfire(BaseRuleset[Scenario, State, Action]):
    slug = "spitfire"
    title = "Spitfire"
    scenario_type, state_type, event_type = Scenario, State, events_in(events)

    scenarios = staticmethod(catalogue.scenarios)
    read_scenario = staticmethod(catalogue.read_scenario)
    setup = staticmethod(sequence.setup)
    decision = staticmethod(sequence.decision)
    options = staticmethod(sequence.options)
    apply = staticmethod(sequence.apply)
    chances = staticmethod(chances.chances)
    forks = staticmethod(sequence.forks)
    standing_action = staticmethod(sequence.standing_action)
    moves = staticmethod(shortlist.moves)
    evaluate = staticmethod(evaluation.evaluate)
    losses = staticmethod(victory.losses)
    scores = staticmethod(victory.scores)
    kills = staticmethod(victory.kills)
    decisive_lead = staticmethod(victory.decisive_lead)
    result = staticmethod(victory.result)
    format_action = staticmethod(actions.format_action)
    parse_action = staticmethod(actions.parse_action)
    check_state = staticmethod(storage.check_state)
    check_events = staticmethod(storage.check_events)

    def side_names(self, scenario: Scenario) -> tuple[str, str]:
        return scenario.forces[0].name, scenario.forces[1].name

    def seat_label(self, scenario: Scenario, side: int) -> str:
        return f"{len(scenario.forces[side].hexes)} × {scenario.forces[side].aircraft.name}"
