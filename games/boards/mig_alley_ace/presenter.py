"""The presenter of MiG Alley Ace, which gathers the parts of this package for the site."""

from games.boards.contract import Presenter
from games.boards.mig_alley_ace import debrief
from games.boards.mig_alley_ace.decisions import choices, orders
from games.boards.mig_alley_ace.lessons import LESSONS
from games.boards.mig_alley_ace.reference import REFERENCE
from games.boards.mig_alley_ace.table import animation, briefing, contacts, ground, log, overlays, pieces
from games.boards.mig_alley_ace.workshop import WORKSHOP, MigAlleyAceSetupForm
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import State


class MigAlleyAcePresenter(Presenter[Scenario, State]):
    folder = "boards/mig_alley_ace"
    quick_scenario = "mig-alley"
    sprite = ground.SPRITE
    overlay_switches = overlays.SWITCHES
    setup_form = MigAlleyAceSetupForm
    lessons = LESSONS
    reference = REFERENCE
    workshop = WORKSHOP

    card = staticmethod(briefing.card)
    ground = staticmethod(ground.ground)
    frame = staticmethod(pieces.frame)
    thumbnail = staticmethod(pieces.thumbnail)
    log = staticmethod(log.log)
    animation = staticmethod(animation.animation)
    debrief = staticmethod(debrief.debrief)
    decider = staticmethod(contacts.decider)
    choices = staticmethod(choices.choices)
    order_menus = staticmethod(orders.order_menus)
    overlays = staticmethod(overlays.overlays)

    def memory(self, scenario: Scenario) -> int:
        return pieces.TRAIL_HEXES * len(scenario.roster)

    def progress(self, state: State) -> str:
        return f"Turn {state.turn} of {state.scenario.victory.turns}"
