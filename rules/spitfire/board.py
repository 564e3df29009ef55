"""The map (2.1): its numbered hexes and its levels."""

import re
from typing import Annotated

from msgspec import Meta

from rules.core.hexes import Hex, hex_at, row_of

COLUMNS, ROWS = 60, 34
"""The size is our own, because the map is lost and the scenarios need at least 59 by 30."""
TOP_LEVEL = 20


Level = Annotated[int, Meta(ge=0, le=TOP_LEVEL)]
"""A level of altitude. Only an aircraft that has left the game is at level 0."""


def hex_name(place: Hex) -> str:
    return f"{place.q:02}{row_of(place):02}"


MAP = frozenset(hex_at(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1))


def parse_hex(name: str) -> Hex:
    if re.fullmatch("[0-9]{4}", name) and (place := hex_at(int(name[:2]), int(name[2:]))) in MAP:
        return place
    raise ValueError(f"{name[:20]!r} is not a hex of the map, which runs from 0101 to {COLUMNS}{ROWS}")
