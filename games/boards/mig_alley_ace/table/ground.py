"""What never changes during a game: the map and any ground targets."""

from functools import lru_cache

from games.boards.contract import Context
from games.boards.drawing.diagrams import hexes_within
from games.boards.drawing.hexmap import bounds, centre, outline, pair
from rules.mig_alley_ace.loads import BOMBING_RANGE
from rules.mig_alley_ace.scenario import FixedMap, Scenario, hex_at
from rules.mig_alley_ace.state import IMPULSES, State

SPRITE = "art/mig_alley_ace.svg"


def ceiling(scenario: Scenario) -> int:
    return max(entry.card.ceiling for _, entry in scenario.roster)


@lru_cache(maxsize=16)
def board(size: FixedMap) -> tuple[str, str]:
    """Its outline and its bounds."""
    hexes = {hex_at(column + 1, row + 1) for column in range(size.columns) for row in range(size.rows)}
    return outline(hexes), bounds([centre(place) for place in hexes], 90)


def _endless(scenario: Scenario) -> tuple[str, str]:
    """As much ground as any aircraft could fly over, at a hex an impulse."""
    starts = [centre(hex_at(*entry.at)) for _, entry in scenario.roster]
    box = bounds(starts, 52 * IMPULSES * (scenario.victory.turns + 1))
    left, top, width, depth = box.split()
    return f"M{left} {top}h{width}v{depth}h-{width}z", box


def ground(state: State) -> Context:
    scenario = state.scenario
    shape, box = board(scenario.map) if scenario.map else _endless(scenario)
    targets = [target for target in scenario.targets if target]
    return {
        "bounds": box,
        "board": shape,
        "endless": not scenario.map,
        "surface": scenario.ground,
        "sheets_title": "Cards",
        "targets": [(pair(centre(each)), outline(hexes_within(each, BOMBING_RANGE))) for each in targets],
        "levels": range(ceiling(scenario), -1, -1),
    }
