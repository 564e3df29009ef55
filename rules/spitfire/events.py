"""What happened, as data for the log, the animation and the debrief."""

from typing import Annotated

from msgspec import Meta

from rules.core.contract import Event
from rules.core.hexes import Facing, Hex
from rules.spitfire.board import Level
from rules.spitfire.charts import Gun, Speed
from rules.spitfire.state import Attitude, Count, Fate, Plan, Reversal, Side


class TurnBegan(Event, frozen=True):
    turn: Count


class Flew(Event, frozen=True):
    plane: str
    start: Hex
    start_facing: Facing
    start_level: Level
    plan: Plan
    reversal: Reversal | None
    """The wing-over or split-S that the move began with, if any."""
    level: Level
    speed: Speed
    """The speed after any braking."""
    attitude: Attitude


class Bombed(Event, frozen=True):
    plane: str
    hex: Hex


class Departed(Event, frozen=True):
    plane: str
    fate: Fate


class Fired(Event, frozen=True):
    plane: str
    gun: Gun
    target: str
    range: Annotated[int, Meta(ge=1, le=12)]
    die: Annotated[int, Meta(ge=1, le=6)]
    damage: Count


class HeldFire(Event, frozen=True):
    plane: str
    gun: Gun


class Damaged(Event, frozen=True):
    plane: str
    hits: Count
    """All the hits that the aircraft has taken."""


class ShotDown(Event, frozen=True):
    plane: str


class Regrouped(Event, frozen=True):
    side: Side
    order: Annotated[tuple[str, ...], Meta(min_length=2, max_length=3)]


class BrokeFormation(Event, frozen=True):
    plane: str
