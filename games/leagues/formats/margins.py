"""What a finished game counts for, whatever ended it.

A margin is the lead in victory points as a percentage of the game's scale, and stops at 100 either way. So
games that score differently can be added up. Giving up counts as -100, which playing on can never be below.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from rules.core.contract import Result, Scores
from rules.core.records import Ending

FULL = Decimal(100)
NONE = Decimal(0)


class How(StrEnum):
    """How a leg ended. The first six values are the reasons for which any game on the site can end."""

    RULES = "rules"
    RESIGN = "resign"
    TIME = "time"
    AGREED = "agreed"
    ABANDONED = "abandoned"
    RULING = "ruling"
    FORFEIT = "forfeit"
    AS_IT_STANDS = "as-it-stands"
    BY_HAND = "by-hand"


GIVEN_UP = frozenset({How.RESIGN, How.TIME, How.ABANDONED, How.FORFEIT})

EXPLAINED = {
    How.RULES: "A game played out counts its lead in victory points, up to 100% of the scenario's scale.",
    How.RESIGN: "Resigning loses by the full 100%, so playing on is never worse.",
    How.TIME: "Running out of time loses by the full 100%.",
    How.AGREED: "An agreed draw is level, whatever the score.",
    How.ABANDONED: "Whoever abandons a game loses by the full 100%. If both do, both lose.",
    How.RULING: "A ruling counts the score that the organiser gives; a win with no score counts in full.",
    How.FORFEIT: "A forfeit loses by the full 100%. If both forfeit, both lose.",
    How.AS_IT_STANDS: "A game stopped at the deadline goes to whoever leads, by that lead.",
    How.BY_HAND: "A game entered by hand counts the score entered; a win with no score counts in full.",
}
"""What each ending counts for, as the page of a season's rules states it."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of one leg, by its game's sides, 0 and 1. Values that make no sense raise ValueError.

    A `winner` of None is a draw, or a loss for both if the game was given up. `scale` is the lead in victory
    points that counts as a complete win. A cardboard game that was resigned is `RESIGN`, not `BY_HAND`.
    """

    how: How
    winner: int | None
    scores: Scores | None = None
    scale: float | None = None

    def __post_init__(self) -> None:
        if self.winner not in (0, 1, None):
            raise ValueError("The winner must be one of the two sides, or nobody.")
        if self.scores is None:
            return
        if not all(map(math.isfinite, self.scores)):
            raise ValueError("Victory points must be ordinary numbers.")
        if self.scale is None or not 0 < self.scale < math.inf:
            raise ValueError("A score needs a scale above zero: the lead that counts as a complete win.")

    @classmethod
    def from_ending(cls, ending: Ending, scale: float) -> "Outcome":
        return cls(How(ending.reason), ending.winner, ending.scores, scale)

    @classmethod
    def forfeited(cls, first: bool, second: bool) -> "Outcome":
        """Return the outcome of a forfeit. Each argument says whether that side forfeits."""
        if not (first or second):
            raise ValueError("A forfeit needs a side that forfeits.")
        return cls(How.FORFEIT, None if first and second else int(first))

    @classmethod
    def as_it_stands(cls, scores: Scores, scale: float) -> "Outcome":
        return cls(How.AS_IT_STANDS, Result.from_scores(scores).winner, scores, scale)

    @property
    def both_lose(self) -> bool:
        return self.winner is None and self.how in GIVEN_UP

    @property
    def margins(self) -> tuple[Decimal, Decimal]:
        """Each side's margin, to two decimal places."""
        if self.both_lose:
            return -FULL, -FULL
        lead = self._lead()
        return +lead, -lead

    def _lead(self) -> Decimal:
        if self.how is How.AGREED and self.winner is None:
            return NONE
        # A loss by agreement is a resignation under another name.
        if self.how in GIVEN_UP or self.how is How.AGREED or self.scores is None:
            return {0: FULL, 1: -FULL, None: NONE}[self.winner]
        first, second = (Decimal(str(score)) for score in self.scores)
        lead = round(max(-FULL, min(FULL, FULL * (first - second) / Decimal(str(self.scale)))), 2)
        if self.how is How.RULING:
            # The side ruled against keeps no lead that it had on the board.
            return {0: max(lead, NONE), 1: min(lead, NONE), None: NONE}[self.winner]
        return lead


def margin_text(margin: Decimal) -> str:
    """Return a margin as text, such as "+37.5%" or "0%", with a real minus sign if it is negative."""
    return f"{margin.normalize():+f}%".replace("-", "−") if margin else "0%"
