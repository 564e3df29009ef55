"""What never changes during a game: the grid, the Sun, the cloud and the ground."""

from itertools import product

from msgspec import Struct

from games.boards.contract import Ground, Label
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BOX_HEIGHT, BOX_WIDTH, HEIGHT, WIDTH, at, top_of
from rules.dogfight.board import COLUMNS, FORWARDS, LEFT, RIGHT, ROWS, box_name
from rules.dogfight.scenario import Altitude, Weather
from rules.dogfight.state import State
from rules.dogfight.weather import OUT_OF_THE_SUN, TOWARDS_THE_RIGHT, cloud_rows

MARGIN = 40
BOUNDS = f"{-MARGIN} {-MARGIN} {WIDTH + 2 * MARGIN} {HEIGHT + 2 * MARGIN}"
NAMES = [(BOX_WIDTH * x + 4, top_of(y) + 12, box_name(x, y)) for x, y in product(range(COLUMNS), range(ROWS))]


class Sky(Struct, frozen=True):
    cloud: tuple[int, int] | None
    """The y of the cloud layer's top, and the layer's thickness, in map units."""
    sun: str
    rear: int
    """The x behind which an interceptor cannot end its move."""
    width: int = WIDTH
    height: int = HEIGHT


def ground(state: State) -> Ground:
    scenario, sun = state.scenario, _sun(state.weather)
    conditions = [Label("Side view. Each box has a far, a middle and a near lane")]
    if state.weather is not Weather.NONE:
        conditions.append(Label(wording.WEATHERS[state.weather], "sun" if sun else ""))
    if scenario.altitude is not Altitude.MEDIUM:
        conditions.append(Label(wording.ALTITUDES[scenario.altitude]))
    rows = cloud_rows(state.weather, scenario.altitude)
    cloud = (top_of(max(rows)), BOX_HEIGHT * len(rows)) if rows else None
    sky, board = (
        Sky(cloud, sun, BOX_WIDTH * (3 if scenario.bombers.are_fast else 2)),
        f"M0 0H{WIDTH}V{HEIGHT}H0z",
    )
    return Ground(BOUNDS, board, "sky", NAMES, conditions, sheets_title="Flights", extras=sky)


def _sun(weather: Weather) -> str:
    if weather not in OUT_OF_THE_SUN:
        return ""
    heading, weave = OUT_OF_THE_SUN[weather]
    return at(
        (0 if heading == FORWARDS else COLUMNS - 1, ROWS - 1, LEFT if weave == TOWARDS_THE_RIGHT else RIGHT)
    )
