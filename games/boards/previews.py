"""Preview templates that any game can give to `Choices.show`, and the data, or view, that each one draws."""

from typing import NamedTuple

from games.boards.drawing.projection import Place, Projection, is_westward

COMMIT = "table/previews/commit.html"
"""Labels the commit button. Its view is the label."""

AIM = "table/previews/aim.html"
"""Draws rings around targets. Its view is a tuple of `Aim`."""

AREAS = "table/previews/areas.html"
"""Draws hexes to click. Its view is a tuple of `Area`, and ground.html defines their shape as #hex."""

ATTACK = "table/previews/attack.html"
"""Shows an attack's odds. Its view is an `Attack`."""

NOTES = "table/previews/notes.html"
"""Shows remarks and warnings. Its view is a tuple of `Note`."""

PROFILE = "table/previews/profile.html"
"""Marks the planned height in the side profile. Its view is a `Height`."""


class Aim(NamedTuple):
    """A ring around a target. Points are "x y", and `pick` is what a click picks, as "GROUP_INDEX:WORD"."""

    pick: str
    origin: str
    target: str
    chosen: bool


class Area(NamedTuple):
    pick: str
    at: str
    name: str


class Attack(NamedTuple):
    title: str
    odds: tuple[tuple[str, str], ...]
    """Each pair is a figure, and what that figure is the chance of."""
    modifiers: str
    caveat: str = ""


class Note(NamedTuple):
    text: str
    tone: str = ""
    """The tone is "good", "warn", "danger" or empty."""


class Height(NamedTuple):
    """A planned move's mark in the side profile. `height` runs from 0 at the foot to 1 at the top."""

    x: str
    height: str
    westward: bool

    @classmethod
    def of(cls, projection: Projection, place: Place, heading: float) -> "Height":
        return cls(str(projection.point(place)[0]), projection.height(place), is_westward(heading))
