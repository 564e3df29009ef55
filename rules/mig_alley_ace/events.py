"""What happened, as data. `plane` and `target` are aircraft numbers."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.contract import Event
from rules.core.hexes import Facing, Hex
from rules.core.modifiers import Modifiers
from rules.mig_alley_ace.cards import Altitude, Speed
from rules.mig_alley_ace.scenario import Load, Number
from rules.mig_alley_ace.state import Impulse, Levels, Manoeuvre, Marker, SideIndex, Tally, Turn

Die = Annotated[int, Meta(ge=1, le=10)]
Dice2 = tuple[Die, Die]
Order = Annotated[str, Meta(max_length=100)]
"""The value of the standing order that made this happen between two decisions. Otherwise it is empty."""


class Critical(StrEnum):
    MINOR = "minor"
    PILOT = "pilot"
    STRUCTURE = "structure"
    ENGINE = "engine"
    FIRE = "fire"
    MAJOR = "major"


class Cause(StrEnum):
    PILOT_KILLED = "pilot killed"
    MAJOR_DAMAGE = "major damage"
    BREAK_UP = "break-up"
    FIRE = "fire"
    CRASH = "crash"


class InitiativeRolled(Event, frozen=True):
    dice: Dice2
    modifiers: tuple[Modifiers, Modifiers]
    winner: SideIndex | None


class InitiativePassed(Event, frozen=True, omit_defaults=True):
    side: SideIndex
    done: bool
    """False when the pass is announced, and True when the marker changes hands."""
    order: Order = ""


class ImpulseBegan(Event, frozen=True):
    turn: Turn
    impulse: Impulse


class SpeedSet(Event, frozen=True):
    plane: Number
    before: Speed
    speed: Speed
    break_off: bool


class BreakOffTried(Event, frozen=True):
    plane: Number
    dice: Dice2
    modifiers: Modifiers
    made: bool


class Marked(Event, frozen=True):
    plane: Number
    marker: Marker
    tailing: bool


class Moved(Event, frozen=True):
    """An aircraft has moved. The last four fields are as the move left them."""

    plane: Number
    origin: Hex
    climbed: Levels
    completed: Manoeuvre | None
    hex: Hex
    facing: Facing
    altitude: Altitude
    speed: Speed


class ControlChecked(Event, frozen=True):
    plane: Number
    cause: Literal["tight turn", "half loop", "stall"]
    die: Die
    modifiers: Modifiers
    safe: Die
    """The highest total that keeps control."""
    kept: bool


class RecoveryTried(Event, frozen=True):
    plane: Number
    die: Die
    safe: Die
    dice: Dice2 | None
    """The rolls for speed and facing, if the aircraft recovered."""
    facing: Facing
    altitude: Altitude
    speed: Speed


class FireChecked(Event, frozen=True):
    plane: Number
    die: Die
    modifiers: Modifiers
    outcome: Literal["out", "burns", "spreads"]


class SpotTried(Event, frozen=True):
    plane: Number
    target: Number
    dice: Dice2
    modifiers: Modifiers
    range: Tally
    spotted: bool


class Fired(Event, frozen=True):
    plane: Number
    target: Number
    tail_gun: bool
    origin: Hex
    target_hex: Hex
    dice: Dice2
    attack: Modifiers
    defence: Modifiers
    damage: Tally


class TurretsFired(Event, frozen=True):
    plane: Number
    target: Number
    origin: Hex
    target_hex: Hex
    die: Die
    damage_die: Die | None
    modifiers: Modifiers
    damage: Tally


class CriticalHit(Event, frozen=True):
    plane: Number
    die: Die
    result: Critical


class Destroyed(Event, frozen=True):
    plane: Number
    cause: Cause
    hex: Hex
    die: Die | None
    """The roll to eject. A dead pilot rolls none."""
    modifiers: Modifiers
    ejected: bool


class LeftMap(Event, frozen=True):
    plane: Number


class LoadDropped(Event, frozen=True, omit_defaults=True):
    plane: Number
    load: Load
    on_target: bool
    order: Order = ""


class Declared(Event, frozen=True, omit_defaults=True):
    """A choice that shows nothing on the map: to look for `target`, or to hold fire if `target` is None."""

    plane: Number
    target: Number | None = None
    order: Order = ""
