"""Altitudes, headings and speed points."""

import re
from enum import IntEnum
from typing import Annotated, NewType

from msgspec import Meta

Altitude = NewType("Altitude", int)
"""An altitude is four times the level, plus the step (1 to 4)."""

Heading = NewType("Heading", int)
"""Headings run clockwise from 0 to 5. Heading h points at 30 + 60h degrees, so 1 is east."""

SpeedPoints = NewType("SpeedPoints", float)
"""A box of the speed track. It is always a multiple of a half, so floats hold it exactly."""

TOP_LEVEL = 11
TRACK_BOTTOM = SpeedPoints(1.0)
TRACK_TOP = SpeedPoints(40.5)

ValidAltitude = Annotated[Altitude, Meta(ge=1, le=48)]
ValidHeading = Annotated[Heading, Meta(ge=0, le=5)]
ValidPoints = Annotated[SpeedPoints, Meta(ge=1, le=40.5, multiple_of=0.5)]


class Hand(IntEnum):
    """The way a jet banks or turns. The value is the change of heading."""

    LEFT = -1
    NEITHER = 0
    RIGHT = 1


def level_of(altitude: Altitude) -> int:
    return (altitude - 1) // 4


def altitude_at(level: int, step: int) -> Altitude:
    return Altitude(4 * level + step)


def format_altitude(altitude: Altitude) -> str:
    return f"{level_of(altitude)}.{(altitude - 1) % 4 + 1}"


def parse_altitude(text: str) -> Altitude:
    match = re.fullmatch(r"(1[01]|[0-9])\.([1-4])", text)
    if not match:
        raise ValueError(f"{text!r} is not an altitude: write level.step, from 0.1 to 11.4")
    return altitude_at(int(match[1]), int(match[2]))


def turned(heading: Heading, sixths: int) -> Heading:
    return Heading((heading + sixths) % 6)


def airspeed_at(points: float) -> int:
    """Return the hexes flown in a turn, which follow from the zone of the speed track."""
    return 2 if points < 9 else 3 if points < 21 else 4


def starting_points(max_speed: int) -> SpeedPoints:
    """Return the box of the track that is printed with this maximum speed."""
    return SpeedPoints(float({7: 12, 8: 14, 9: 16}.get(max_speed, max_speed + 8)))
