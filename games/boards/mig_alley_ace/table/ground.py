"""What never changes during a game: the map and any ground targets."""

from functools import lru_cache

from msgspec import Struct

from games.boards.contract import Ground
from games.boards.drawing.diagrams import hexes_within
from games.boards.drawing.hexmap import bounds, centre, outline, pair
from rules.mig_alley_ace.loads import BOMBING_RANGE
from rules.mig_alley_ace.scenario import FixedMap, Scenario, hex_at
from rules.mig_alley_ace.state import IMPULSES, State


class Map(Struct, frozen=True):
    endless: bool
    targets: list[tuple[str, str]]
    """The point of each ground target, and the outline of the hexes from which it can be bombed."""


@lru_cache(maxsize=16)
def board(size: FixedMap) -> tuple[str, str]:
    """Return the SVG path of the edge, and the viewBox, of a map of this size."""
    hexes = {hex_at(column + 1, row + 1) for column in range(size.columns) for row in range(size.rows)}
    return outline(hexes), bounds([centre(place) for place in hexes], 90)


def _endless(scenario: Scenario) -> tuple[str, str]:
    """Return the edge and the viewBox of an unbounded map: as far as aircraft can fly at a hex an impulse."""
    starts = [centre(hex_at(*entry.at)) for _, entry in scenario.roster]
    box = bounds(starts, 52 * IMPULSES * (scenario.victory.turns + 1))
    left, top, width, depth = box.split()
    return f"M{left} {top}h{width}v{depth}h-{width}z", box


def ground(state: State) -> Ground:
    scenario = state.scenario
    shape, box = board(scenario.map) if scenario.map else _endless(scenario)
    zones = [(pair(centre(at)), outline(hexes_within(at, BOMBING_RANGE))) for at in scenario.targets if at]
    return Ground(
        box,
        shape,
        scenario.ground,
        step="one line = one level",
        extras=Map(not scenario.map, zones),
    )
