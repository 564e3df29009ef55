"""A position as data, from which the map, the side profile and the thumbnails are all drawn.

A place is in metres east, north and up. Angles are in degrees: a heading runs clockwise from north, from 0
up to 360; a pitch is positive when the nose is up; and a bank is positive when the right wing is down.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.boards.drawing.hexmap import Point
from games.boards.drawing.projection import Place, Projection


class Tag(Struct, frozen=True):
    """The label beside a piece, in the order in which it reads. Any part may be empty."""

    name: str = ""
    figures: str = ""
    warning: str = ""
    note: str = ""
    look: str = ""
    """A CSS class, as is every `look` in the contract."""


class Piece(Struct, frozen=True, kw_only=True):
    """An aircraft, or a formation that flies as one."""

    id: str
    """The ID is unique in the game, and has only letters, digits and hyphens."""
    side: int
    name: str
    family: str
    """The ID of its silhouette in the presenter's `sprite`."""
    place: Place
    heading: float
    pitch: float = 0
    bank: float = 0
    tag: Tag
    flame: bool = False
    """The aircraft trails a flame, from its afterburner or from a fire."""
    looks: Sequence[str] = ()
    """CSS classes for its counter. Every game can use "active", "veiled", "banked" and "pitched"."""
    offset: Point | None = None
    """How far from its place the counter is drawn. By default, counters that share a point form a ring."""


class Trail(Struct, frozen=True):
    """The places through which a piece has lately flown, from the earliest."""

    piece: str
    side: int
    places: Sequence[Place]
    look: str = ""
    offset: Point = (0, 0)
    """How far from its last place the line ends, so that it can reach a counter that has an offset."""


class Wreck(Struct, frozen=True):
    """Where a piece was lost. The map marks it only if it has a label."""

    piece: str
    side: int
    place: Place
    label: str


class Shot(Struct, frozen=True):
    """An attack that is under way: guns that bear on their target, or a missile in flight."""

    firer: str
    side: int
    target: str
    weapon: Literal["guns", "heat", "radar"]
    origin: Place
    aim: Place


class Gauge(Struct, frozen=True):
    """A bar with its caption, which follows the first line of a sheet."""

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
    """Whatever the game's own template blocks draw."""


class Thumbnail(Struct, frozen=True):
    """A position as a small picture, for lists of games and lessons. Sizes are in the map's units."""

    projection: Projection
    pieces: Sequence[Piece]
    surface: str
    margin: int = 170
    span: tuple[float, float] = (330, 206.25)
    """The width and depth that suit counters of their usual size. They grow and shrink with the picture."""
    least_scale: float = 0


def looks(**applies: object) -> list[str]:
    """List the CSS classes whose conditions hold: `looks(active=True, veiled=False)` is `["active"]`."""
    return [name for name, holds in applies.items() if holds]
