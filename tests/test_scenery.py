"""The program that paints the ground, and the pictures that it has left in static/art/ground."""

import re

import numpy as np
import pytest
from django.conf import settings
from PIL import Image

from scenery import sky
from scenery.__main__ import FOLDER, SURFACES, seeded
from scenery.grids import SIZE, noise
from scenery.relief import _downhill, _drained_area, river

STYLES = settings.ASSETS / "static/css"


def pixels(name):
    return np.asarray(Image.open(FOLDER / f"{name}.webp").convert("RGB"), np.int16)


def test_every_surface_has_its_class():
    assert set(re.findall(r"\.ground-(\w+) \{", (STYLES / "site.css").read_text())) == {*SURFACES, "sky"}


def test_the_map_names_each_tile_outright_since_a_variable_would_redraw_it_on_every_pan():
    rule = r"\.ground-(\w+) #ground \{ background-image: ([^;]+)"
    images = dict(re.findall(rule, (STYLES / "ground.css").read_text()))
    for name in *SURFACES, "sky":
        assert f"/{name}.webp" in images[name]
        assert "var(" not in images[name]


@pytest.mark.parametrize("name", SURFACES)
def test_a_tile_is_light_and_joins_up_with_itself(name):
    assert (FOLDER / f"{name}.webp").stat().st_size <= 130_000
    tile = pixels(name)
    for rows in tile, tile.swapaxes(0, 1):
        join, neighbours, strangers = (abs(rows[0] - rows[other]).mean() for other in (-1, 1, SIZE // 2))
        assert join < (neighbours + strangers) / 2


def test_the_style_sheet_carries_the_sky_on_in_its_own_colours():
    assert f"linear-gradient({sky.ZENITH} 50%, {sky.NADIR} 50%)" in (STYLES / "ground.css").read_text()
    picture = pixels("sky")
    for row, colour in (picture[0], sky.ZENITH), (picture[-1], sky.NADIR):
        assert abs(row.mean(0) - list(bytes.fromhex(colour[1:]))).max() < 4


def test_a_name_always_seeds_the_same_noise():
    first, again, other = (noise(seeded(name), 16, size=64) for name in ("hills", "hills", "sea"))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_river_crosses_every_column():
    assert river(seeded("hills"), 1000, 6, 0.9).any(axis=0).all()


def test_all_the_rain_reaches_the_outlet():
    across = abs(np.arange(9) - 4)
    bowl = np.hypot(across[:, None], across[None, :])
    downhill, _ = _downhill(seeded("rain"), bowl, bowl == 0)
    assert _drained_area(downhill).reshape(9, 9)[4, 4] == 81
