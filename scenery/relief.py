"""The shape of the land: rivers, and the hills that rain would carve between them. Heights are in pixels."""

import numpy as np
from numpy.random import Generator

from scenery.grids import SIZE, Grid, blurred, noise, shifted, warped

COARSE = 256
"""The side of the grid on which water is routed."""
NEIGHBOURS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
DOUBLINGS = 10
"""Sums along a stream double their reach this often, which covers a stream of 1,024 cells."""


def river(random: Generator, y: float, bends: int, swing: float, southwards: bool = False) -> Grid:
    """Return a line that winds once across the tile from the height `y`. Its cells hold the length within."""
    along = np.linspace(0, 2 * np.pi, 16 * SIZE, endpoint=False)
    waves = {1: 0.45, 2: 0.4, bends - 2: 0.4 * swing, bends: swing, bends + 5: 0.35 * swing}
    heading = sum(size * np.sin(count * along + random.uniform(0, 7)) for count, size in waves.items())
    course = np.cumsum(np.exp(1j * heading))
    step = SIZE / abs(course[-1])
    course = course * SIZE / course[-1] + 1j * y
    line = np.zeros((SIZE, SIZE), np.float32)
    np.add.at(line, (course.imag.astype(int) % SIZE, course.real.astype(int) % SIZE), step)
    return line.T if southwards else line


def nearness(line: Grid, width: float) -> Grid:
    """Return about 1 on a line, falling to 0.6 at `width` pixels from it."""
    return np.asarray(blurred(line, width) * width * np.sqrt(2 * np.pi), np.float32)


def eroded(random: Generator, lowland: Grid, steepness: Grid) -> tuple[Grid, Grid]:
    """Return the height of land that drains into `lowland`, and the streams that drain it, both from 0 to 1.

    Land is in balance when each cell's slope falls with the area that drains through it. Routing the water
    and rebuilding the slopes by turns settles into branching valleys and ridges.
    """
    outlet, rise = (grid[:: SIZE // COARSE, :: SIZE // COARSE] for grid in (lowland > 0.5, steepness))
    height = _distance(outlet, np.exp(0.8 * noise(random, 30, 2, 0.2, COARSE)))
    for _ in range(24):
        downhill, run = _downhill(random, height, outlet)
        area = _drained_area(downhill)
        balanced = _summed_downstream(downhill, run * rise.ravel() * (area + 1) ** -0.45)
        height = (height + balanced.reshape(height.shape)) / 2
    streams = np.log(area).reshape(height.shape) / np.log(area.max()) * ~outlet
    # The same warp bends both, and hides the eight directions in which water can flow.
    seed = random.integers(1 << 30)
    height, streams = (warped(grid, np.random.default_rng(seed), 6, 130) for grid in (height, streams))
    return np.maximum(blurred(height / np.percentile(height, 99.7), 1.3), 0), streams


def _distance(outlet: Grid, cost: Grid) -> Grid:
    """Return the cost of the cheapest way to an outlet. As a first height, it leaves no hollow undrained."""
    distance = np.where(outlet, 0, np.inf).astype(np.float32)
    while True:
        before = distance
        for x, y in NEIGHBOURS:
            distance = np.minimum(distance, shifted(distance, x, y) + cost * np.float32(np.hypot(x, y)))
        if np.array_equal(before, distance):
            return distance


def _downhill(random: Generator, height: Grid, outlet: Grid) -> tuple[Grid, Grid]:
    """Return the cell into which each cell drains, and how far away it is. An outlet drains into itself."""
    own = np.arange(height.size).reshape(height.shape)
    target, run, steepest = own, np.zeros(height.shape), np.zeros(height.shape)
    for x, y in NEIGHBOURS:
        slope = (height - shifted(height, x, y)) / np.hypot(x, y) * random.uniform(0.6, 1, height.shape)
        better = (slope > steepest) & ~outlet
        target, run = np.where(better, shifted(own, x, y), target), np.where(better, np.hypot(x, y), run)
        steepest = np.maximum(steepest, slope)
    return target.ravel(), run.ravel()


def _drained_area(downhill: Grid) -> Grid:
    count = len(downhill)
    # Outlets drain into one extra cell, so that their water is counted once.
    target = np.append(np.where(downhill == np.arange(count), count, downhill), count)
    area: Grid = np.ones(count + 1)
    for _ in range(DOUBLINGS):
        area, target = area + np.bincount(target, area, count + 1), target[target]
    return area[:count]


def _summed_downstream(downhill: Grid, drop: Grid) -> Grid:
    for _ in range(DOUBLINGS):
        drop, downhill = drop + drop[downhill], downhill[downhill]
    return drop
