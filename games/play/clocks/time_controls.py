"""How long each side has."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

MINUTE, HOUR, DAY = 60, 3600, 86_400

MIN_BANK, MAX_BANK = 10, 6 * HOUR
MAX_INCREMENT = 10 * MINUTE
MAX_DAYS = 14


class Live(Struct, frozen=True, tag="live"):
    """In seconds. The increment is added whenever the move passes to the other side."""

    bank: Annotated[int, Meta(ge=MIN_BANK, le=MAX_BANK)]
    increment: Annotated[int, Meta(ge=0, le=MAX_INCREMENT)] = 0


class Correspondence(Struct, frozen=True, tag="correspondence"):
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)]
    """For each move."""


TimeControl = Live | Correspondence


def load_control(data: object) -> TimeControl | None:
    """The inverse of `rules.core.data.dump`. None is an untimed game."""
    control: TimeControl | None = msgspec.convert(data, TimeControl | None)
    return control


def bank_of(control: TimeControl) -> int:
    """The seconds that each side starts with."""
    return control.bank if isinstance(control, Live) else control.days * DAY


def describe(control: TimeControl | None) -> str:
    if control is None:
        return "Untimed"
    if isinstance(control, Correspondence):
        return f"{in_words(control.days * DAY)} a move"
    minutes, seconds = divmod(control.bank, MINUTE)
    bank = f"{control.bank} s" if seconds else f"{minutes} min"
    return f"{bank} + {control.increment} s a move" if control.increment else f"{bank} a side"


def in_words(seconds: float) -> str:
    """To two units at most, rounded down: nobody is told of time that they do not have."""
    rest = max(0, int(seconds))
    words: list[str] = []
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        count, rest = divmod(rest, size)
        if count or words:
            words.append(f"{count} {unit}{'s' * (count > 1)}" if count else "")
    return " ".join(filter(None, words[:2])) or "0 seconds"
