"""The six-cornered board, and a fighter's place on it.

Rows run east to west. A hex is (q, t): `t` is its row, counted southwards from the long axis, and `q` grows
eastwards along the row. The six directions are those of `rules.core.hexes`, under other names.
"""

from typing import Annotated

from msgspec import Meta, Struct

from rules.core.hexes import Hex, hexsides_between

HEADINGS = ("NW", "NE", "E", "SE", "SW", "W")
LEFT, RIGHT = -1, 1
TOP_STEP = 2
MOST_ENERGY = 12
FAST = 7
"""The least energy of a fast fighter."""

Heading = Annotated[int, Meta(ge=0, le=5)]
AltitudeStep = Annotated[int, Meta(ge=0, le=TOP_STEP)]
Energy = Annotated[int, Meta(ge=1, le=MOST_ENERGY)]

BOARD = frozenset(Hex(q, t) for t in range(-8, 9) for q in range(-10, 11) if abs(q + t) <= 10)


class Pose(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    hex: Hex
    step: AltitudeStep
    heading: Heading
    energy: Energy

    @property
    def is_fast(self) -> bool:
        return self.energy >= FAST

    def meets(self, other: "Pose") -> bool:
        return self.step == other.step and self.hex == other.hex


def deflection(heading: int, other: int) -> int:
    """Return the angle between two headings, in degrees from 0 to 180."""
    return 60 * hexsides_between(heading, other)


def hexes_from_edge(place: Hex) -> int:
    """Count the hexes between a place and the edge. The outermost hexes give 0."""
    return min(8 - abs(place.t), 10 - abs(place.q), 10 - abs(place.q + place.t))
