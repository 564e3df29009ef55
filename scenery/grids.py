"""Square grids of numbers that wrap around at their edges, and the noise that fills them."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Grid = NDArray[Any]

SIZE = 2048
"""The side of a tile in pixels. It covers 32 hexes, or 1,664 of the map's units."""


def coordinates(size: int = SIZE) -> tuple[Grid, Grid]:
    """Return each column's x and each row's y, shaped so that they broadcast to a grid."""
    steps = np.arange(size, dtype=np.float32)
    return steps[None, :], steps[:, None]


def ramp(values: Grid, start: float, end: float) -> Grid:
    """Return 0 at `start` and 1 at `end`, with a smooth step between them."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _frequencies(size: int) -> Grid:
    squared = np.fft.fftfreq(size)[:, None] ** 2 + np.fft.rfftfreq(size)[None, :] ** 2
    return np.asarray(np.sqrt(squared), np.float32)


def blurred(grid: Grid, radius: float) -> Grid:
    kept = np.exp(-2 * (np.pi * radius * _frequencies(len(grid))) ** 2)
    return np.fft.irfft2(np.fft.rfft2(grid.astype(np.float32)) * kept)


def noise(random: Generator, longest: float, shortest: float = 0, fall: float = 1, size: int = SIZE) -> Grid:
    """Return noise with a deviation of 1, made of waves between two lengths in pixels.

    Each halving of the length divides the waves' height by 2 to the power of `fall`.
    """
    waves = _frequencies(size) * longest + 1e-6
    strength = waves ** -(1 + fall) * ramp(waves, 0.5, 1)
    strength *= np.exp(-((waves * (shortest or longest / 2) / longest) ** 2))
    grid: Grid = np.fft.irfft2(np.fft.rfft2(random.standard_normal((size, size), np.float32)) * strength)
    return np.asarray(grid / grid.std(), np.float32)


def sampled(grid: Grid, x: Grid, y: Grid) -> Grid:
    """Return the grid's values at any points, interpolated between its cells."""
    size, left, top = len(grid), np.floor(x), np.floor(y)
    across, down = x - left, y - top
    column, row = left.astype(np.int32) % size, top.astype(np.int32) % size
    right, below = (column + 1) % size, (row + 1) % size
    upper = grid[row, column] * (1 - across) + grid[row, right] * across
    lower = grid[below, column] * (1 - across) + grid[below, right] * across
    return np.asarray(upper * (1 - down) + lower * down, np.float32)


def warped(grid: Grid, random: Generator, reach: float, length: float) -> Grid:
    """Return a grid of any size as a whole tile, pushed about by `reach` pixels in waves of `length`."""
    (x, y), scale = coordinates(), len(grid) / SIZE
    dx, dy = (reach * noise(random, length, length / 4, 1.3) for _ in "xy")
    return sampled(grid, (x + dx) * scale, (y + dy) * scale)


def shifted(grid: Grid, right: int, down: int) -> Grid:
    return np.roll(grid, (down, right), (0, 1))


def scattered(random: Generator, chance: Grid) -> Grid:
    """Return 1 in each cell with that cell's chance, and 0 elsewhere."""
    return np.asarray(random.random(chance.shape, np.float32) < chance, np.float32)


def cells(random: Generator, count: int, x: Grid, y: Grid) -> tuple[Grid, Grid, Grid]:
    """Divide the tile among `count` by `count` scattered seeds.

    Return the number of the nearest seed to each point, and how far the point lies east and south of it.
    """
    side = SIZE / count
    jitter = random.uniform(0, 1, (2, count * count)).astype(np.float32)
    column, row = np.floor(x / side), np.floor(y / side)
    nearest, best = np.full((SIZE, SIZE), np.inf, np.float32), np.zeros((3, SIZE, SIZE), np.float32)
    for i, j in np.ndindex(3, 3):
        seed = (row.astype(np.int32) + j - 1) % count * count + (column.astype(np.int32) + i - 1) % count
        east, south = (
            x - (column + i - 1 + jitter[0][seed]) * side,
            y - (row + j - 1 + jitter[1][seed]) * side,
        )
        distance = east * east + south * south
        for kept, found in zip(best, (seed, east, south), strict=True):
            np.copyto(kept, found, where=distance < nearest)
        nearest = np.minimum(nearest, distance)
    return best[0].astype(np.int32), best[1], best[2]
