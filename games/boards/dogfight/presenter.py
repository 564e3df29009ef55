"""The presenter of Dogfight, which gathers the parts of this package for the site."""

from collections.abc import Sequence

from games.boards.contract import OrderMenu, Presenter
from games.boards.dogfight import debrief
from games.boards.dogfight.commentary import DogfightCommentator
from games.boards.dogfight.decisions import choices
from games.boards.dogfight.lessons import LESSONS
from games.boards.dogfight.reference import REFERENCE
from games.boards.dogfight.table import (
    animation,
    briefing,
    contacts,
    film,
    ground,
    history,
    log,
    overlays,
    pieces,
    rolls,
)
from games.boards.dogfight.table.key import KEY, stakes
from games.boards.dogfight.workshop import DogfightSetupForm
from rules.core.contract import Orders
from rules.dogfight.choices import RETURN_FIRE, SEATS
from rules.dogfight.scenario import Scenario
from rules.dogfight.state import TURNS, Phase, State

ANSWERS = {"": "Ask me", "fire": "Always fire", "hold": "Hold fire"}


class DogfightPresenter(Presenter[Scenario, State]):
    folder = "boards/dogfight"
    quick_scenario = "first-contact"
    overlay_switches = overlays.SWITCHES
    key = KEY
    setup_form = DogfightSetupForm
    lessons = LESSONS
    reference = REFERENCE
    commentator = DogfightCommentator()

    stakes = staticmethod(stakes)
    memory = staticmethod(history.memory)
    card = staticmethod(briefing.card)
    ground = staticmethod(ground.ground)
    frame = staticmethod(pieces.frame)
    thumbnail = staticmethod(pieces.thumbnail)
    log = staticmethod(log.log)
    rolls = staticmethod(rolls.rolls)
    animation = staticmethod(animation.animation)
    stage = staticmethod(film.stage)
    happenings = staticmethod(film.happenings)
    debrief = staticmethod(debrief.debrief)
    choices = staticmethod(choices.choices)
    decider = staticmethod(contacts.decider)
    overlays = staticmethod(overlays.overlays)

    def progress(self, state: State) -> str:
        return "Setting up" if state.phase is Phase.SET_UP else f"Turn {state.turn} of {TURNS}"

    def order_menus(self, state: State, seat: str, orders: Orders) -> Sequence[OrderMenu]:
        has_flights = state.scenario.flights[SEATS.index(seat)]
        return [OrderMenu(RETURN_FIRE, "When met head-on", ANSWERS)] if has_flights else []
