"""Paint the scenery into static/art/ground: all of it, or only the parts that are named."""

from argparse import ArgumentParser
from bisect import bisect
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter

from scenery import clouds, land, sky, water
from scenery.grids import Grid, blurred, noise, ramp

FOLDER = Path(__file__).parent.parent / "static/art/ground"
SURFACES: dict[str, tuple[Callable[[Generator], land.Surface], tuple[int, int]]] = {
    "hills": (land.hills, (700, 1060)),
    "mountains": (land.mountains, (1100, 500)),
    "desert": (land.desert, (700, 800)),
    "plains": (land.plains, (300, 1380)),
    "sea": (water.sea, (600, 600)),
    "coast": (water.coast, (760, 800)),
    "deck": (clouds.deck, (600, 800)),
}
"""What paints each surface, and the corner of the part that its small picture shows."""


def seeded(name: str) -> Generator:
    return np.random.default_rng(list(name.encode()))


@cache
def surface(name: str) -> land.Surface:
    """Return a surface's picture and its heights, which are the same on every run."""
    return SURFACES[name][0](seeded(name))


def image_of(picture: Grid) -> Image.Image:
    return Image.fromarray(np.clip(picture, 0, 255).round().astype(np.uint8))


def save(name: str, image: Image.Image, kilobytes: int) -> None:
    """Write the image as the best WebP that fits in so many kilobytes."""

    def encoded(quality: int) -> bytes:
        file = BytesIO()
        image.save(file, "WEBP", quality=quality, alpha_quality=70, method=6)
        return file.getvalue()

    quality = bisect(range(91), 1000 * kilobytes, key=lambda each: len(encoded(each))) - 1
    if quality < 0:
        raise SystemExit(f"{name}.webp does not fit in {kilobytes} KB.")
    size = (FOLDER / f"{name}.webp").write_bytes(encoded(quality))
    print(f"{name}.webp: {size:,} bytes at quality {quality}")


def save_small(name: str, image: Image.Image, left: int, top: int) -> None:
    save(f"{name}-small", image.resize((400, 250), box=(left, top, left + 640, top + 400)), 5)


def save_relief(name: str, height: Grid) -> None:
    """Write the heights for the 3D view, as a grey picture in which each shade is one pixel of the tile."""
    save(f"{name}-relief", image_of(height).reduce(4), 16)


def save_front(image: Image.Image) -> None:
    """Write the front page's picture. Words cover its left part, which is blurred to save bytes."""
    across = np.tile(np.arange(image.width), (image.height, 1))
    sharpness = image_of(255 * ramp(across, 380, 620))
    save("front", Image.composite(image, image.filter(ImageFilter.GaussianBlur(5)), sharpness), 25)


def paint_surface(name: str) -> None:
    image = image_of(surface(name).picture)
    save(name, image, 115)
    save_small(name, image, *SURFACES[name][1])
    save_relief(name, surface(name).height)
    if name == "hills":
        save_front(image.crop((500, 900, 1940, 1500)))


def paint_sky() -> None:
    heaps = clouds.billows(seeded("heaps"))
    heaps -= blurred(heaps, 26)
    image = image_of(sky.sky(seeded("sky"), heaps, surface("coast").picture))
    save("sky", image, 60)
    save_small("sky", image, 500, 1350)
    save("bank", image_of(sky.bank(heaps)), 36)
    save("drifter", image_of(sky.drifter(heaps)), 12)


def paint_weather() -> None:
    for number, puff in enumerate(clouds.puffs(seeded("puffs"), 3, 160)):
        save(f"puff-{number}", image_of(puff), 7)
    # Compression smooths the ground. This speckle lies over it, so that it looks sharp at any zoom.
    speckle = np.clip(noise(seeded("grain"), 7, 2, -0.5, 96).round(), -2, 2)
    grain = np.dstack([255 * (speckle > 0), abs(speckle) * np.where(speckle > 0, 3, 7)])
    image_of(grain).convert("RGBA").save(FOLDER / "grain.webp", lossless=True)


def main() -> None:
    others = {"sky": paint_sky, "weather": paint_weather}
    known = [*SURFACES, *others]
    parser = ArgumentParser(prog="python -m scenery", description=__doc__)
    parser.add_argument("parts", nargs="*", default=known, help=", ".join(known))
    parts = parser.parse_args().parts
    if unknown := [part for part in parts if part not in known]:
        parser.error(f"There is no part called {unknown[0]}. The parts are {', '.join(known)}.")
    for part in parts:
        others[part]() if part in others else paint_surface(part)


if __name__ == "__main__":
    main()
