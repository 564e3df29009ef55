"""Spitfire on the shared table."""

from collections.abc import Sequence

from games.boards.contract import Context, OrderMenu, Presenter
from games.boards.spitfire import debrief, wording
from games.boards.spitfire.decisions import choices
from games.boards.spitfire.lessons import LESSONS
from games.boards.spitfire.reference import REFERENCE
from games.boards.spitfire.setup_form import SpitfireSetupForm
from games.boards.spitfire.table import animation, contacts, ground, log, overlays, pieces
from rules.core.contract import Orders
from rules.spitfire.charts import PERIODS
from rules.spitfire.scenario import Scenario
from rules.spitfire.sequence import FIRE_ORDER
from rules.spitfire.state import State

ROWS_A_MOVE = 8
"""Enough for most moves, so that every aircraft shows the trail of its last."""


class SpitfirePresenter(Presenter[Scenario, State]):
    folder = "boards/spitfire"
    quick_scenario = "air-superiority"
    overlay_names = overlays.NAMES
    setup_form = SpitfireSetupForm
    lessons = LESSONS
    reference = REFERENCE

    ground = staticmethod(ground.ground)
    frame = staticmethod(pieces.frame)
    thumbnail = staticmethod(pieces.thumbnail)
    animation = staticmethod(animation.animation)
    log = staticmethod(log.log)
    debrief = staticmethod(debrief.debrief)
    decider = staticmethod(contacts.decider)
    choices = staticmethod(choices.choices)
    overlays = staticmethod(overlays.overlays)

    def card(self, scenario: Scenario) -> Context:
        return {
            "scenario": scenario,
            "surface": ground.surface(scenario),
            "mission": wording.MISSIONS[scenario.mission],
            "period": PERIODS[scenario.period],
        }

    def memory(self, scenario: Scenario) -> int:
        return ROWS_A_MOVE * sum(len(force.hexes) for force in scenario.forces)

    def progress(self, state: State) -> str:
        return f"Turn {state.turn} of {state.scenario.last_turn}"

    def order_menus(self, state: State, seat: str, orders: Orders) -> Sequence[OrderMenu]:
        return [
            OrderMenu(FIRE_ORDER, "Guns", {"": "Fire at a sole target", "ask": "Ask me", "hold": "Hold fire"})
        ]
