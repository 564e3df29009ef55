"""What never changes during a game: the terrain, the grid, the weather and the sun."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from games.boards.contract import Ground, Label
from games.boards.drawing.hexmap import Point, bounds, centre, outline, shifted
from games.boards.jet_duel.geometry import STEP
from games.boards.jet_duel.wording import SUN_FROM
from rules.core.hexes import hex_at
from rules.jet_duel.board import BOARD, COLUMNS, INSIDE_THE_EDGE, ROWS, format_hex
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import State


class Weather(Struct, frozen=True):
    haze: bool
    cloud: str
    puffs: list[Point]
    sun: int | None
    """The heading in which the sun shines."""
    sun_from: str
    edge_hexes: str


def surface(scenario: Scenario) -> str:
    return "deck" if scenario.cloud_deck else scenario.terrain.value


@cache
def _board() -> Ground:
    named = [hex_at(column, row) for column in range(2, COLUMNS, 4) for row in range(2, ROWS, 4)]
    names = [(*shifted(centre(place), (0, 22)), format_hex(place)) for place in named]
    box = bounds([centre(place) for place in BOARD], 30)
    return Ground(box, outline(BOARD), names=names, step=f"one step = {STEP} m")


@cache
def _edge_hexes() -> str:
    return outline(BOARD - INSIDE_THE_EDGE)


def ground(state: State) -> Ground:
    scenario, sky = state.scenario, state.sky
    conditions = (
        ("Haze shortens sight below 2,000 m", sky.haze),
        ("Cloud up to 2,000 m", sky.clouds),
        ("Contrails from 8,250 to 11,000 m", sky.contrails),
        ("Mock combat", scenario.mock_combat),
    )
    puffs, sun_from = list(map(centre, sorted(sky.clouds))), "" if sky.sun is None else SUN_FROM[sky.sun]
    edge_hexes = _edge_hexes() if scenario.solitaire else ""
    return replace(
        _board(),
        surface=surface(scenario),
        conditions=[Label(text) for text, applies in conditions if applies],
        extras=Weather(sky.haze, outline(sky.clouds), puffs, sky.sun, sun_from, edge_hexes),
    )
