"""The position: the counters, the turn marker and the Phase."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from rules.dogfight.board import Pose
from rules.dogfight.scenario import Scenario, Weather

TURNS = 20

UnitNumber = Annotated[int, Meta(ge=0, le=14)]
Poses = list[Pose | None]


class Phase(StrEnum):
    SET_UP = "set-up"
    INTERCEPTOR = "interceptor"
    BOMBER = "bomber"
    ESCORT = "escort"
    OVER = "over"
    FORFEITED = "forfeited"


class Departure(StrEnum):
    CHOSE = "chose"
    FLIPPED = "flipped"
    NO_MOVE = "no move"
    LEFT_BEHIND = "left behind"


class Counter(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pose: Pose | None = None
    """Where the unit is. This is None before it is deployed, and once it has gone."""
    hits: Annotated[int, Meta(ge=0, le=999)] = 0
    """The hits that the unit has suffered."""
    flipped: bool = False
    gone: Departure | None = None
    last_seen: Pose | None = None
    """Where the unit left the board."""

    def departed(self, why: Departure) -> "Counter":
        return Counter(hits=self.hits, gone=why, last_seen=self.pose)


class Attack(Struct, frozen=True, forbid_unknown_fields=True):
    """A head-on attack by the active flight, which waits for the enemy's owner to fire back or hold."""

    fires: bool
    out_of_the_sun: bool


class State(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    scenario: Scenario
    weather: Weather
    approach: int = 0
    """The interceptors' first heading, or 0 until the escorts have deployed."""
    marker: Annotated[int, Meta(ge=0, le=TURNS)] = 0
    """The number of turns completed."""
    phase: Phase
    active: UnitNumber
    """The flight that is to deploy or move or, in the Bomber Phase, to say whether it fires."""
    counters: tuple[Counter, ...]
    """A counter for each of the scenario's units."""
    attack: Attack | None = None

    @property
    def over(self) -> bool:
        return self.phase in (Phase.OVER, Phase.FORFEITED)

    @property
    def turn(self) -> int:
        return min(self.marker + 1, TURNS)

    @property
    def first_unmoved(self) -> int:
        """The number of the next flight to move. A flight that waits for return fire counts as moved."""
        return self.active + (self.attack is not None)

    @property
    def poses(self) -> Poses:
        return [counter.pose for counter in self.counters]

    def pose_of(self, unit: int) -> Pose:
        pose = self.counters[unit].pose
        assert pose is not None
        return pose


def with_counter(counters: tuple[Counter, ...], unit: int, counter: Counter) -> tuple[Counter, ...]:
    return (*counters[:unit], counter, *counters[unit + 1 :])
