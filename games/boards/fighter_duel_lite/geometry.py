"""Where Fighter Duel Lite's hexes, steps and headings lie, in metres and on the map.

The board's rows run from west to east, so its map is `games.boards.drawing.hexmap` with the axes exchanged.
"""

import re
from collections.abc import Collection

from games.boards.drawing import hexmap
from games.boards.drawing.hexmap import Point
from games.boards.drawing.projection import FOOT, YARD, HexScale, Place
from rules.core.hexes import Hex
from rules.fighter_duel_lite.board import HEADINGS, Pose

# The rulebook's "Components" makes a hex 200 yards across and a step 500 feet.
HEXES, STEP = HexScale(200 * YARD, turned=True), 500 * FOOT
# The rulebook says only that the fight is thousands of feet up, so the lowest step's height is our estimate.
LOWEST = 10_000 * FOOT
PROJECTION = HEXES.projection(STEP)


def place(pose: Pose) -> Place:
    return HEXES.place(pose.hex, LOWEST + STEP * pose.step)


def centre(where: Hex) -> Point:
    y, x = hexmap.centre(Hex(where.t, where.q))
    return x, y


def at(where: Hex) -> str:
    return hexmap.pair(centre(where))


def outline(hexes: Collection[Hex]) -> str:
    path = hexmap.outline({Hex(each.t, each.q) for each in hexes})
    return re.sub(r"(-?\d+) ?(-?\d+) ?", r"\2 \1 ", path)


def angle(heading: int) -> int:
    """Return a heading in degrees clockwise from east, as the map turns a silhouette."""
    return 60 * (heading - HEADINGS.index("E"))


def bearing(heading: int) -> int:
    """Return a heading in degrees clockwise from north."""
    return (angle(heading) + 90) % 360


def turn_between(before: int, after: int) -> int:
    """Return the sixths of a turn from one heading to another, which are negative to the left."""
    return (after - before + 3) % 6 - 3
