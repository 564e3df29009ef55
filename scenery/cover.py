"""What lies on the land: fields, trees, villages and water."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from scenery.grids import SIZE, Grid, blurred, cells, coordinates, noise, ramp, scattered, shifted
from scenery.paint import SHADE, bands, coat, facing
from scenery.relief import nearness


class Fields(NamedTuple):
    number: Grid
    """The number of the field in which each pixel lies."""
    hedges: Grid
    lanes: Grid

    def each(self, values: Grid) -> Grid:
        """Return the values averaged over each field, so that a wood or a crop ends at a hedge."""
        numbers = self.number.ravel()
        means: Grid = np.bincount(numbers, values.ravel()) / np.maximum(np.bincount(numbers), 1)
        return np.asarray(means[self.number], np.float32)

    def lots(self, random: Generator) -> Grid:
        """Return a random number from 0 to 1 for each field."""
        return np.asarray(random.random(self.number.max() + 1, np.float32)[self.number])


def fields(random: Generator, farms: int, width: float, bend: float) -> Fields:
    """Divide the tile into `farms` by `farms` farms, and each into rows of fields about `width` wide."""
    x, y = (axis + bend * noise(random, 260, 130) for axis in coordinates())
    farm, east, south = cells(random, farms, x, y)
    count = farms * farms
    angle, size = random.uniform(0, np.pi, count)[farm], random.uniform(0.8, 1.25, count)[farm]
    along = (east * np.cos(angle) + south * np.sin(angle)) / (width * size)
    across = (south * np.cos(angle) - east * np.sin(angle)) / (width * size)
    row = farm * 64 + np.floor(across + 0.2 * np.sin(2.3 * across)).astype(int) % 64
    length, start = random.uniform(0.8, 1.9, count * 64)[row], random.uniform(0, 9, count * 64)[row]
    place = along / length + start
    number = row * 64 + np.floor(place + 0.3 * np.sin(2.1 * place)).astype(int) % 64
    return Fields(number, _borders(number), _borders(farm))


def _borders(numbers: Grid) -> Grid:
    return blurred((numbers != shifted(numbers, 1, 0)) | (numbers != shifted(numbers, 0, 1)), 0.6)


def sow(picture: Grid, random: Generator, land: Fields, where: Grid, *crops: str) -> None:
    """Give each field one of the crops' colours. Neighbouring fields tend to be alike."""
    crop = blurred(0.5 + 0.85 * (land.lots(random) - 0.5) + 0.13 * land.each(noise(random, 500)), 0.55)
    coat(picture, bands(crop, *crops), where)


def plant(picture: Grid, random: Generator, density: Grid, leaf: str, radius: float = 2) -> None:
    """Plant trees, each with a sunny side and a shadow. At a `density` of 1 their crowns touch."""
    crowns = blurred(scattered(random, density * 0.2 / radius**2), radius * 0.75) * 3.5 * radius**2
    cover = ramp(crowns, 0.3, 0.6)
    coat(picture, SHADE, shifted(cover, 2, 2) * 0.36)
    coat(picture, leaf, cover * 0.92)
    sun = facing(np.sqrt(np.maximum(crowns, 0)) * 3) * cover
    coat(picture, "#9db470", sun * 0.3)
    coat(picture, SHADE, -sun * 0.22)


def build(picture: Grid, random: Generator, density: Grid, *roofs: str) -> None:
    """Build houses, with their shadows, wherever `density` is high."""
    sheet = Image.new("L", (2 * SIZE, 2 * SIZE))
    pen = ImageDraw.Draw(sheet)
    for y, x in np.argwhere(scattered(random, density * 0.016)):
        turn = np.exp(1j * (x // 90 + y // 70 + np.pi / 2 * random.integers(2)))
        half = complex(random.uniform(3.5, 6), 2.8)
        corners = [
            2 * complex(x, y) + turn * each for each in (half, half.conjugate(), -half, -half.conjugate())
        ]
        pen.polygon([(each.real, each.imag) for each in corners], fill=255)
    houses = np.asarray(sheet.reduce(2), np.float32) / 255
    coat(picture, "#8b8970", blurred(houses, 5) * 1.3)
    coat(picture, SHADE, shifted(houses, 2, 1) * 0.5)
    coat(picture, bands(0.5 + 0.35 * noise(random, 18), *roofs), houses * 0.9)


def flood(picture: Grid, random: Generator, line: Grid, width: float, bank: str, *waters: str) -> None:
    """Paint a river along a line, with banks of sand. Its `waters` run from the shallows to the middle."""
    depth = nearness(line, width) * (1 + 0.07 * noise(random, 170, 20))
    sand = shifted(depth, 2, -2) * (1 + 0.3 * noise(random, 190, 40))
    coat(picture, bank, ramp(sand, 0.42, 0.52) * 0.7)
    edge = 0.35 / width
    water = ramp(depth, 0.6 - edge, 0.6 + edge)
    coat(picture, bands(ramp(depth, 0.55, 1.05), *waters), water)
    coat(picture, SHADE, water * (1 - shifted(water, 2, 2)) * 0.3)
