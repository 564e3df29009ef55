"""Line charts over a game's turns, laid out for templates/debrief/chart.html.

Positions across are percentages and positions down are pixels, so a chart fills any width while its text
keeps its size.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

DASHES = ("none", "9 5", "0.1 5.5", "13 5 0.1 5")
LINES_A_PANEL = len(DASHES)
HEIGHT = 200
LABEL_HEIGHT = 13
SHORT_LABEL = 4
MOST_TICKS = 6


@dataclass(frozen=True)
class Stroke:
    """The label and the dashes of one piece's line, which tell it from the others without colour."""

    label: str
    side: int
    number: int
    """The piece's index among the pieces of both sides, which chooses its dashes."""
    description: str = ""

    @property
    def dashes(self) -> str:
        return DASHES[self.number % len(DASHES)]


@dataclass(frozen=True)
class Series:
    stroke: Stroke
    values: Mapping[int, float]
    """The values by turn, in order of turn. There must be at least one."""


@dataclass(frozen=True)
class Line:
    stroke: Stroke
    path: str
    end: tuple[float, float]
    label_y: float


@dataclass(frozen=True)
class Panel:
    lines: Sequence[Line]
    behind: Sequence[str]
    """The SVG paths of the other panel's lines, which are drawn behind this panel's for comparison."""


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    series: Sequence[Series]
    low: float
    high: float
    guides: Mapping[float, str]
    """The values at which a horizontal line is drawn, each with its label."""
    format: Callable[[float], str] = "{:g}".format
    height = HEIGHT

    @property
    def turns(self) -> range:
        known = [turn for series in self.series for turn in series.values]
        return range(min(known), max(known) + 1)

    @property
    def has_long_labels(self) -> bool:
        """Whether the lines are labelled with names, which need a wider margin than numbers do."""
        return any(len(series.stroke.label) > SHORT_LABEL for series in self.series)

    @property
    def has_long_guides(self) -> bool:
        """Whether a guide has a label such as "2.5 km", which needs a wider margin on the left."""
        return any(len(label) > SHORT_LABEL for label in self.guides.values())

    @property
    def ticks(self) -> list[tuple[float, int]]:
        turns = self.turns
        steps = (base * 10**power for power in range(9) for base in (1, 2, 5))
        step = next(step for step in steps if len(turns) <= MOST_TICKS * step)
        return [(_across(turn, turns), turn) for turn in turns if turn % step == 0]

    @property
    def rules(self) -> list[tuple[float, str]]:
        return [(self._down(value), label) for value, label in self.guides.items()]

    @property
    def panels(self) -> list[Panel]:
        """Return one panel, or a panel for each side if there are more lines than patterns of dashes."""
        if len(self.series) <= LINES_A_PANEL:
            return [Panel(self._lines(self.series), ())]
        sides = [self._lines([s for s in self.series if s.stroke.side == side]) for side in (0, 1)]
        return [Panel(sides[side], [line.path for line in sides[1 - side]]) for side in (0, 1) if sides[side]]

    @property
    def table(self) -> list[tuple[int, list[str]]]:
        return [
            (turn, [self.format(s.values[turn]) if turn in s.values else "" for s in self.series])
            for turn in self.turns
        ]

    def _down(self, value: float) -> float:
        return round(HEIGHT * (self.high - value) / (self.high - self.low), 1)

    def _lines(self, shown: Sequence[Series]) -> list[Line]:
        turns = self.turns
        runs = [[(_across(t, turns), self._down(value)) for t, value in s.values.items()] for s in shown]
        labels = spread([run[-1][1] for run in runs])
        return [
            Line(series.stroke, "M" + " ".join(f"{x:g} {y:g}" for x, y in run), run[-1], label)
            for series, run, label in zip(shown, runs, labels, strict=True)
        ]


def _across(turn: int, turns: range) -> float:
    return round(100 * (turn - turns[0]) / max(len(turns) - 1, 1), 2)


def spread(heights: Sequence[float]) -> list[float]:
    """Return a y for each label, near its wanted height, so that none overlap or fall below the chart."""
    order, placed = sorted(range(len(heights)), key=heights.__getitem__), list(heights)
    highest = 0.0
    for rank, index in enumerate(order):
        lowest = HEIGHT - LABEL_HEIGHT * (len(order) - 1 - rank)
        placed[index] = round(min(max(heights[index], highest), lowest), 1)
        highest = placed[index] + LABEL_HEIGHT
    return placed
