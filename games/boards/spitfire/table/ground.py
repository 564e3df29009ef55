"""What never changes during a game: the map and its targets."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from games.boards.contract import Ground, Label
from games.boards.drawing.hexmap import bounds, centre, outline, pair, shifted
from games.boards.spitfire.geometry import LEVEL
from rules.core.hexes import hex_at
from rules.spitfire.board import COLUMNS, MAP, ROWS, hex_name, parse_hex
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import State


class Targets(Struct, frozen=True):
    points: list[str]


def surface(scenario: Scenario) -> str:
    """Return farmland for a raid, or a fight over Poland or France. Later fights are over the Channel."""
    return "plains" if scenario.targets or scenario.period < 3 else "coast"


@cache
def board() -> Ground:
    named = [hex_at(column, row) for column in range(2, COLUMNS, 4) for row in range(2, ROWS, 4)]
    return Ground(
        bounds([centre(place) for place in MAP], 90),
        outline(MAP),
        names=[(*shifted(centre(place), (0, 22)), hex_name(place)) for place in named],
        step=f"one level = {LEVEL} m",
    )


def ground(state: State) -> Ground:
    scenario = state.scenario
    options = ("Corner facing", scenario.corner_facing), ("Inter-altitude combat", scenario.inter_altitude)
    conditions = [Label(text) for text, applies in options if applies]
    targets = Targets([pair(centre(parse_hex(name))) for name in scenario.targets])
    return replace(board(), surface=surface(scenario), conditions=conditions, extras=targets)
