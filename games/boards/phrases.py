"""Numbers and positions in a player's words, written the same way in every game."""

import re
from functools import lru_cache

from games.boards.drawing.hexmap import centre, clock_position
from rules.core.hexes import Hex
from rules.core.modifiers import Modifiers


def counted(count: float, noun: str) -> str:
    """Write a number with its noun, as in "1 hit" or "2 hexes"."""
    return f"{count:g} {noun}" + ("" if count == 1 else "es" if noun.endswith("x") else "s")


def signed(number: float, zero: str = "0") -> str:
    return f"{number:+g}".replace("-", "−") if number else zero


@lru_cache(maxsize=512)
def halves(number: float) -> str:
    """Write a number with any half as a fraction, as in "16½" or "½"."""
    text = f"{number:g}".replace("-", "−")
    return re.sub(r"(?:(?<!\d)0)?\.5$", "½", text)


@lru_cache(maxsize=1024)
def percent(chance: float, decimals: int = 0) -> str:
    """Write a chance from 0 to 1 as a percentage. Only a certainty reads 0% or 100%."""
    rounded, least = round(100 * chance, decimals), 10**-decimals
    if rounded == 0 and chance > 1e-9:
        return f"<{least:g}%"
    if rounded == 100 and chance < 1 - 1e-9:
        return f">{100 - least:g}%"
    return f"{abs(rounded):g}%"


def itemised(modifiers: Modifiers, if_none: str = "no modifiers") -> str:
    """List modifiers with their reasons, as in "+1 same hex, +1 veteran firer"."""
    return ", ".join(f"{signed(value)} {reason}" for value, reason in modifiers.items) or if_none


def relative_height(above: int, unit: str) -> str:
    """Say how far one aircraft is above another, as in "2 levels below", where the unit is "level"."""
    return f"{counted(abs(above), unit)} {'above' if above > 0 else 'below'}" if above else "same height"


def contact(viewer: Hex, degrees: int, other: Hex, levels_above: int) -> str:
    """Return another aircraft's clock position, range and height, as in "2 o'clock, 3 hexes, level".

    The viewer's heading is `degrees` clockwise from east.
    """
    clock = clock_position(centre(viewer), degrees, centre(other))
    place = f"{clock} o’clock, {counted(viewer.distance(other), 'hex')}" if viewer != other else "same hex"
    height = f"{counted(abs(levels_above), 'level')} {'high' if levels_above > 0 else 'low'}"
    return f"{place}, {height if levels_above else 'level'}"
