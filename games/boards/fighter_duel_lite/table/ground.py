"""What never changes during a game: the scenery and the grid."""

from functools import cache

from games.boards.contract import Context
from games.boards.drawing.hexmap import bounds
from games.boards.fighter_duel_lite.geometry import centre, outline
from games.boards.fighter_duel_lite.wording import STEPS
from rules.fighter_duel_lite.board import BOARD
from rules.fighter_duel_lite.scenario import Scenario, Scenery
from rules.fighter_duel_lite.state import State


def surface(scenario: Scenario) -> str:
    """Names the ground's tile and its colour."""
    return "deck" if scenario.scenery is Scenery.CLOUD else scenario.scenery.value


@cache
def board() -> Context:
    named = [place for place in sorted(BOARD) if place.q % 4 == 0 and place.t % 4 == 0]
    return {
        "bounds": bounds([centre(place) for place in BOARD], 34),
        "board": outline(BOARD),
        "names": [(centre(place)[0], centre(place)[1] + 19, f"{place.q},{place.t}") for place in named],
    }


def ground(state: State) -> Context:
    return {**board(), "surface": surface(state.scenario), "sheets_title": "Fighters", "steps": STEPS[::-1]}
