"""The geometry of flat-topped hexes, in axial coordinates."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Coordinate = Annotated[int, Meta(ge=-999, le=999)]
Offset = tuple[int, int]
"""A difference in `q` and `t`."""
Facing = Annotated[int, Meta(ge=0, le=5)]
"""One of the six directions, counted clockwise from north."""
Compass = Literal["N", "NE", "SE", "S", "SW", "NW"]

COMPASS: tuple[Compass, ...] = get_args(Compass)
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
# For each number of hexsides clockwise, the matrix that turns an offset.
_TURNS = ((1, 0, 0, 1), (0, -1, 1, 1), (-1, -1, 1, 0), (-1, 0, 0, -1), (0, 1, -1, -1), (1, 1, -1, 0))


class Hex(Struct, frozen=True, order=True, array_like=True, gc=False):
    """One hex. `q` grows to the south-east and `t` to the south."""

    q: Coordinate
    t: Coordinate

    def toward(self, direction: int, hexes: int = 1) -> "Hex":
        """Return the hex that lies this far in a direction. Directions run clockwise from north, and wrap."""
        dq, dt = DIRECTIONS[direction % 6]
        return Hex(self.q + dq * hexes, self.t + dt * hexes)

    def distance(self, other: "Hex") -> int:
        dq, dt = other.q - self.q, other.t - self.t
        return (abs(dq) + abs(dt) + abs(dq + dt)) // 2

    def shares_hexrow(self, other: "Hex") -> bool:
        dq, dt = other.q - self.q, other.t - self.t
        return dq == 0 or dt == 0 or dq + dt == 0


def hex_at(column: int, row: int, odd_lower: bool = False) -> Hex:
    """Return the hex in a column and row of a map. Even columns sit half a hex lower, unless `odd_lower`."""
    return Hex(column, row - (column + 1 - odd_lower) // 2)


def row_of(place: Hex, odd_lower: bool = False) -> int:
    """Return the row that `hex_at` would take for a hex. The column is `q`."""
    return place.t + (place.q + 1 - odd_lower) // 2


def length(dq: int, dt: int) -> int:
    """Return how many hexes an offset spans."""
    return (abs(dq) + abs(dt) + abs(dq + dt)) // 2


def hexsides_between(one: int, other: int) -> int:
    """Return the angle between two directions in steps of 60°, from 0 to 3."""
    return (0, 1, 2, 3, 2, 1)[(one - other) % 6]


def turned(dq: int, dt: int, hexsides: int) -> Offset:
    """Turn an offset clockwise."""
    a, b, c, d = _TURNS[hexsides % 6]
    return a * dq + b * dt, c * dq + d * dt


def seen_from(origin: Hex, facing: int, place: Hex) -> Offset:
    """Return where a hex would lie if the viewer stood at 0, 0 and faced north."""
    # This is `turned`, written out because every search calls it in its innermost loop.
    dq, dt = place.q - origin.q, place.t - origin.t
    a, b, c, d = _TURNS[-facing % 6]
    return a * dq + b * dt, c * dq + d * dt


def in_row(origin: Hex, direction: int, place: Hex) -> bool:
    """Say whether another hex lies straight along a direction."""
    q, t = seen_from(origin, direction, place)
    return q == 0 and t < 0


def in_wedge(origin: Hex, direction: int, place: Hex) -> bool:
    """Say whether another hex is in the 60° from a direction to the next clockwise, edges included."""
    q, t = seen_from(origin, direction, place)
    return q >= 0 and q + t <= 0 and t < 0


def in_arc(origin: Hex, facing: int, place: Hex) -> bool:
    """Say whether another hex is in the 120° around a direction, edges included."""
    q, t = seen_from(origin, facing, place)
    return t <= 0 and q + t <= 0 and (q, t) != (0, 0)
