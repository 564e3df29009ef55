"""What never changes during a game: the grid, the Sun, the cloud and the ground."""

from itertools import product

from games.boards.contract import Context
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BOX_HEIGHT, BOX_WIDTH, HEIGHT, WIDTH, at, top_of
from rules.dogfight.board import COLUMNS, FORWARDS, LEFT, RIGHT, ROWS, box_name
from rules.dogfight.scenario import Altitude, Weather
from rules.dogfight.state import State
from rules.dogfight.weather import OUT_OF_THE_SUN, TOWARDS_THE_RIGHT, cloud_rows

MARGIN = 40
BOARD: Context = {
    "bounds": f"{-MARGIN} {-MARGIN} {WIDTH + 2 * MARGIN} {HEIGHT + 2 * MARGIN}",
    "width": WIDTH,
    "height": HEIGHT,
    "names": [
        (BOX_WIDTH * x + 4, top_of(y) + 12, box_name(x, y)) for x, y in product(range(COLUMNS), range(ROWS))
    ],
}


def ground(state: State) -> Context:
    scenario = state.scenario
    clouds = cloud_rows(state.weather, scenario.altitude)
    return {
        **BOARD,
        "surface": "dogfight",
        "sheets_title": "Flights",
        "cloud": (top_of(max(clouds)), BOX_HEIGHT * len(clouds)) if clouds else None,
        "sun": _sun(state.weather),
        "weather": "" if state.weather is Weather.NONE else wording.WEATHERS[state.weather],
        "altitude": "" if scenario.altitude is Altitude.MEDIUM else wording.ALTITUDES[scenario.altitude],
        "rear": BOX_WIDTH * (3 if scenario.bombers.are_fast else 2),
    }


def _sun(weather: Weather) -> str:
    if weather not in OUT_OF_THE_SUN:
        return ""
    heading, weave = OUT_OF_THE_SUN[weather]
    return at(
        (0 if heading == FORWARDS else COLUMNS - 1, ROWS - 1, LEFT if weave == TOWARDS_THE_RIGHT else RIGHT)
    )
