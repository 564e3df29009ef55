"""What happened, as data for the log, the animation and the debrief."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.contract import Event
from rules.core.hexes import Hex
from rules.core.modifiers import Modifiers
from rules.fighter_duel_lite.board import Pose
from rules.fighter_duel_lite.scenario import Face
from rules.fighter_duel_lite.state import Ending, Points, Round, Side


class Departure(StrEnum):
    CHOICE = "choice"
    EDGE = "edge"
    FRIEND = "friend"
    """The fighter ended its move in a friend's hex and step."""
    ENEMY = "enemy"
    """The fighter ended its move in an enemy's hex and step, more than 60 degrees off his heading."""


class Ban(StrEnum):
    """Why a pilot on an enemy's tail may not engage."""

    JUST_ATTACKED = "just attacked"
    OUTCLASSED = "outclassed"


class Deployed(Event, frozen=True):
    side: Side
    face: Face | None
    """The deployment die, or None where the scenario places each fighter."""
    rolled: bool


class FirstChosen(Event, frozen=True):
    side: Side
    face: Face | None


class RoundBegan(Event, frozen=True):
    round: Round


class Flew(Event, frozen=True):
    fighter: str
    start: Pose
    via: Annotated[tuple[Hex, ...], Meta(min_length=2, max_length=3)]
    """Every hex that the fighter entered."""
    end: Pose
    energy: Modifiers


class Left(Event, frozen=True):
    fighter: str
    cause: Departure
    points: Points


class Damaged(Event, frozen=True):
    fighter: str
    target: str
    deflection: Literal[0, 60]
    points: Points


class Engaged(Event, frozen=True):
    firers: Annotated[tuple[str, ...], Meta(min_length=1, max_length=3)]
    target: str


class HeldFire(Struct, frozen=True):
    fighter: str
    target: str
    ban: Ban


class Confirmed(Event, frozen=True):
    """A flight's activations are over. Any engagements follow."""

    side: Side
    held: tuple[HeldFire, ...] = ()


class Ended(Event, frozen=True):
    ending: Ending
    side: Side
    """The side whose flight moved last."""
