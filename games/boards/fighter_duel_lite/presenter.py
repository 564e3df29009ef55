"""The presenter of Fighter Duel Lite, which gathers the parts of this package for the site."""

from games.boards.contract import Presenter
from games.boards.fighter_duel_lite import debrief, wording
from games.boards.fighter_duel_lite.commentary import FighterDuelLiteCommentator
from games.boards.fighter_duel_lite.decisions import choices
from games.boards.fighter_duel_lite.lessons import LESSONS
from games.boards.fighter_duel_lite.reference import REFERENCE
from games.boards.fighter_duel_lite.table import (
    animation,
    briefing,
    contacts,
    film,
    ground,
    log,
    overlays,
    pieces,
)
from games.boards.fighter_duel_lite.table.key import KEY
from games.boards.fighter_duel_lite.workshop import FighterDuelLiteSetupForm
from rules.core.contract import SEATS
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import State


class FighterDuelLitePresenter(Presenter[Scenario, State]):
    folder = "boards/fighter_duel_lite"
    quick_scenario = "channel-1940"
    overlay_switches = overlays.SWITCHES
    key = KEY
    setup_form = FighterDuelLiteSetupForm
    lessons = LESSONS
    reference = REFERENCE
    commentator = FighterDuelLiteCommentator()

    card = staticmethod(briefing.card)
    ground = staticmethod(ground.ground)
    frame = staticmethod(pieces.frame)
    thumbnail = staticmethod(pieces.thumbnail)
    log = staticmethod(log.log)
    animation = staticmethod(animation.animation)
    stage = staticmethod(film.stage)
    happenings = staticmethod(film.happenings)
    debrief = staticmethod(debrief.debrief)
    choices = staticmethod(choices.choices)
    decider = staticmethod(contacts.decider)
    stakes = staticmethod(contacts.stakes)
    overlays = staticmethod(overlays.overlays)

    def seat_name(self, scenario: Scenario, seat: str) -> str:
        return wording.flight_name(scenario, SEATS.index(seat))

    def memory(self, scenario: Scenario) -> int:
        """Return enough rows for the rounds that the trails show, and for one more round of undos.

        A round takes a row for each fighter, and a row for each side's confirmation.
        """
        return (pieces.TRAIL_MOVES + 1) * (len(scenario.roster()) + 2)

    def progress(self, state: State) -> str:
        return f"Round {state.round} of {state.scenario.rounds}"
