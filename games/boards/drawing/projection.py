"""Places in metres, and how they become points of the map."""

from math import sqrt
from typing import NamedTuple

from games.boards.drawing.hexmap import Point
from rules.core.hexes import Hex

FOOT, YARD, COS_30 = 0.3048, 0.9144, sqrt(3) / 2
SIDE_VIEW_PITCH = 1.5
"""The factor by which a side view exaggerates a pitch, so that the pitch is easily seen."""


class Place(NamedTuple):
    """Metres east and north of a point that the game chooses, and metres above the ground."""

    east: float
    north: float
    up: float


class Projection(NamedTuple):
    """How a game's sky is drawn on the map, whose x runs to the right and whose y runs down the page.

    `east`, `north` and `up` are the map's units for a metre. North and up are both drawn up the page.
    """

    east: float
    north: float
    up: float = 0
    """This is 0 in a view from above. Anything else makes the map a side view, which looks north."""
    origin: Place = Place(0, 0, 0)
    """The place that is drawn at 0, 0."""
    step: float = 0
    """The metres between two lines of the side view, which is one of the game's own steps of height."""

    def point(self, place: Place) -> Point:
        (east, north, up), (left, middle, top) = place, self.origin
        x, y = round((east - left) * self.east), round((middle - north) * self.north + (top - up) * self.up)
        # A side view scrolls, so whatever it has left behind is drawn at its left edge.
        return max(x, 0) if self.up else x, y

    def angle(self, heading: float, pitch: float) -> int:
        """Return the degrees clockwise by which to turn a silhouette whose nose points to the right.

        A side view shows only the pitch, and mirrors whatever flies west.
        """
        tilt = SIDE_VIEW_PITCH * (pitch if is_westward(heading) else -pitch)
        return round(tilt if self.up else heading - 90)

    def level(self, place: Place) -> str:
        """Return a place's height in steps as text, or "" if the map has no side view."""
        return f"{round(place.up / self.step, 1):g}" if self.step else ""


def is_westward(heading: float) -> bool:
    return heading % 360 > 180


class HexScale(NamedTuple):
    """The true size of a board of hexes, which `hexmap` draws 52 units from side to side."""

    across: float
    """The metres between the centres of neighbouring hexes."""
    turned: bool = False
    """Whether the hexes have a corner to the north, so that their rows run from west to east."""

    def place(self, where: Hex, up: float) -> Place:
        row, along = self.across * COS_30, self.across
        if self.turned:
            return Place(along * (where.q + where.t / 2), -row * where.t, up)
        return Place(row * where.q, -along * (where.t + where.q / 2), up)

    def projection(self, step: float = 0) -> Projection:
        row, along = 45 / (self.across * COS_30), 52 / self.across
        return Projection(*((along, row) if self.turned else (row, along)), step=step)
