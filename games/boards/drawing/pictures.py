"""The small pictures of aircraft over a patch of ground, on scenarios' cards and in lists of games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.boards.drawing.aircraft import Pose

VIC = ((78, 62, 1.35), (30, 92, 0.7), (26, 36, 0.7))


class Figure(NamedTuple):
    """A silhouette, placed by an SVG transform."""

    side: int
    family: str
    transform: str


class Tile(NamedTuple):
    figures: Sequence[Figure]
    surface: str
    sprite: str = ""
    """The game's own art, if it has any."""
    box: str = "0 0 240 120"
    pose: Pose = "plan"


def face_off(sides: Iterable[Iterable[str]], spots: Sequence[tuple[int, int, float]] = VIC) -> list[Figure]:
    """Return figures of the two sides' silhouettes, facing each other.

    A spot is the x, y and scale of one of Blue's figures, and Red's are turned half round. Aircraft beyond
    the number of spots are left out.
    """
    return [
        Figure(side, family, "rotate(180 120 60)" * side + f"translate({x} {y})rotate(-12)scale({scale})")
        for side, families in enumerate(sides)
        for family, (x, y, scale) in zip(families, spots, strict=False)
    ]
