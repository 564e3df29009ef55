"""Hexes as SVG coordinates. A hex is 60 wide and 52 high, so that every corner is a whole number."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from rules.core.hexes import Hex

Point = tuple[int, int]

# The corners run clockwise, so that the side facing direction d runs from corner d to corner d + 1.
CORNERS = ((-15, -26), (15, -26), (30, 0), (15, 26), (-15, 26), (-30, 0))


def centre(place: Hex) -> Point:
    return 45 * place.q, 52 * place.t + 26 * place.q


def pair(point: Point) -> str:
    return f"{point[0]} {point[1]}"


def shifted(point: Point, offset: Point) -> Point:
    return point[0] + offset[0], point[1] + offset[1]


def clock_position(viewer: Point, angle: int, other: Point) -> int:
    """Return the clock position, 1 to 12, of `other` for a viewer heading `angle` clockwise from east."""
    bearing = math.degrees(math.atan2(other[1] - viewer[1], other[0] - viewer[0]))
    return round((bearing - angle) / 30) % 12 or 12


def line_through(points: Iterable[Point]) -> str:
    return "M" + " ".join(map(pair, points))


def curve_through(points: Sequence[Point]) -> str:
    """Return a smooth SVG path from the first point to the last, which rounds the corners between them."""
    if len(points) < 3:
        return line_through(points)
    bends = points[1:-1]
    ends = [*(((x + u) // 2, (y + v) // 2) for (x, y), (u, v) in pairwise(bends)), points[-1]]
    legs = " ".join(f"{pair(bend)} {pair(end)}" for bend, end in zip(bends, ends, strict=True))
    return f"M{pair(points[0])}Q{legs}"


def bounds(points: Collection[Point], margin: int) -> str:
    """Return the SVG viewBox that holds these points, with a margin around them."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    left, top = min(xs) - margin, min(ys) - margin
    return f"{left} {top} {max(xs) + margin - left} {max(ys) + margin - top}"


def outline(hexes: Collection[Hex]) -> str:
    """Return an SVG path around an area and around any holes in it."""
    following: dict[Point, Point] = {}
    for place in sorted(hexes):
        x, y = centre(place)
        for side in range(6):
            if place.toward(side) not in hexes:
                (x0, y0), (x1, y1) = CORNERS[side], CORNERS[(side + 1) % 6]
                following[x + x0, y + y0] = x + x1, y + y1
    loops = []
    while following:
        corner = next(iter(following))
        loop = f"M{pair(corner)}l"
        while corner in following:
            ahead = following.pop(corner)
            loop += f"{ahead[0] - corner[0]} {ahead[1] - corner[1]} "
            corner = ahead
        loops.append(loop.replace(" -", "-").rstrip() + "z")
    return "".join(loops)
