"""Where everything stands: the map, the markers and the control cards."""

import re
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.hexes import Facing, Hex
from rules.mig_alley_ace.cards import Altitude, Card, Speed
from rules.mig_alley_ace.scenario import MOST_TURNS, Load, Number, Quality, Scenario

IMPULSES = 10

Tally = Annotated[int, Meta(ge=0, le=9999)]
Levels = Annotated[int, Meta(ge=-9, le=9)]
"""A change of altitude, which is positive for a climb."""
SideIndex = Annotated[int, Meta(ge=0, le=1)]
Turn = Annotated[int, Meta(ge=1, le=MOST_TURNS)]
Impulse = Annotated[int, Meta(ge=0, le=IMPULSES)]
"""An impulse of a turn. 0 is the start of the turn, before its first impulse."""


class Manoeuvre(StrEnum):
    STRAIGHT = "straight"
    LEFT = "left"
    RIGHT = "right"
    TIGHT_LEFT = "tight-left"
    TIGHT_RIGHT = "tight-right"
    ROLL_LEFT = "roll-left"
    ROLL_RIGHT = "roll-right"
    LOOP = "loop"


TIGHT_TURNS = frozenset({Manoeuvre.TIGHT_LEFT, Manoeuvre.TIGHT_RIGHT})
HARD = TIGHT_TURNS | {Manoeuvre.LOOP}


class Marker(Struct, frozen=True, array_like=True, gc=False):
    """A manoeuvre marker with its climb or dive markers. `ahead` and `levels` count what is still to fly."""

    manoeuvre: Manoeuvre
    ahead: Annotated[int, Meta(ge=0, le=10)]
    levels: Levels = 0


class Fate(StrEnum):
    DESTROYED = "destroyed"
    LEFT = "left"


class Plane(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    number: Number
    side: SideIndex
    card: Card
    pilot: Quality
    hex: Hex
    facing: Facing
    altitude: Altitude
    speed: Speed
    throttle: Speed
    """The speed last set, before any manoeuvre changed it."""
    ammunition: Tally
    load: Load | None = None
    marker: Marker | None = None
    damage: Tally = 0
    pilot_hits: Tally = 0
    structure_hits: Tally = 0
    engine_hits: Tally = 0
    burning: bool = False
    spinning: bool = False
    """True while the aircraft is out of control."""
    moved_at: Tally = 0
    """When the aircraft last moved. This and `entered_at` are times on the state's `clock`."""
    entered_at: Tally = 0
    climbed: Levels = 0
    """The levels gained in the aircraft's last move: 1, 0, or -1 for a dive."""
    breaking_off: bool = False
    bombed: bool = False
    spots: tuple[Number, ...] = ()
    looking_for: Number | None = None
    fate: Fate | None = None

    @property
    def name(self) -> str:
        return f"{self.card.short_name} {self.number}"

    @property
    def loaded(self) -> bool:
        return self.load is not None or self.damage > self.card.capacity

    @property
    def top_speed(self) -> int:
        return self.card.max_load if self.loaded else self.card.max_dive

    @property
    def in_control(self) -> bool:
        return not (self.fate or self.spinning)


class Phase(StrEnum):
    """The steps that can wait for a player."""

    SPEED = "speed"
    ATTACK = "attack"
    MARK = "mark"
    OVER = "over"


class State(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    scenario: Scenario
    planes: tuple[Plane, ...]
    turn: Turn
    impulse: Impulse
    phase: Phase
    queue: tuple[Number, ...]
    """The aircraft that have yet to act in this step, the deciding one first."""
    initiative: SideIndex
    passing: bool = False
    """True if the holder hands the initiative over when this impulse or phase ends."""
    renamed: bool = False
    """True if the deciding aircraft has already changed the enemy that it looks for, in this decision."""

    @property
    def clock(self) -> int:
        return clock_at(self.turn, self.impulse)

    @property
    def actor(self) -> Plane:
        return self.planes[self.queue[0] - 1]

    @property
    def flying(self) -> list[Plane]:
        return [plane for plane in self.planes if not plane.fate]

    def plane(self, number: int) -> Plane:
        return self.planes[number - 1]

    def with_plane(self, plane: Plane) -> "State":
        planes = list(self.planes)
        planes[plane.number - 1] = plane
        return replace(self, planes=tuple(planes))

    def enemies(self, plane: Plane) -> list[Plane]:
        return [other for other in self.planes if other.side != plane.side and not other.fate]


def clock_at(turn: int, impulse: int) -> int:
    """Count the impulses begun since the start of the game."""
    return (turn - 1) * IMPULSES + impulse


def order_time(order: str, word: str) -> tuple[int, int] | None:
    """Return the turn and impulse of a standing order such as "until 2.4", if it begins with this word."""
    found = re.fullmatch(rf"{word} ([0-9]{{1,2}})\.([0-9]{{1,2}})", order) if order else None
    return (int(found[1]), int(found[2])) if found else None
