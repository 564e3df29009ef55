"""The debrief's chart of total energy, which adds each aircraft's height and speed together."""

from collections.abc import Callable, Iterable
from itertools import count
from math import floor
from typing import Any

from games.boards.drawing.charts import MOST_TICKS, Chart, Series
from games.boards.drawing.tracks import Track

PURPOSE = "A pilot can trade height for speed and back, so the higher line has more to spend on a fight."


def energy_chart(
    tracks: Iterable[Track[Any]], total: Callable[[float, float], float], rate: str, in_metres: bool = False
) -> Chart:
    """Chart the `total` of each track's readings "height" and "speed", in the turns that have both.

    `rate` tells players how the total is counted.
    """
    series = []
    for track in tracks:
        heights, speeds = track.readings["height"], track.readings["speed"]
        totals = {turn: total(heights[turn], speed) for turn, speed in speeds.items() if turn in heights}
        series.append(Series(track.stroke, totals))
    values = [value for each in series for value in each.values.values()]
    guides = _round_numbers(min(values), max(values), least_gap=100 if in_metres else 1)
    return Chart(
        "Total energy",
        f"{PURPOSE} {rate}",
        series,
        low=guides[0],
        high=guides[-1],
        guides={each: f"{each / 1000:g} km" if in_metres else str(each) for each in guides},
        format=("{:,.0f} m" if in_metres else "{:g}").format,
    )


def _round_numbers(low: float, high: float, least_gap: int) -> range:
    """Return a few evenly spaced round numbers that reach from `low` or less to more than `high`."""
    gaps = (least_gap * base * 10**power for power in count() for base in (1, 2, 5))
    gap = next(gap for gap in gaps if high - low < (MOST_TICKS - 1) * gap)
    return range(gap * floor(low / gap), gap * (floor(high / gap) + 2), gap)
