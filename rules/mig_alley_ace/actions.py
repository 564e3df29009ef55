"""What a side can choose, and its notation: `1 speed 8`, `1 climb 2 loop`, `1 fire 3`, `pass`."""

import re

from msgspec import Struct

from rules.core.contract import UnreadableAction
from rules.mig_alley_ace.state import Manoeuvre


class SetSpeed(Struct, frozen=True):
    plane: int
    speed: int
    break_off: bool = False


class Mark(Struct, frozen=True):
    plane: int
    manoeuvre: Manoeuvre
    levels: int = 0


class Fire(Struct, frozen=True):
    plane: int
    target: int


class Hold(Struct, frozen=True):
    plane: int


class Jettison(Struct, frozen=True):
    plane: int


class Look(Struct, frozen=True):
    """Name the enemy that an aircraft tries to spot first."""

    plane: int
    target: int


class Pass(Struct, frozen=True):
    """Hand over the initiative when this impulse or phase ends."""


Action = SetSpeed | Mark | Fire | Hold | Jettison | Look | Pass


_NUMBER = re.compile("[1-9][0-9]?")
_MANOEUVRES = frozenset(Manoeuvre)


def format_levels(levels: int) -> str:
    return f"{'climb' if levels > 0 else 'dive'} {abs(levels)}" if levels else "level"


def format_action(action: Action) -> str:
    match action:
        case SetSpeed(plane, speed, break_off):
            return f"{plane} speed {speed}{' break' if break_off else ''}"
        case Mark(plane, manoeuvre, levels):
            return f"{plane} {format_levels(levels)} {manoeuvre}"
        case Fire(plane, target):
            return f"{plane} fire {target}"
        case Hold(plane):
            return f"{plane} hold"
        case Jettison(plane):
            return f"{plane} jettison"
        case Look(plane, target):
            return f"{plane} look {target}"
        case Pass():
            return "pass"


def parse_action(text: str) -> Action:
    match [int(word) if _NUMBER.fullmatch(word) else word for word in text.lower().split()]:
        case [int(plane), "speed", int(speed), *rest] if rest in ([], ["break"]):
            return SetSpeed(plane, speed, bool(rest))
        case [int(plane), "level", str(word)] if word in _MANOEUVRES:
            return Mark(plane, Manoeuvre(word))
        case [int(plane), "climb" | "dive" as way, int(levels), str(word)] if word in _MANOEUVRES:
            return Mark(plane, Manoeuvre(word), levels if way == "climb" else -levels)
        case [int(plane), "fire", int(target)]:
            return Fire(plane, target)
        case [int(plane), "hold"]:
            return Hold(plane)
        case [int(plane), "jettison"]:
            return Jettison(plane)
        case [int(plane), "look", int(target)]:
            return Look(plane, target)
        case ["pass"]:
            return Pass()
    raise UnreadableAction(
        f"{text[:40]!r} is not an action. Try one like '1 speed 7', '1 dive 1 left' or '1 fire 3'."
    )
