"""The open sea and the coast."""

import numpy as np
from numpy.random import Generator

from scenery.grids import SIZE, Grid, blurred, coordinates, noise, ramp, scattered, shifted
from scenery.land import Surface, farmland
from scenery.paint import SHADE, bands, coat, facing


def _waves(picture: Grid, random: Generator) -> None:
    """Add a swell, ripples where gusts touch the water, and white horses."""
    (x, y), gusts = coordinates(), ramp(noise(random, 600, 90), -1.4, 1.6)
    swell = np.zeros((SIZE, SIZE), np.float32)
    for east, south, size in (31, 47, 1), (72, 66, 0.5), (58, 139, 0.34), (170, 150, 0.22):
        phase = 2 * np.pi * (east * x + south * y) / SIZE + 2.4 * noise(random, 330 * size**0.6)
        swell += size * (1 - 2 * abs(np.sin(phase / 2))) * ramp(noise(random, 190 * size**0.6), -1.5, 1.5)
    sun = facing(swell * (1.2 + 1.6 * gusts))
    coat(picture, "#86b4c0", sun * 0.3)
    coat(picture, "#0a1f30", -sun * 0.4)
    breaking = scattered(random, ramp(swell, 0.5, 1) * gusts**2 * 0.014)
    foam = blurred(sum((shifted(breaking, 3 * i // 2, -i) for i in range(1, 4)), breaking), 0.8)
    coat(picture, "#c5dadd", foam * 1.3)


def sea(random: Generator) -> Surface:
    picture = bands(0.5 + 0.17 * noise(random, 1000, 60, 1.2), "#1c3d4f", "#234b5c", "#2e5c68")
    _waves(picture, random)
    coat(picture, "#0f2a3d", ramp(noise(random, 420, 50, 1.2), 0.9, 1.9) * 0.25)
    return Surface(picture, np.zeros((SIZE, SIZE), np.float32))


def coast(random: Generator) -> Surface:
    """Farmland with cliffs and beaches, beside a strait. A shore passes close to the tile's corner."""
    x, y = coordinates()
    across = 2 * np.pi * y / SIZE + 0.55 * np.sin(2 * np.pi * x / SIZE)
    inland = np.sin(across - 0.1) - 0.08 + 0.2 * noise(random, 700, 9, 1.02)
    dry = ramp(inland, -0.002, 0.002)
    depth = np.sqrt(np.maximum(-inland, 0)) * (1 + 0.12 * noise(random, 240, 40))
    picture = bands(depth, "#5d887e", "#39696f", "#28535f", "#22495a", "#1f4254")
    _waves(picture, random)
    surf = ramp(np.sin(depth * 62 + noise(random, 80)), 0.6, 1) * ramp(depth, 0.3, 0.08)
    coat(picture, "#cfe0dc", surf * ramp(noise(random, 60), -0.8, 1.2) * 0.45)
    farms, height = farmland(random, ramp(inland, 0.11, 0.01) * dry + (1 - dry))
    coat(farms, "#24404a", 0.15)
    beach = ramp(noise(random, 380), -0.5, 1.2)
    coat(picture, SHADE, shifted(dry, 4, 4) * (1 - beach) * 0.4)
    coat(picture, farms, dry)
    coat(picture, bands(beach, "#b0b2a0", "#a09872"), dry * ramp(inland - 0.035 * beach, 0.012, 0.004) * 0.9)
    return Surface(picture, height * ramp(inland, 0, 0.1))
