"""What never changes during a game: the scenery and the grid."""

from functools import cache

from msgspec.structs import replace

from games.boards.contract import Ground
from games.boards.drawing.hexmap import bounds
from games.boards.fighter_duel_lite.geometry import centre, outline
from rules.fighter_duel_lite.board import BOARD
from rules.fighter_duel_lite.scenario import Scenario, Scenery
from rules.fighter_duel_lite.state import State


def surface(scenario: Scenario) -> str:
    return "deck" if scenario.scenery is Scenery.CLOUD else scenario.scenery.value


@cache
def board() -> Ground:
    named = [place for place in sorted(BOARD) if place.q % 4 == 0 and place.t % 4 == 0]
    return Ground(
        bounds([centre(place) for place in BOARD], 34),
        outline(BOARD),
        names=[(centre(place)[0], centre(place)[1] + 19, f"{place.q},{place.t}") for place in named],
        step="one step = 500 ft",
        sheets_title="Fighters",
    )


def ground(state: State) -> Ground:
    return replace(board(), surface=surface(state.scenario))
