"""A position as data, from which the map, the side view and the thumbnails are all drawn.

A place is in metres east, north and up. Angles are in degrees: a heading runs clockwise from north, from 0
up to 360; a pitch is positive when the nose is up; and a bank is positive when the right wing is down.
"""

from collections.abc import Callable, Sequence
from typing import Literal, cast

from django.utils.functional import SimpleLazyObject
from msgspec import Struct

from games.boards.drawing.hexmap import Point
from games.boards.drawing.projection import Place, Projection


class Tag(Struct, frozen=True):
    """The label beside a piece. Any part may be empty. Every viewer reads it, so it never says "you"."""

    name: str = ""
    """A plain name, such as "MiG lead"."""
    figures: str = ""
    """The second line, such as "2 steps above · speed 3". A crowded map leaves it out."""
    warning: str = ""
    """A word that is always shown, such as "unaware"."""
    note: str = ""
    """More about the aircraft, such as its energy, which is shown when the player points at it."""
    look: str = ""
    """A CSS class. Every field called `look` in this package is one."""
    height: str = ""
    """The height relative to the mover, such as "+2" or "±0". The mover's own tag has none."""
    bearing: str = ""
    """The range and aspect from the mover, which is shown when pointed at or when out of view."""
    notation: str = ""
    """The rulebook's own figures for the aircraft, such as "821 DD18 2.3"."""


class Piece(Struct, frozen=True, kw_only=True):
    """An aircraft, or a formation that flies as one."""

    id: str
    """The ID is unique in the game, and has only letters, digits and hyphens."""
    side: int
    name: str
    family: str
    """The name of the piece's art."""
    aircraft: str = ""
    """The aircraft's type, such as "F-4E Phantom"."""
    place: Place
    heading: float
    pitch: float = 0
    bank: float = 0
    tag: Tag
    flame: bool = False
    """The aircraft trails a flame, from its afterburner or from a fire."""
    looks: Sequence[str] = ()
    """CSS classes for its counter. Every game can use "active", "veiled", "banked" and "pitched".

    In a side view, "formation" draws three aircraft in place of one.
    """
    offset: Point | None = None
    """The counter's shift from its place, in map units. If None, counters that share a point form a ring."""


class Trail(Struct, frozen=True):
    """The places through which a piece has lately flown, from the earliest."""

    piece: str
    side: int
    places: Sequence[Place]
    look: str = ""
    offset: Point = (0, 0)
    """The shift of the line's end, in map units, so that it can reach a counter that has an offset."""
    ticks: Sequence[int] | None = None
    """The indices of the places at which a turn ended, if the trail also bends between them."""


class Wreck(Struct, frozen=True):
    """Where a piece was lost. The map marks it only if it has a label."""

    piece: str
    side: int
    place: Place
    label: str


class Shot(Struct, frozen=True):
    """An attack that is under way, or one that was resolved since its target last had the move."""

    firer: str
    side: int
    target: str
    weapon: Literal["guns", "heat", "radar"]
    origin: Place
    aim: Place
    result: Literal["", "miss", "hit"] = ""
    """The result is empty while the attack is under way."""
    label: str = ""
    """The attack's odds, die and result, such as "Guns 10% · rolled 7 · missed"."""


class Gauge(Struct, frozen=True):
    """A bar that shows `value` out of `most`, with a caption. It is drawn after a sheet's first line."""

    value: str
    most: str
    text: str


class Sheet(Struct, frozen=True):
    """An aircraft's entry in the table's second tab."""

    side: int
    name: str
    title: str
    condition: str = ""
    lines: Sequence[str] = ()
    gauge: Gauge | None = None


def when_read(make: Callable[[], Sequence[Sheet]]) -> Sequence[Sheet]:
    """Return sheets that are made only if someone reads them, since a move's update leaves them out."""
    return cast(Sequence[Sheet], SimpleLazyObject(make))


class Frame(Struct, frozen=True):
    """The position after one row of a game. It is the same for every viewer."""

    projection: Projection
    pieces: Sequence[Piece]
    """The pieces in play. Later ones are drawn on top."""
    trails: Sequence[Trail] = ()
    wrecks: Sequence[Wreck] = ()
    shots: Sequence[Shot] = ()
    sheets: Sequence[Sheet] = ()
    extras: Struct | None = None
    """Any further data that the game's own templates draw."""


class Thumbnail(Struct, frozen=True):
    """A position as a small picture, for lists of games and lessons. Sizes are in the map's units."""

    projection: Projection
    pieces: Sequence[Piece]
    surface: str
    margin: int = 170
    span: tuple[float, float] = (330, 206.25)
    """The picture's width and height at which counters have their usual size. They scale with the picture."""
    least_scale: float = 0


def looks(**applies: object) -> list[str]:
    """List the CSS classes whose conditions hold: `looks(active=True, veiled=False)` is `["active"]`."""
    return [name for name, holds in applies.items() if holds]
