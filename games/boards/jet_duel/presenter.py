"""The presenter of Jet Duel, which gathers the parts of this package for the site."""

from games.boards.contract import Choices, Presenter
from games.boards.jet_duel import debrief
from games.boards.jet_duel.commentary import JetDuelCommentator
from games.boards.jet_duel.decisions.fire import fire_choices
from games.boards.jet_duel.decisions.flight import flight_choices
from games.boards.jet_duel.lessons import FIGHT, LESSONS
from games.boards.jet_duel.reference import REFERENCE
from games.boards.jet_duel.table import (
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
    stakes,
)
from games.boards.jet_duel.wording import jet_name
from games.boards.jet_duel.workshop import WORKSHOP
from games.boards.jet_duel.workshop.setup_form import JetDuelSetupForm
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import LAST_TURN, State


class JetDuelPresenter(Presenter[Scenario, State]):
    folder = "boards/jet_duel"
    quick_scenario = "vietnam-1972"
    overlay_switches = overlays.SWITCHES
    key = key.KEY
    setup_form = JetDuelSetupForm
    lessons = LESSONS
    first_fight = FIGHT
    reference = REFERENCE
    commentator = JetDuelCommentator()
    workshop = WORKSHOP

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
    decider = staticmethod(contacts.decider)
    overlays = staticmethod(overlays.overlays)
    stakes = staticmethod(stakes.stakes)

    def seat_name(self, scenario: Scenario, seat: str) -> str:
        return jet_name(scenario, int(seat))

    def memory(self, scenario: Scenario) -> int:
        return 2 * pieces.TRAIL_MOVES * sum(len(flight.pilots) for flight in scenario.flights)

    def progress(self, state: State) -> str:
        return f"Turn {state.turn} of {LAST_TURN}"

    def choices(self, state: State) -> Choices:
        return fire_choices(state, state.move) if state.move else flight_choices(state)
