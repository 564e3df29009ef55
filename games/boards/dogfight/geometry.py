"""The side view. A box is drawn as three bands, one for each block: left is the highest and furthest."""

from collections.abc import Iterable

from games.boards.drawing.hexmap import Point, pair
from rules.dogfight.board import COLUMNS, LANES, ROWS, Block, Pose

BOX_WIDTH, BAND = 104, 40
BOX_HEIGHT = BAND * len(LANES)
WIDTH, HEIGHT = BOX_WIDTH * COLUMNS, BOX_HEIGHT * ROWS
PITCH_ANGLE = 27


def top_of(row: int) -> int:
    return BOX_HEIGHT * (ROWS - 1 - row)


def centre(block: Block) -> Point:
    x, y, lane = block
    return BOX_WIDTH * x + BOX_WIDTH // 2, top_of(y) + BAND * lane + BAND // 2


def at(block: Block) -> str:
    return pair(centre(block))


def angle(pose: Pose) -> int:
    """Degrees clockwise. A flight heading back is mirrored and not turned over, so this is only its pitch."""
    return -PITCH_ANGLE * pose.pitch * pose.heading


def placing(pose: Pose) -> str:
    """The transform for a silhouette that stands alone."""
    return f"translate({at(pose.block)})rotate({angle(pose)})scale({pose.heading} 1)"


def route(start: Pose, rows: Iterable[int], end: Pose) -> list[Point]:
    """A weave and a drop are drawn as part of the last block moved."""
    blocks = [(start.x + start.heading * moved, y, start.lane) for moved, y in enumerate(rows, 1)]
    return [centre(block) for block in (start.block, *blocks[:-1], end.block)]


def outline(blocks: Iterable[Block]) -> str:
    corners = ((x - BOX_WIDTH // 2 + 3, y - BAND // 2 + 3) for x, y in map(centre, sorted(blocks)))
    return "".join(f"M{pair(corner)}h{BOX_WIDTH - 6}v{BAND - 6}h{6 - BOX_WIDTH}z" for corner in corners)
