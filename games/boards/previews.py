"""Views that any game can give to `Choices.show`, each with its template."""

from typing import NamedTuple

from games.boards.drawing.projection import Place, Projection, is_westward

COMMIT = "table/previews/commit.html"
"""This template's view is the words for the commit button."""

AIM = "table/previews/aim.html"
"""This template's view is a tuple of `Aim`."""

AREAS = "table/previews/areas.html"
"""This template's view is a tuple of `Area`. ground.html defines their shape, as #hex."""

ATTACK = "table/previews/attack.html"
"""This template's view is an `Attack`."""

NOTES = "table/previews/notes.html"
"""This template's view is a tuple of `Note`."""

PROFILE = "table/previews/profile.html"
"""This template's view is a `Height`."""


class Aim(NamedTuple):
    """A ring around a target. Points are "x y", and `pick` is the value of the attribute data-pick."""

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
    """The planned mark in the side profile. `height` runs from 0 at its foot to 1 at its top."""

    x: str
    height: str
    westward: bool

    @classmethod
    def of(cls, projection: Projection, place: Place, heading: float) -> "Height":
        return cls(str(projection.point(place)[0]), projection.height(place), is_westward(heading))
