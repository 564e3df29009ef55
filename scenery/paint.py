"""Colour and light. The sun stands in the north-west, as it does for the aircraft's shadows."""

import numpy as np
from PIL import ImageColor

from scenery.grids import Grid, blurred, ramp, shifted

SHADE, SUNLIGHT = "#0e2430", "#e9e2ac"


def colour(name: str) -> Grid:
    return np.array(ImageColor.getrgb(name), np.float32)


def bands(values: Grid, *names: str) -> Grid:
    """Return a picture whose colours run through `names` as the values run from 0 to 1."""
    stops, colours = np.linspace(0, 1, len(names)), np.array([colour(name) for name in names])
    return np.stack([np.interp(values, stops, channel) for channel in colours.T], -1, dtype=np.float32)


def coat(picture: Grid, paint: str | Grid, cover: Grid | float) -> None:
    """Lay a colour, or another picture, over the picture. A `cover` of 1 hides what was there."""
    wet = colour(paint) if isinstance(paint, str) else paint
    picture += (wet - picture) * np.clip(np.asarray(cover, np.float32), 0, 1)[..., None]


def facing(height: Grid) -> Grid:
    """Return how far each slope faces the sun, from -1 to 1."""
    slope = (shifted(height, -1, 0) - shifted(height, 1, 0)) * 0.38
    slope += (shifted(height, 0, -1) - shifted(height, 0, 1)) * 0.33
    return np.asarray(slope / np.sqrt(1 + slope * slope), np.float32)


def light(picture: Grid, height: Grid, dark: float, bright: float, shade: str = SHADE) -> None:
    """Warm the slopes that face the sun, and cool those that face away."""
    sun = facing(height)
    coat(picture, shade, -sun * dark)
    coat(picture, SUNLIGHT, sun * bright)


def shadows(height: Grid, slope: float, reach: int) -> Grid:
    """Return 1 where higher ground within `reach` pixels hides a sun whose rays fall at this `slope`."""
    hidden = np.zeros_like(height)
    for step in range(2, reach, 2):
        hidden = np.maximum(hidden, shifted(height, step, step * 7 // 8) - height - step * slope)
    return blurred(ramp(hidden, 0, 3), 1.2)
