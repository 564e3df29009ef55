"""The playing board: 13 x 10 boxes, each three blocks deep.

A box has the name of the bottom left of its four squares, so `M6` is columns M-N and rows 6-7.

>>> block_name((6, 3, MIDDLE))
'M6-middle'
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta

COLUMNS, ROWS = 13, 10
LEFT, MIDDLE, RIGHT = 0, 1, 2
FORWARDS, BACK = 1, -1
CLIMB, LEVEL, DIVE = 1, 0, -1

LANES: Mapping[int, str] = {LEFT: "left", MIDDLE: "middle", RIGHT: "right"}
HEADINGS: Mapping[int, str] = {FORWARDS: "forwards", BACK: "back"}
PITCHES: Mapping[int, str] = {CLIMB: "climb", LEVEL: "level", DIVE: "dive"}

Block = tuple[int, int, int]
"""A block is a column, a row and a lane. Left and right are the bombers', whichever way a flight heads."""


class Pose(NamedTuple):
    x: Annotated[int, Meta(ge=0, lt=COLUMNS)]
    y: Annotated[int, Meta(ge=0, lt=ROWS)]
    lane: Annotated[int, Meta(ge=LEFT, le=RIGHT)]
    heading: int = FORWARDS
    pitch: Annotated[int, Meta(ge=DIVE, le=CLIMB)] = LEVEL

    @property
    def block(self) -> Block:
        return self[:3]

    def shifted(self, columns: int) -> "Pose | None":
        """Return the pose moved back by `columns` as the bombers fly on, or None if it is off the board."""
        x, y, lane, heading, pitch = self
        return Pose(x - columns, y, lane, heading, pitch) if x >= columns else None


def are_head_on(one: Pose, other: Pose) -> bool:
    return one.heading != other.heading and one.pitch == other.pitch == LEVEL


def are_aligned(one: Pose, other: Pose) -> bool:
    return one.heading == other.heading and one.pitch == other.pitch


def column_letter(x: int) -> str:
    return chr(ord("A") + 2 * x)


def row_name(y: int) -> str:
    return f"{2 * y}–{2 * y + 1}"


def box_name(x: int, y: int) -> str:
    return f"{column_letter(x)}{2 * y}"


def block_name(block: Block) -> str:
    x, y, lane = block
    return f"{box_name(x, y)}-{LANES[lane]}"
