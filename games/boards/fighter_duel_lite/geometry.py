"""This board's rows run east to west, so it is `games.boards.drawing.hexmap` with the two axes exchanged."""

import re
from collections.abc import Collection

from games.boards.drawing import hexmap
from games.boards.drawing.hexmap import Point
from rules.core.hexes import Hex
from rules.fighter_duel_lite.board import HEADINGS, TOP_STEP, Pose


def centre(place: Hex) -> Point:
    y, x = hexmap.centre(Hex(place.t, place.q))
    return x, y


def at(place: Hex) -> str:
    return hexmap.pair(centre(place))


def outline(hexes: Collection[Hex]) -> str:
    path = hexmap.outline({Hex(place.t, place.q) for place in hexes})
    return re.sub(r"(-?\d+) ?(-?\d+) ?", r"\2 \1 ", path)


def angle(heading: int) -> int:
    """Degrees clockwise from east."""
    return 60 * (heading - HEADINGS.index("E"))


def height(step: int) -> str:
    """From 0 at the foot of the profile to 1 at its top."""
    return f"{(step + 0.5) / (TOP_STEP + 1):.2f}"


def is_westward(pose: Pose) -> bool:
    return "W" in HEADINGS[pose.heading]
