"""A trail as a smooth curve, with its width at each place. static/js/wakes.js makes a ribbon of it."""

import cmath
import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from games.boards.drawing.hexmap import Point

HANDLE = 0.36
"""The length of a curve's handle, as a share of the shorter leg beside it."""
CORNER_CUT = 10
"""The most map units by which a curve cuts a corner in the middle of a turn."""


def curve(points: tuple[Point, ...], ticks: tuple[int, ...] | None, angle: int | None) -> str:
    """Return an SVG path with one curve for each leg.

    The path goes exactly through the points that `ticks` lists, or through all if it is None. It ends
    pointing at `angle`, in degrees clockwise from the right, if there is one.
    """
    spots = [complex(*point) for point in points]
    if ticks is not None:
        spots = _eased(spots, ticks)
    legs = [end - start for start, end in pairwise(spots)]
    arrival = legs[-1] if angle is None else cmath.rect(abs(legs[-1]), math.radians(angle))
    bends = [_unit(_unit(a) + _unit(b)) * min(abs(a), abs(b)) for a, b in pairwise(legs)]
    numbers = [_xy(leg - HANDLE * way, leg) for leg, way in zip(legs, [*bends, arrival], strict=True)]
    return f"M{_xy(spots[0])}s{' '.join(numbers)}".replace(" -", "-")


def widths(heights: Sequence[float], usual: float, step: float) -> str:
    """Return a trail's width at each height, as one digit of map units each.

    A trail is 4 wide at the `usual` height, and grows by 1 for each `step` above it.
    """
    return "".join(str(max(3, min(8, round(4 + (height - usual) / step)))) for height in heights)


def _eased(spots: Sequence[complex], ticks: Collection[int]) -> list[complex]:
    """Move each spot that is no tick towards its neighbours, so that a weave between hexes looks straight."""
    eased = list(spots)
    for number in set(range(1, len(spots) - 1)) - set(ticks):
        pull = (spots[number - 1] + spots[number + 1]) / 4 - spots[number] / 2
        shift = _unit(pull) * min(abs(pull), CORNER_CUT)
        eased[number] += complex(round(shift.real), round(shift.imag))
    return eased


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if abs(vector) > 1e-9 else 0


def _xy(*vectors: complex) -> str:
    return " ".join(f"{round(vector.real)} {round(vector.imag)}" for vector in vectors)
