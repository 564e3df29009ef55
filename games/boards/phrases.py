"""Turns of phrase that presenters share."""

import math

from games.boards.contract.reference import signed
from games.boards.drawing.hexmap import centre
from rules.core.hexes import Hex
from rules.core.modifiers import Modifiers


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}" + ("" if count == 1 else "es" if noun.endswith("x") else "s")


def percent(chance: float) -> str:
    """Only a certainty reads 0% or 100%."""
    whole = round(100 * chance)
    if whole == 0 and chance > 1e-9:
        return "<1%"
    if whole == 100 and chance < 1 - 1e-9:
        return ">99%"
    return f"{whole}%"


def itemised(modifiers: Modifiers, if_none: str = "no modifiers") -> str:
    return ", ".join(f"{signed(value)} {reason}" for value, reason in modifiers.items) or if_none


def contact(viewer: Hex, degrees: int, other: Hex, levels_above: int) -> str:
    """As a pilot heading this many degrees clockwise from east would call it."""
    (x, y), (other_x, other_y) = centre(viewer), centre(other)
    clock = round((math.degrees(math.atan2(other_y - y, other_x - x)) - degrees) / 30) % 12 or 12
    place = f"{clock} o’clock, {counted(viewer.distance(other), 'hex')}" if viewer != other else "same hex"
    height = f"{counted(abs(levels_above), 'level')} {'high' if levels_above > 0 else 'low'}"
    return f"{place}, {height if levels_above else 'level'}"
