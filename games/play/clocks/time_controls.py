"""The types of clock that a game can have, which say how long each side has.

To add a way of counting time, such as a delay:

1. Add a field with a default to `Live` or `Correspondence`, and write it in `__str__` and `form_value`.
2. Do its arithmetic in `bank_after_move`. If it needs the time spent or the other side's bank, do it in
   `clock.py`. `Clock.left` must stay the time until a side loses, and no move may shorten that time.
3. To show more at the table, send it from `clock_face` in live/updates.py to static/js/clocks.js.
4. Offer it in `form_field.py`, and in `schemas.py` and `clocks.py` of games/api. Describe it in
   docs/playing.md and docs/api.md.

Prefer a field to a third class. The two classes also say whether players are at the board together, so the
lobby, the reminders, `uptime.py` and the leagues all test for them, or for their tags.

Games store these tags and fields, so they are never renamed.
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

MINUTE, HOUR, DAY = 60, 3600, 86_400

MIN_BANK, MAX_BANK = 10, 6 * HOUR
MAX_INCREMENT = 10 * MINUTE
MAX_DAYS = 14


class Live(Struct, frozen=True, tag="live"):
    """A bank of seconds for the whole game, and an increment that is added whenever the move passes."""

    bank: Annotated[int, Meta(ge=MIN_BANK, le=MAX_BANK)]
    increment: Annotated[int, Meta(ge=0, le=MAX_INCREMENT)] = 0

    def __str__(self) -> str:
        minutes, seconds = divmod(self.bank, MINUTE)
        bank = f"{self.bank} s" if seconds else f"{minutes} min"
        return f"{bank} + {self.increment} s a move" if self.increment else f"{bank} a side"

    @property
    def form_value(self) -> str:
        return f"{self.bank}+{self.increment}"

    def bank_after_move(self, left: float) -> float:
        return left + self.increment

    def allowances(self, arranged: bool) -> tuple[int, int]:
        """Return the seconds of pause that a game has, and the seconds of holiday that each side has."""
        return 15 * MINUTE if arranged else 7 * DAY, 0


class Correspondence(Struct, frozen=True, tag="correspondence"):
    """A number of days for each move."""

    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)]

    def __str__(self) -> str:
        return f"{in_words(self.bank)} a move"

    @property
    def form_value(self) -> str:
        return f"{self.days}d"

    @property
    def bank(self) -> int:
        return self.days * DAY

    def bank_after_move(self, left: float) -> float:
        return self.bank

    def allowances(self, arranged: bool) -> tuple[int, int]:
        return (2 * DAY, 5 * DAY) if arranged else (30 * DAY, 21 * DAY)


TimeControl = Live | Correspondence


def load_control(data: object) -> TimeControl | None:
    """Read a time control that `rules.core.data.dump` wrote. None stands for an untimed game."""
    control: TimeControl | None = msgspec.convert(data, TimeControl | None)
    return control


def describe(control: TimeControl | None) -> str:
    return str(control or "Untimed")


def in_words(seconds: float) -> str:
    """Write a span in at most two units, rounded down so that nobody is told of time they do not have."""
    # A difference of two floats may fall a hair short of a whole minute, and must not lose that minute.
    rest = max(0, int(round(seconds, 3)))
    words: list[str] = []
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        count, rest = divmod(rest, size)
        if count or words:
            words.append(f"{count} {unit}{'s' * (count > 1)}" if count else "")
    return " ".join(filter(None, words[:2])) or "0 seconds"
