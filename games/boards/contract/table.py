"""The table's data apart from the frame: the scenario's card, the ground, who is deciding, and overlays."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple

from msgspec import Struct

from games.boards.drawing.pictures import Tile
from rules.core.contract import ScenarioT


class Force(NamedTuple):
    """One side of a scenario. The scenario's tile shows the `summary`, and its briefing the `details`."""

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
    """The part of the map that never changes during a game. Coordinates are in the map's units."""

    bounds: str
    """The whole map, as an SVG viewBox."""
    board: str
    """The edge of the board, as an SVG path."""
    surface: str = ""
    """The name of a tile in static/art/ground, and of the `ground-*` class in site.css that shows it."""
    names: Sequence[tuple[int, int, str]] = ()
    """The names that are written on the board, each as its x, its y and its text."""
    conditions: Sequence[Label] = ()
    """Short notices that lie over the map, such as the weather."""
    step: str = ""
    """What one line of the side view stands for, such as "one step = 250 m". Empty hides that view."""
    sheets_title: str = "Aircraft"
    extras: Struct | None = None


class Contact(NamedTuple):
    """An aircraft, with its position in words as a pilot would report it in `call`."""

    name: str
    side: int
    call: str


class Lookout(NamedTuple):
    """The position in words, as one aircraft sees it. If there are several, `viewer` names the aircraft."""

    place: str
    contacts: Sequence[Contact] = ()
    viewer: Contact | None = None


class Decider(Struct, frozen=True):
    """The head of the panel: who is deciding, and the position in words for those who cannot see the map."""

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


class Stakes(NamedTuple):
    """What the table's header says of winning. Each pair has Blue's entry first."""

    names: tuple[str, str]
    """A name of at most 12 letters for each side, such as "Phantoms"."""
    goals: tuple[str, str]
    """How each side wins, in at most 48 letters that follow "To win:"."""
    head_start: str = ""
    """The reason why a side starts with points (at most 32 letters), as in "head start (rookie pilot)"."""


class Mark(NamedTuple):
    """An entry of the key to the table, which shows a `sample` as text, or a swatch of the class `look`."""

    sample: str
    meaning: str
    look: str = ""
