"""What happened, as data for the log, the animation and the debrief. Units go by their numbers."""

from typing import Annotated

from msgspec import Meta

from rules.core.contract import Event
from rules.dogfight.board import ROWS, Pose
from rules.dogfight.combat import Combat
from rules.dogfight.scenario import Weather
from rules.dogfight.state import TURNS, Departure, UnitNumber

D6 = Annotated[int, Meta(ge=1, le=6)]


class WeatherSet(Event, frozen=True):
    die: D6 | None
    weather: Weather


class Approached(Event, frozen=True):
    die: D6 | None
    head_on: bool


class Deployed(Event, frozen=True):
    unit: UnitNumber
    pose: Pose


class TurnBegan(Event, frozen=True):
    turn: Annotated[int, Meta(ge=1, le=TURNS)]


class Flew(Event, frozen=True):
    unit: UnitNumber
    start: Pose
    rows: Annotated[tuple[Annotated[int, Meta(ge=0, lt=ROWS)], ...], Meta(min_length=1, max_length=3)]
    """The flight's row after each block that it moved, before any weave and drop."""
    end: Pose


class Fought(Event, frozen=True):
    combat: Combat
    die: D6 | None
    """The die that both sides share, or None if nobody fired."""


class Shifted(Event, frozen=True):
    columns: Annotated[int, Meta(ge=1, le=2)]


class Departed(Event, frozen=True):
    unit: UnitNumber
    pose: Pose
    why: Departure


class Forfeited(Event, frozen=True):
    pass
