"""Where Dogfight's blocks lie, in metres and in the side view. The bombers fly east, so their left is north.

Each box of the board's grid is three blocks deep, and is drawn as three bands. The left block is the furthest
from the viewer, and is drawn highest.
"""

from collections.abc import Iterable

from games.boards.drawing.hexmap import Point, pair
from games.boards.drawing.projection import FOOT, SIDE_VIEW_PITCH, YARD, Place, Projection
from rules.dogfight.board import COLUMNS, LANES, MIDDLE, ROWS, Block, Pose
from rules.dogfight.scenario import Altitude

BOX_WIDTH, BAND = 104, 40
BOX_HEIGHT = BAND * len(LANES)
WIDTH, HEIGHT = BOX_WIDTH * COLUMNS, BOX_HEIGHT * ROWS
STAND_OFF = 26
"""How far an attacker is drawn behind the middle of its block, and its target in front, in map units."""

# The rulebook's "The Playing Board" makes a block 1,000 yards long and wide, and 1,000 feet high.
BLOCK, ROW = 1000 * YARD, 1000 * FOOT
# The rulebook puts the board's foot at 5,000 to 20,000 feet, or 0 for low bombers. This is our estimate.
MEDIUM_FOOT = 10_000 * FOOT
PITCH = 18
"""Our estimate of a climb or dive, in degrees: the slope of one row in one column."""


def place(block: Block, altitude: Altitude, flown: int) -> Place:
    """Return a block's middle in metres. The board moves with the bombers, and has gone `flown` columns."""
    x, y, lane = block
    foot = MEDIUM_FOOT if altitude is Altitude.MEDIUM else 0
    return Place(BLOCK * (flown + x + 0.5), BLOCK * (MIDDLE - lane), foot + ROW * (y + 0.5))


def projection(altitude: Altitude, flown: int) -> Projection:
    east, north, up = place((0, ROWS - 1, MIDDLE), altitude, flown)
    return Projection(
        BOX_WIDTH / BLOCK, BAND / BLOCK, BOX_HEIGHT / ROW, Place(east - BLOCK / 2, north, up + ROW / 2)
    )


def top_of(row: int) -> int:
    return BOX_HEIGHT * (ROWS - 1 - row)


def centre(block: Block) -> Point:
    x, y, lane = block
    return BOX_WIDTH * x + BOX_WIDTH // 2, top_of(y) + BAND * lane + BAND // 2


def at(block: Block) -> str:
    return pair(centre(block))


def angle(pose: Pose) -> int:
    """Return the degrees clockwise that show a flight's pitch. Its heading is shown by mirroring instead."""
    return round(-SIDE_VIEW_PITCH * PITCH * pose.pitch * pose.heading)


def placing(pose: Pose) -> str:
    """Return the SVG transform for a silhouette that has its block to itself."""
    return f"translate({at(pose.block)})rotate({angle(pose)})scale({pose.heading} 1)"


def route(start: Pose, rows: Iterable[int], end: Pose) -> list[Block]:
    """Return the blocks along a move. Any weave or drop is drawn as part of the move's last step."""
    blocks = [(start.x + start.heading * moved, y, start.lane) for moved, y in enumerate(rows, 1)]
    return [start.block, *blocks[:-1], end.block]


def outline(blocks: Iterable[Block]) -> str:
    corners = ((x - BOX_WIDTH // 2 + 3, y - BAND // 2 + 3) for x, y in map(centre, sorted(blocks)))
    return "".join(f"M{pair(corner)}h{BOX_WIDTH - 6}v{BAND - 6}h{6 - BOX_WIDTH}z" for corner in corners)
