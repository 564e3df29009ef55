"""The geometry of a debrief's picture. A point is a complex number, with its imaginary part downwards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from games.boards.contract.debrief import Picture
from games.boards.drawing.charts import Stroke
from games.boards.drawing.hexmap import centre
from rules.core.hexes import Hex

MARGIN = 70
MOST_HEIGHT = 860
LARGEST_SCALE = 1.2


@dataclass
class Canvas:
    """The part of a map of flat-topped hexes that a picture shows."""

    scale: float
    shift: complex
    height: int

    @classmethod
    def around(cls, places: Iterable[Hex], least_height: int) -> Self:
        xs, ys = zip(*map(centre, places), strict=True)
        wide, deep = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        scale = min((Picture.width - 2 * MARGIN) / wide, (MOST_HEIGHT - 2 * MARGIN) / deep, LARGEST_SCALE)
        height = max(least_height, round(deep * scale) + 2 * MARGIN)
        middle = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2
        return cls(scale, complex(Picture.width, height) / 2 - middle * scale, height)

    @property
    def placing(self) -> str:
        """The SVG transform from the map's coordinates to the picture's."""
        return f"translate({xy(self.shift)})scale({self.scale:.4f})"

    def at(self, place: Hex, stroke: Stroke) -> complex:
        return (complex(*centre(place)) + own_spot(stroke, 8)) * self.scale + self.shift


def own_spot(stroke: Stroke, radius: int) -> complex:
    """Return a piece's offset from the centre of a hex, so that tracks through the same hexes stay apart."""
    return radius * 1j ** (stroke.number * 1.5 + 0.5)


def xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def curve_through(points: Sequence[complex]) -> str:
    """Return an SVG path that curves smoothly through these points, as a Catmull-Rom spline."""
    padded = [points[0], *points, points[-1]]
    spans = zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
    return f"M{xy(points[0])}" + "".join(
        f"C{xy(start + (end - before) / 6)} {xy(end - (after - start) / 6)} {xy(end)}"
        for before, start, end, after in spans
    )
