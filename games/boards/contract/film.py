"""What the 3D view, the scrubber's marks and the Tacview export need beside the frames.

A time counts turns from the start of the game, so the moves of turn 3 are flown from time 2 to time 3.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from games.boards.drawing.projection import Place
from rules.core.contract import Event

Weapon = Literal["guns", "heat", "radar"]


class Stage(Struct, frozen=True, kw_only=True):
    """The scale and the weather of a game's sky. Lengths are in metres."""

    cell: float
    """The distance between the centres of neighbouring hexes or squares."""
    step: float
    """One of the game's own steps of height, which is the distance between the ticks on a stalk."""
    seconds: float = 4
    """The length of a turn."""
    grid: Literal["hexes", "turned hexes", "squares"] = "hexes"
    """Hexes are laid out as `HexScale` does it. Squares have a side at 0 east, and a middle at 0 north."""
    surface: str = ""
    """The name of a tile in static/art/ground, if it is not the one that the plan shows."""
    sun: float | None = None
    """The bearing of the sun in degrees, if a rule depends on it."""
    clouds: Sequence[Place] = ()
    """The top of each cloud that fills a cell."""
    cloud_layer: float | None = None
    """The height of the middle of an unbroken layer of cloud."""
    haze: bool = False
    feet: bool = False
    """The game gives heights in feet."""
    estimates: str = "Banks and climbs are drawn at angles of our own."
    """A sentence that tells players which of the figures in view are ours, and not the rulebook's."""


class Happening(Struct, frozen=True, tag_field="do", tag=str.lower):
    """Something that a piece does. Its JSON has the class's name, in lower case, under the key "do"."""

    time: float
    piece: str


class Move(Happening, frozen=True):
    """The piece flies from the first of these places, through the others, and is at the last by `time`.

    If there is only one place, the piece flies there from wherever it was.
    """

    places: Sequence[Place]


class Launch(Happening, frozen=True):
    """The piece launches missiles. Its next `Fire` of this weapon says what became of them."""

    target: str
    weapon: Weapon
    name: str
    count: int = 1


class Fire(Happening, frozen=True):
    """The piece's guns or missiles attack."""

    target: str
    weapon: Weapon
    result: Literal["miss", "near miss", "hit"]
    text: str
    """The result in a word or two, such as "2 hits"."""


class Loss(Happening, frozen=True):
    """The piece leaves the game."""

    downed: bool
    """It was shot down, crippled or crashed, and did not simply fly away."""


class Remark(Happening, frozen=True):
    """A few words about the piece, such as "Bombs away"."""

    text: str
    lapse: bool = False
    """The pilot has lost awareness or control, which the scrubber marks."""


def counted_by(kind: type[Event], events: Sequence[Event], last: int) -> Iterator[tuple[int, Event]]:
    """Yield each event with a count, such as its turn, that rises at each event of a kind up to `last`."""
    count = last - sum(isinstance(event, kind) for event in events)
    for event in events:
        count += isinstance(event, kind)
        yield count, event
