"""The presenter of Spitfire, which gathers the parts of this package for the site."""

from collections.abc import Sequence

from games.boards.contract import OrderMenu, Presenter
from games.boards.spitfire import debrief, wording
from games.boards.spitfire.commentary import SpitfireCommentator
from games.boards.spitfire.decisions import choices
from games.boards.spitfire.lessons import LESSONS
from games.boards.spitfire.reference import REFERENCE
from games.boards.spitfire.table import (
    animation,
    briefing,
    contacts,
    film,
    ground,
    key,
    log,
    overlays,
    pieces,
    rolls,
)
from games.boards.spitfire.workshop import WORKSHOP, SpitfireSetupForm
from rules.core.contract import SEATS, Orders
from rules.spitfire.scenario import Scenario
from rules.spitfire.sequence import FIRE_ORDER
from rules.spitfire.state import State

ROWS_A_MOVE = 5
"""The rows that a frame looks back for each move of a trail. An average move takes no more."""


class SpitfirePresenter(Presenter[Scenario, State]):
    folder = "boards/spitfire"
    quick_scenario = "air-superiority"
    overlay_switches = overlays.SWITCHES
    setup_form = SpitfireSetupForm
    lessons = LESSONS
    reference = REFERENCE
    commentator = SpitfireCommentator()
    workshop = WORKSHOP

    stakes = staticmethod(key.stakes)
    card = staticmethod(briefing.card)
    ground = staticmethod(ground.ground)
    frame = staticmethod(pieces.frame)
    thumbnail = staticmethod(pieces.thumbnail)
    animation = staticmethod(animation.animation)
    stage = staticmethod(film.stage)
    happenings = staticmethod(film.happenings)
    log = staticmethod(log.log)
    rolls = staticmethod(rolls.rolls)
    debrief = staticmethod(debrief.debrief)
    decider = staticmethod(contacts.decider)
    unaided_choices = staticmethod(choices.unaided_choices)
    choices = staticmethod(choices.choices)
    overlays = staticmethod(overlays.overlays)
    key = key.KEY

    def memory(self, scenario: Scenario) -> int:
        return ROWS_A_MOVE * pieces.TRAIL_TURNS * sum(len(force.hexes) for force in scenario.forces)

    def seat_name(self, scenario: Scenario, seat: str) -> str:
        return wording.side_name(scenario, SEATS.index(seat))

    def progress(self, state: State) -> str:
        return f"Turn {state.turn} of {state.scenario.last_turn}"

    def order_menus(self, state: State, seat: str, orders: Orders) -> Sequence[OrderMenu]:
        return [
            OrderMenu(FIRE_ORDER, "Guns", {"": "Fire at a sole target", "ask": "Ask me", "hold": "Hold fire"})
        ]
