"""The sky as it looks from the side, for Dogfight. Its pictures join up from left to right."""

import numpy as np
from numpy.random import Generator

from scenery.grids import SIZE, Grid, blurred, coordinates, noise, ramp, sampled
from scenery.paint import bands, coat, facing

ZENITH, NADIR = "#10243f", "#27403f"
"""The colours of the top and bottom rows, with which ground.css carries the picture on."""
HORIZON = 1640
HAZE = "#748189"


def _cumulus(heaps: Grid, body: Grid, base: float, tall: float) -> tuple[Grid, Grid]:
    """Return the picture and the opacity of clouds that lie where `body` is above 0, lit from above."""
    _, y = coordinates()
    tone = 0.2 + 0.55 * (base - y) / tall + 0.3 * facing(1.3 * heaps) + 0.25 * facing(blurred(body, 6))
    return bands(tone, "#55687f", "#77879a", "#a7afb7", "#e2d9c8"), ramp(body, -1.5, 5)


def _row(random: Generator, heaps: Grid, base: float, tall: float) -> tuple[Grid, Grid]:
    """Return a row of separate clouds with flat bottoms."""
    _, y = coordinates()
    top = tall * (0.15 + 0.45 * noise(random, tall * 5, tall)[:1])
    body = 0.5 * (top - (base - y)) + 1.5 * heaps
    picture, opacity = _cumulus(heaps, body, base, tall)
    return picture, opacity * ramp(y + 0.5 * heaps, base + 8, base - 0.22 * tall)


def sky(random: Generator, heaps: Grid, land: Grid) -> Grid:
    """Return graded light with streaks of cirrus and rows of cumulus, over `land` that recedes into haze."""
    x, y = coordinates()
    rows = np.broadcast_to(y, (SIZE, SIZE))
    tints = ZENITH, "#142d4d", "#1a3a5d", "#22486c", "#2e5678", "#3c607e", "#566f84", "#888a88"
    picture = bands(rows / HORIZON, *tints)
    streaks = sampled(noise(random, 900, 12, 0.75), x + 0 * y, 7 * y + 70 * noise(random, 1100, 400))
    patches = ramp(noise(random, 800, 300), -0.6, 1.6) * ramp(y, 60, 400) * ramp(y, HORIZON, 1200)
    coat(picture, "#b7c6d6", ramp(streaks, -0.3, 2.6) * patches * 0.3)
    for number, tint in enumerate(("#6e7b84", "#61727e", "#536873")):
        ridge = HORIZON - 16 + 15 * number + (6 + 2 * number) * noise(random, 420, 14, 1.05)[:1]
        coat(picture, tint, ramp(y - ridge, -1, 1))
    below = np.maximum(rows - HORIZON, 1)
    depth = 1500 * np.log(below)
    plain = np.dstack([sampled(blurred(land[..., band], 2.5), 2 * x + 0 * y, depth) for band in range(3)])
    coat(plain, HAZE, 0.62 * np.exp(-below / 170))
    coat(picture, plain, ramp(below, 18, 60))
    coat(picture, NADIR, ramp(rows, SIZE - 190, SIZE - 16))
    for base, tall, strength in (HORIZON - 50, 42, 0.4), (HORIZON - 150, 75, 0.36), (HORIZON - 340, 120, 0.3):
        cloud, opacity = _row(random, heaps, base, tall)
        coat(picture, cloud, opacity * strength)
    return picture


def bank(heaps: Grid) -> Grid:
    """Return a layer of cloud, 400 pixels deep with its fringes. A fourth channel is its opacity."""
    _, y = coordinates()
    body = 0.9 * (y - 48) + 1.5 * heaps
    picture, opacity = _cumulus(heaps, body, 330, 330)
    return np.dstack([picture, 255 * opacity * ramp(y + heaps, 375, 325) * ramp(y, 400, 385)])[:400]


def drifter(heaps: Grid) -> Grid:
    """Return one cloud of 480 by 160 pixels. A fourth channel is its opacity."""
    x, y = coordinates()
    body = 0.5 * (y - 36 - 110 * (abs(x - 240) / 210) ** 1.5) + 1.4 * heaps
    picture, opacity = _cumulus(heaps, body, 140, 100)
    inside = ramp(y + 0.6 * heaps, 150, 118) * ramp(abs(x - 240), 240, 200)
    return np.dstack([picture, 255 * opacity * inside])[:160, :480]
