"""MiG Alley Ace under the common contract."""

from collections.abc import Mapping, Sequence

from rules.core.contract import Decision, Event, Json, Pilot, Result, Seat, Step
from rules.core.data import dump, load
from rules.core.dice import Dice
from rules.core.orders import OrdersBySeat
from rules.mig_alley_ace import (
    catalogue,
    evaluation,
    losses,
    notation,
    orders,
    reckoning,
    sequence,
    shortlist,
    storage,
    victory,
)
from rules.mig_alley_ace.actions import Action
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import Phase, State

SEATS = ("Blue", "Red")


class MigAlleyAce:
    slug = "mig-alley-ace"
    title = "MiG Alley Ace"
    rounds = 2

    scenarios = staticmethod(catalogue.scenarios)
    read_scenario = staticmethod(catalogue.read_scenario)
    setup = staticmethod(sequence.setup)
    options = staticmethod(sequence.options)
    apply = staticmethod(sequence.apply)
    moves = staticmethod(shortlist.moves)
    evaluate = staticmethod(evaluation.evaluate)
    reckon = staticmethod(reckoning.reckon)
    standing_action = staticmethod(orders.standing_action)
    orders_left = staticmethod(orders.orders_left)
    losses = staticmethod(losses.losses)
    scores = staticmethod(victory.scores)
    kills = staticmethod(victory.kills)
    decisive_lead = staticmethod(victory.decisive_lead)
    format_action = staticmethod(notation.format_action)
    parse_action = staticmethod(notation.parse_action)
    dump_state = staticmethod(storage.dump_state)
    load_state = staticmethod(storage.load_state)
    load_events = staticmethod(storage.load_events)

    def scenario_title(self, scenario: Scenario) -> str:
        return scenario.title

    def side_names(self, scenario: Scenario) -> tuple[str, str]:
        return scenario.sides[0].name, scenario.sides[1].name

    def seats(self, scenario: Scenario) -> Sequence[Seat]:
        return [
            Seat(SEATS[index], index, ", ".join(dict.fromkeys(entry.card.name for entry in side.aircraft)))
            for index, side in enumerate(scenario.sides)
        ]

    def own_pilots(self) -> Mapping[str, Pilot]:
        return {}

    def seated(self, scenario: Scenario, pilots: Mapping[str, str]) -> Scenario:
        return scenario

    def decision(self, state: State) -> Decision | None:
        if state.phase is Phase.OVER:
            return None
        return Decision(SEATS[state.actor.side], state.actor.side, state.phase.value)

    def apply_under_orders(
        self, state: State, action: Action, dice: Dice, orders: OrdersBySeat
    ) -> Step[State]:
        return sequence.apply(state, action, dice, (orders.get(SEATS[0], {}), orders.get(SEATS[1], {})))

    def orders_obeyed(self, state: State, events: Sequence[Event]) -> OrdersBySeat:
        return dict(zip(SEATS, orders.orders_obeyed(state, events), strict=True))

    def result(self, state: State) -> Result | None:
        return Result.from_scores(victory.scores(state)) if state.phase is Phase.OVER else None

    def dump_scenario(self, scenario: Scenario) -> Json:
        data: Json = dump(scenario)
        return data

    def load_scenario(self, data: Json) -> Scenario:
        return load(data, Scenario)
