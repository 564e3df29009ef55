"""What a presenter tells of a whole game. The debrief page leaves out any part that is empty."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from games.boards.drawing.charts import Chart, Stroke
from games.boards.phrases import percent

EXACT_TRIALS = 500
"""The most rolls for which `rarity` is exact. That takes quadratic time, so more use the normal curve."""
NOTABLE = 0.1
"""Results that fair dice give more often than this are not called lucky or unlucky."""


@dataclass(frozen=True)
class ScoreSheet:
    lines: Sequence[tuple[float, str]]
    """Each award of points, with its reason."""
    total: float
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Picture:
    """A drawing of the whole fight. Its SVG template needs no other file or CSS, so that it can be saved."""

    template: str
    drawing: Mapping[str, object]
    height: int
    description: str
    key: str
    """One line that says what the marks mean."""
    width = 1000


@dataclass(frozen=True)
class Chance:
    outcome: str
    probability: float
    came_up: bool = False

    @property
    def percent(self) -> str:
        return percent(self.probability, decimals=1)


@dataclass(frozen=True)
class Shot:
    seq: int
    turn: int
    side: int
    firer: str
    weapon: str
    target: str
    outcome: str
    net: str = ""
    modifiers: str = ""
    odds: Sequence[Chance] = ()
    dice: Sequence[tuple[int, int]] = ()
    """For each die, its number of sides and the face that it showed."""
    note: str = ""
    hit: bool = False


@dataclass(frozen=True)
class Rolls:
    """One side's rolls of one kind: for each, its chance of success and whether it succeeded."""

    name: str
    trials: Sequence[tuple[float, bool]]

    @property
    def expected(self) -> float:
        return sum(chance for chance, _ in self.trials)

    @property
    def actual(self) -> int:
        return sum(succeeded for _, succeeded in self.trials)

    @property
    def difference(self) -> str:
        gap = round(self.actual - self.expected, 1)
        return f"{gap:+.1f}".replace("-", "−") if gap else "±0"

    @property
    def rarity(self) -> float:
        """The chance that fair dice stray this far or further from the expected successes, the same way."""
        if len(self.trials) > EXACT_TRIALS:
            spread = sqrt(sum(chance * (1 - chance) for chance, _ in self.trials))
            return NormalDist(sigma=max(spread, 0.01)).cdf(0.5 - abs(self.actual - self.expected))
        counts = [1.0]
        for chance, _ in self.trials:
            if chance == 1:
                counts.insert(0, 0)
            else:
                pairs = zip([*counts, 0], [0, *counts], strict=True)
                counts = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
        return sum(counts[self.actual :] if self.actual > self.expected else counts[: self.actual + 1])


@dataclass(frozen=True)
class Luck:
    kinds: Sequence[Rolls]

    @property
    def summary(self) -> str:
        if not any(rolls.trials for rolls in self.kinds):
            return "Nothing rolled."
        remarks = [_remark(rolls, rarity) for rolls in self.kinds if (rarity := rolls.rarity) < NOTABLE]
        return " ".join(remarks) or "Nothing here is unusual for fair dice."


def _remark(rolls: Rolls, rarity: float) -> str:
    how, well = ("more", "well") if rolls.actual > rolls.expected else ("fewer", "badly")
    often = "less than 1 time in 1,000" if rarity < 0.001 else f"about 1 time in {round(1 / rarity)}"
    return f"{rolls.name}: {how} than expected. At the same odds, fair dice do this {well} {often}."


@dataclass(frozen=True)
class Debrief:
    """A whole game explained. `sheets` and `luck` have one item for each side."""

    story: Sequence[str]
    """How the rules decided the game, or are deciding it. The site adds other endings, such as resigning."""
    sheets: Sequence[ScoreSheet]
    picture: Picture | None = None
    legend: Sequence[Stroke] = ()
    """How each piece is drawn, in the picture and the charts alike."""
    charts: Sequence[Chart] = ()
    shots: Sequence[Shot] | None = None
    """Every shot. This is None in a game that has no shooting, and empty if nobody fired."""
    luck: Sequence[Luck] = ()
