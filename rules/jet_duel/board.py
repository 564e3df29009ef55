"""The 59 by 35 hex map. Even columns sit half a hex lower."""

import re
from string import ascii_uppercase

from rules.core.hexes import Hex, hex_at, row_of

COLUMNS = 59
ROWS = 35


def _within(margin: int) -> frozenset[Hex]:
    columns, rows = range(1 + margin, COLUMNS + 1 - margin), range(1 + margin, ROWS + 1 - margin)
    return frozenset(hex_at(column, row) for column in columns for row in rows)


BOARD = _within(0)

INSIDE_THE_EDGE = _within(1)
"""The hexes where other pilots must stay when any jet flies by the solitaire rules."""

WITHOUT_CORNERS = BOARD - {hex_at(1, 1), hex_at(COLUMNS, 1)}
"""The hexes where the solitaire pilots stay. The two that are left out have only two neighbours."""

OPEN_SKY = _within(6)
"""The hexes from which no move, nor the hexes ahead of its end, can touch an edge."""


def column_name(column: int) -> str:
    return ascii_uppercase[(column - 1) % 26] * ((column + 25) // 26)


def format_hex(place: Hex) -> str:
    return f"{column_name(place.q)}{row_of(place)}"


def parse_hex(name: str) -> Hex:
    match = re.fullmatch(r"(([A-Z])\2{0,2})([0-9]{1,2})", name.strip().upper())
    if match:
        column = ascii_uppercase.index(match[2]) + 1 + 26 * (len(match[1]) - 1)
        place = hex_at(column, int(match[3]))
        if place in BOARD:
            return place
    raise ValueError(f"{name!r} is not a hex: columns run A to GGG and rows 1 to {ROWS}")
