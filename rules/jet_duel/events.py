"""What happened, as data for the log, the animation and the debrief."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.contract import Event
from rules.core.hexes import Hex
from rules.core.modifiers import Modifiers
from rules.jet_duel.actions import Vertical
from rules.jet_duel.state import Seeker, Side, SpeedChange, Stock
from rules.jet_duel.units import Hand, ValidAltitude, ValidHeading, ValidPoints

D6 = Annotated[int, Meta(ge=1, le=6)]
D10 = Annotated[int, Meta(ge=1, le=10)]


class Outcome(StrEnum):
    MISS = "miss"
    NEAR_MISS = "near miss"
    DAMAGED = "damaged"
    DOWNED = "downed"


class WeatherSet(Event, frozen=True):
    die: D6 | None
    cloudy: bool


class FlightDeployed(Event, frozen=True):
    side: Side
    die: D6
    spread: bool
    """True if the flight was warned of the enemy in time to spread out."""


class SunPlaced(Event, frozen=True):
    die: D6 | None
    sun: ValidHeading | None


class TurnBegan(Event, frozen=True):
    turn: Stock


class AwarenessChecked(Event, frozen=True):
    jet: int
    die: D10
    modifiers: Modifiers
    kept: bool


class Flew(Event, frozen=True, omit_defaults=True):
    jet: int
    start: Hex
    heading: ValidHeading
    path: Annotated[str, Meta(pattern="^[LR]{0,4}$")]
    vertical: Vertical
    start_altitude: ValidAltitude
    altitude: ValidAltitude
    stopped_short: bool = False


class TurnTried(Event, frozen=True):
    jet: int
    hand: Hand
    gentle: bool
    die: D10 | None
    """The roll, or None if the board's edge forced the turn."""
    needed: Stock
    modifiers: Modifiers
    made: bool


class SpeedChanged(Event, frozen=True):
    jet: int
    before: ValidPoints
    after: ValidPoints
    changes: tuple[SpeedChange, ...]
    burner: bool
    brakes: Annotated[float, Meta(ge=0, le=6)]


class LeftBoard(Event, frozen=True):
    jet: int


class Launched(Event, frozen=True):
    jet: int
    target: int
    seeker: Seeker
    paired: bool


class MissileFailed(Event, frozen=True):
    jet: int
    target: int
    seeker: Seeker
    origin: Hex
    cause: Literal["target gone", "too close", "unguided"]


class Attacked(Event, frozen=True):
    jet: int
    target: int
    weapon: Literal["guns", "heat", "radar"]
    origin: Hex
    modifiers: Modifiers
    die: D10 | None = None
    """The roll, or None in mock combat, which scores `hit_points` instead."""
    damage_die: D6 | None = None
    outcome: Outcome | None = None
    hit_points: Annotated[int, Meta(ge=0, le=999)] = 0


class EffectivenessLost(Event, frozen=True):
    side: Side
