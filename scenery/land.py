"""The surfaces of dry land."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from scenery.cover import build, fields, flood, plant, sow
from scenery.grids import SIZE, Grid, blurred, coordinates, noise, ramp, warped
from scenery.paint import SHADE, bands, coat, light, shadows
from scenery.relief import eroded, nearness, river


class Surface(NamedTuple):
    picture: Grid
    height: Grid
    """The height of each pixel, in pixels."""


def hills(random: Generator) -> Surface:
    """Jungle ridges, between valleys of paddies along two rivers."""
    main, lesser = river(random, 1080, 6, 0.85), river(random, 120, 8, 0.8)
    valley = nearness(main, 105) + 0.8 * nearness(lesser, 70) + 0.17 * noise(random, 380, 60)
    valley = np.maximum(valley, nearness(main + lesser, 20))
    rise = ramp(blurred(valley, 30), 0.9, 0.1) * np.exp(0.22 * noise(random, 500))
    share, streams = eroded(random, ramp(valley, 0.4, 0.5), rise + 0.1)
    height = 95 * blurred(share, 0.6)
    picture = bands(
        share + 0.04 * noise(random, 120, 20), "#587352", "#47684c", "#486a4f", "#597554", "#76855e"
    )
    flat, paddies = ramp(share, 0.05, 0.025) * ramp(valley, 0.12, 0.25), fields(random, 11, 18, 7)
    farmed = flat * blurred(paddies.each(noise(random, 150)) > -0.8, 0.6)
    coat(picture, "#5c7453", flat)
    sow(picture, random, paddies, farmed, "#507060", "#527453", "#627d53", "#738658", "#888e61")
    coat(picture, "#3f5a42", paddies.hedges * farmed * 0.7)
    coat(picture, "#96936f", paddies.lanes * flat * 0.5)
    coat(picture, "#2c4f40", ramp(streams, 0.25, 0.7) * 0.3 * (1 - flat))
    light(picture, height, 0.5, 0.17)
    coat(picture, SHADE, shadows(height, 0.6, 50) * 0.07)
    dry, groves = ramp(nearness(main + lesser, 13), 0.45, 0.25), noise(random, 90, 25)
    foot = ramp(share, 0.015, 0.04) * ramp(share, 0.14, 0.05) * ramp(groves, -0.2, 1)
    plant(picture, random, dry * (0.7 * foot + flat * ramp(groves, 1.1, 1.6)), "#3b5e43", 2.4)
    build(picture, random, flat * dry * ramp(noise(random, 130), 1.6, 2), "#8d7259", "#a39d84")
    flood(picture, random, main, 12, "#99966f", "#5c7a70", "#456870")
    flood(picture, random, lesser, 6, "#8b8e69", "#5c7a70", "#486a70")
    coat(picture, "#223c46", 0.19)
    return Surface(picture, height)


def mountains(random: Generator) -> Surface:
    """Bare ranges with a little snow, above wooded gorges."""
    rivers = river(random, 760, 6, 0.6) + river(random, 1500, 5, 0.55, southwards=True)
    floor = nearness(rivers, 16) * (1 + 0.25 * noise(random, 260, 60))
    share, streams = eroded(random, ramp(floor, 0.4, 0.5), np.exp(0.22 * noise(random, 520, 130)))
    height = 175 * share + 0.7 * share * noise(random, 36, 9)
    level = share + 0.035 * noise(random, 110, 14) - 0.16 * blurred(streams, 3)
    picture = bands(level, "#4b6549", "#415c49", "#5a6750", "#6f705f", "#787670", "#868788")
    coat(picture, "#aeb8bd", ramp(level + 0.2 * blurred(streams, 2), 0.8, 0.86) * 0.5)
    light(picture, height, 0.46, 0.17, "#14283c")
    coat(picture, "#14283c", shadows(height, 0.62, 90) * 0.2)
    coat(picture, "#62848a", ramp(streams, 0.62, 0.85) * 0.55)
    plant(picture, random, ramp(share, 0.06, 0.01) * ramp(noise(random, 70), 0.2, 1.2) * 0.7, "#38583f", 1.7)
    flood(picture, random, rivers, 5, "#8d9079", "#5d8084", "#4a707c")
    coat(picture, "#3b5162", 0.14)
    return Surface(picture, height)


def desert(random: Generator) -> Surface:
    """Worn rock and dry watercourses, between seas of dunes."""
    wadi = river(random, 900, 6, 0.7)
    basin = noise(random, 900, 90, 1.3) + 1.6 * nearness(wadi, 60)
    share, streams = eroded(random, ramp(basin, -0.1, 0.1), ramp(basin, 0.2, -1.3) + 0.08)
    ledges = share + 0.013 * np.sin(share * 44)
    x, y = coordinates()
    wave = (44 * x + 19 * y) / SIZE + 0.75 * noise(random, 420, 130) + 0.17 * noise(random, 85)
    crest = np.minimum(wave % 1 / 0.7, (1 - wave % 1) / 0.3) ** 1.5
    sand = ramp(basin, 0, 0.7) * ramp(nearness(wadi, 60), 0.6, 0.15)
    height = 62 * ledges + blurred(7 * crest * sand * ramp(noise(random, 150), -2, 1), 0.7)
    picture = bands(share**0.7 + 0.04 * noise(random, 300, 16), "#927a55", "#866b4c", "#785e46", "#8a7254")
    coat(picture, "#9c7f51", sand * 0.7)
    coat(picture, "#9c8a68", ramp(streams, 0.35, 0.75) * 0.6)
    braids = warped(nearness(wadi, 15), random, 7, 70)
    coat(picture, "#9f9070", ramp(braids, 0.3, 0.45) * 0.6)
    coat(picture, "#75694f", ramp(abs(braids - 0.75), 0.09, 0.02) * 0.45)
    light(picture, height, 0.6, 0.27, "#2a2428")
    coat(picture, "#2a2433", shadows(height, 0.55, 30) * 0.14)
    scrub = ramp(braids, 0.03, 0.25) * ramp(noise(random, 120), 0, 1.8) * 0.3 + ramp(streams, 0.5, 0.7) * 0.1
    plant(picture, random, scrub, "#596044", 1.6)
    coat(picture, "#353e44", 0.25)
    return Surface(picture, height)


def farmland(random: Generator, clear: Grid) -> Surface:
    """Hedged fields, woods and villages on rolling ground. Only grass grows where `clear` is 1."""
    height, land = 5 * noise(random, 520, 130), fields(random, 7, 37, 6)
    picture = bands(0.5 + 0.2 * noise(random, 120, 20), "#4f6c4c", "#607850")
    tilled = ramp(clear, 0.55, 0.45)
    woods = blurred(land.each(noise(random, 300, 70)) > 1.3, 1.5) * tilled
    villages = ramp(nearness(land.lanes, 22) + 0.22 * noise(random, 400), 1.5, 1.9) * tilled * (1 - woods)
    sow(picture, random, land, tilled, "#48664a", "#55724d", "#5f7a50", "#727f54", "#858559", "#766c50")
    picture *= 1 + 0.012 * noise(random, 60, 14)[..., None]
    hedges = land.hedges * tilled
    coat(picture, "#2e4a38", hedges * 0.75)
    coat(picture, "#a09c7d", blurred(land.lanes, 0.7) * tilled * 1.25)
    coat(picture, "#33523d", woods)
    copses = 4 * clear * (1 - clear) * ramp(noise(random, 90), 0.2, 1.2)
    plant(
        picture,
        random,
        woods * 0.9 + hedges * ramp(noise(random, 110), 0.5, 1.6) * 2 + copses,
        "#395a40",
        2.3,
    )
    build(picture, random, villages * ramp(land.lanes, 0.2, 0), "#8f6650", "#96806a", "#8e9290")
    light(picture, height, 0.75, 0.3)
    return Surface(picture, height - height.min())


def plains(random: Generator) -> Surface:
    """Farmland, with a slow river in its meadows."""
    line = river(random, 1330, 6, 0.95)
    picture, height = farmland(random, ramp(nearness(line, 24), 0.15, 0.7))
    flood(picture, random, line, 8, "#6e8059", "#517270", "#42656f")
    coat(picture, "#24404a", 0.15)
    return Surface(picture, height)
