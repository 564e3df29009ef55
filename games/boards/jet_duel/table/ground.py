"""What never changes during a game: the terrain, the grid, the weather and the sun."""

from functools import cache

from games.boards.contract import Context
from games.boards.drawing.hexmap import bounds, centre, outline
from games.boards.jet_duel.wording import SUN_FROM
from rules.core.hexes import hex_at
from rules.jet_duel.board import BOARD, COLUMNS, INSIDE_THE_EDGE, ROWS, format_hex
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import State


def surface(scenario: Scenario) -> str:
    """Names the ground's tile and its colour."""
    return "deck" if scenario.cloud_deck else scenario.terrain.value


@cache
def _board() -> Context:
    named = [hex_at(column, row) for column in range(2, COLUMNS, 4) for row in range(2, ROWS, 4)]
    return {
        "bounds": bounds([centre(place) for place in BOARD], 30),
        "board": outline(BOARD),
        "names": [(str(centre(place)[0]), str(centre(place)[1] + 22), format_hex(place)) for place in named],
    }


@cache
def _edge_hexes() -> str:
    return outline(BOARD - INSIDE_THE_EDGE)


def ground(state: State) -> Context:
    scenario, sky = state.scenario, state.sky
    conditions = (
        ("Haze at levels 0–1", sky.haze),
        ("Cloud at levels 0–1", sky.clouds),
        ("Contrails at levels 8–10", sky.contrails),
        ("Mock combat", scenario.mock_combat),
    )
    return {
        **_board(),
        "surface": surface(scenario),
        "edge_hexes": scenario.solitaire and _edge_hexes(),
        "sheets_title": "Track sheets",
        "haze": sky.haze,
        "cloud": outline(sky.clouds),
        "puffs": [tuple(map(str, centre(place))) for place in sorted(sky.clouds)],
        "sun": None if sky.sun is None else {"heading": sky.sun, "source": SUN_FROM[sky.sun]},
        "conditions": [text for text, applies in conditions if applies],
        "levels": [
            {"number": level, "misty": level < 2 and bool(sky.haze or sky.clouds)}
            for level in reversed(range(scenario.lowest_level, scenario.lowest_level + 6))
        ],
    }
