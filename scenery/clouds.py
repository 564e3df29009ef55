"""Clouds as they look from above: the deck, and single puffs."""

import numpy as np
from numpy.random import Generator

from scenery.grids import SIZE, Grid, blurred, cells, coordinates, noise, ramp
from scenery.land import Surface
from scenery.paint import bands, coat, facing, shadows


def billows(random: Generator) -> Grid:
    """Return the height of rounded heaps, with smaller heaps upon them. Its mean is 0."""
    x, y = (axis + 9 * noise(random, 300, 16, 0.8) for axis in coordinates())
    height = np.zeros((SIZE, SIZE), np.float32)
    for count, share in (9, 0.3), (21, 0.3), (48, 0.25), (110, 0.17):
        _, east, south = cells(random, count, x, y)
        side = SIZE / count
        height -= blurred(east * east + south * south, side / 34) * share / side
    return np.asarray(height - height.mean(), np.float32)


def deck(random: Generator) -> Surface:
    """A sheet of cloud in low sunlight, with the sea in its gaps. It is dim so that marks show on it."""
    height = 1.25 * billows(random) + 10 * noise(random, 800, 150) + 0.3 * noise(random, 24, 6)
    sun = 0.6 * facing(blurred(height, 0.8)) + 0.7 * facing(blurred(height, 9))
    tone = 0.5 + 0.36 * sun + 0.004 * height + 0.014 * (height - blurred(height, 16))
    tone -= 0.1 * blurred(shadows(height, 0.3, 70), 4)
    picture = bands(tone, "#34455a", "#45566b", "#596979", "#737e8a", "#939696")
    coat(picture, "#24435a", ramp(height + 2.5 * noise(random, 60, 9), -17, -36) * 0.85)
    return Surface(picture, height - height.min())


def puffs(random: Generator, count: int, side: int) -> list[Grid]:
    """Return square pictures of single clouds. A fourth channel holds their opacity."""
    heaps, (x, y) = billows(random), coordinates()
    heaps -= blurred(heaps, 22)
    out = np.hypot(x % side - side / 2, y % side - side / 2) / (side / 2)
    height = 1.6 * heaps + 46 * (0.48 - out * out) + 0.6 * noise(random, 24, 6)
    tone = 0.62 + 0.3 * facing(height) + 0.25 * facing(blurred(height, 6))
    picture = bands(tone, "#72859a", "#9dabb9", "#cdd3d8", "#f4f0e6")
    whole = np.dstack([picture, 255 * ramp(height, -7, 13) * ramp(out, 1, 0.85)])
    return [whole[:side, side * number : side * (number + 1)] for number in range(count)]
