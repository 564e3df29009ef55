"""What surrounds a frame on the table: the scenario's card, the ground, the decider and the overlays."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple

from msgspec import Struct

from games.boards.drawing.pictures import Tile
from rules.core.contract import ScenarioT


class Force(NamedTuple):
    """One side of a scenario: a `summary` for its tile, and `details` for its briefing."""

    name: str
    summary: str
    details: str = ""
    extras: Struct | None = None


class Card(Struct, Generic[ScenarioT], frozen=True):
    """A scenario in words and a picture, for its tile and its briefing."""

    scenario: ScenarioT
    title: str
    briefing: str
    picture: Tile
    forces: Sequence[Force]
    facts: Sequence[tuple[str, str]] = ()
    """Further entries of the briefing, each a heading and its text."""
    extras: Struct | None = None


class Label(NamedTuple):
    text: str
    look: str = ""


class Ground(Struct, frozen=True):
    """Whatever never changes during a game, in the map's units."""

    bounds: str
    """The whole map, as an SVG viewBox."""
    board: str
    """The edge of the board, as an SVG path."""
    surface: str = ""
    """The name of a tile in static/art/ground, and of the `ground-*` class that colours it."""
    names: Sequence[tuple[int, int, str]] = ()
    """The names that are written on the board, each after its x and y."""
    conditions: Sequence[Label] = ()
    """Short notices that lie over the map, such as the weather."""
    levels: Sequence[Label] = ()
    """The bands of the side profile, from the top. Without them, the page hides the profile."""
    level_word: str = ""
    """The word before each band's name, which a phone leaves out."""
    sheets_title: str = "Aircraft"
    extras: Struct | None = None


class Contact(NamedTuple):
    """An aircraft, and how a pilot would call it."""

    name: str
    side: int
    call: str


class Lookout(NamedTuple):
    """The position in words, as one aircraft sees it. `viewer` names it where several are listed."""

    place: str
    contacts: Sequence[Contact] = ()
    viewer: Contact | None = None


class Decider(Struct, frozen=True):
    """Who is deciding, for the head of the panel, and what they see, for those who cannot see the map."""

    name: str
    detail: str
    status: str
    lookouts: Sequence[Lookout]
    title: str = "Your move"
    look: str = ""
    status_look: str = ""
    extras: Struct | None = None


class Overlay(NamedTuple):
    """An area that a player can switch on for any piece. Its tone chooses its colour and its outline."""

    key: str
    label: str
    tone: Literal["own", "enemy", "weapon", "sensor"]
