"""The presenter of MiG Alley Ace, which gathers the parts of this package for the site."""

from games.boards.contract import SIDE_COLOURS, Presenter
from games.boards.mig_alley_ace import debrief
from games.boards.mig_alley_ace.commentary import MigAlleyAceCommentator
from games.boards.mig_alley_ace.decisions import choices, orders
from games.boards.mig_alley_ace.lessons import LESSONS
from games.boards.mig_alley_ace.reference import REFERENCE
from games.boards.mig_alley_ace.table import (
    animation,
    briefing,
    contacts,
    film,
    ground,
    log,
    overlays,
    pieces,
    rolls,
    traces,
)
from games.boards.mig_alley_ace.table.key import KEY
from games.boards.mig_alley_ace.workshop import WORKSHOP, MigAlleyAceSetupForm
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import State


class MigAlleyAcePresenter(Presenter[Scenario, State]):
    folder = "boards/mig_alley_ace"
    quick_scenario = "mig-alley"
    overlay_switches = overlays.SWITCHES
    key = KEY
    setup_form = MigAlleyAceSetupForm
    lessons = LESSONS
    reference = REFERENCE
    commentator = MigAlleyAceCommentator()
    workshop = WORKSHOP

    card = staticmethod(briefing.card)
    stakes = staticmethod(briefing.stakes)
    ground = staticmethod(ground.ground)
    frame = staticmethod(pieces.frame)
    thumbnail = staticmethod(pieces.thumbnail)
    log = staticmethod(log.log)
    rolls = staticmethod(rolls.rolls)
    animation = staticmethod(animation.animation)
    stage = staticmethod(film.stage)
    happenings = staticmethod(film.happenings)
    debrief = staticmethod(debrief.debrief)
    decider = staticmethod(contacts.decider)
    unaided_choices = staticmethod(choices.unaided_choices)
    choices = staticmethod(choices.choices)
    order_menus = staticmethod(orders.order_menus)
    overlays = staticmethod(overlays.overlays)

    def memory(self, scenario: Scenario) -> int:
        return traces.ROWS_AN_AIRCRAFT * len(scenario.roster)

    def progress(self, state: State) -> str:
        turn, turns = state.turn, state.scenario.victory.turns
        return f"Turn {turn}/{turns}, impulse {state.impulse}" if state.impulse else f"Turn {turn} of {turns}"

    def seat_name(self, scenario: Scenario, seat: str) -> str:
        return scenario.sides[SIDE_COLOURS.index(seat)].name
