"""What never changes during a game: the map and its targets."""

from functools import cache

from games.boards.contract import Context
from games.boards.drawing.hexmap import bounds, centre, outline, pair
from rules.core.hexes import hex_at
from rules.spitfire.board import COLUMNS, MAP, ROWS, TOP_LEVEL, hex_name, parse_hex
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import State

SPRITE = "art/spitfire.svg"
BAND = 4
"""Levels in one band of the side profile."""


def surface(scenario: Scenario) -> str:
    return "plains" if scenario.targets else "hills" if scenario.period < 3 else "sea"


@cache
def board() -> Context:
    named = [hex_at(column, row) for column in range(2, COLUMNS, 4) for row in range(2, ROWS, 4)]
    return {
        "bounds": bounds([centre(place) for place in MAP], 90),
        "board": outline(MAP),
        "names": [(pair(centre(place)), hex_name(place)) for place in named],
        "levels": [f"{top - BAND + 1}–{top}" for top in range(TOP_LEVEL, 0, -BAND)],
        "sheets_title": "Charts",
    }


def ground(state: State) -> Context:
    scenario = state.scenario
    conditions = ("Corner facing", scenario.corner_facing), ("Inter-altitude combat", scenario.inter_altitude)
    return {
        **board(),
        "surface": surface(scenario),
        "targets": [pair(centre(parse_hex(name))) for name in scenario.targets],
        "conditions": [text for text, applies in conditions if applies],
    }
