"""The position: the markers on the map and on the charts (2.3)."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.hexes import Facing, Hex
from rules.spitfire.board import Level
from rules.spitfire.charts import Chart, Gun, Speed
from rules.spitfire.scenario import Scenario
from rules.spitfire.stations import Station

Side = Annotated[int, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=999)]
Path = Annotated[str, Meta(max_length=18, pattern=r"^[FPSLRlrC1-5]*\Z")]
"""A letter for each step, as `steering` names them."""


class Fate(StrEnum):
    SHOT_DOWN = "shot down"
    LOST = "lost"
    """The aircraft left the map or the lowest level too soon, which counts as shot down."""
    WITHDRAWN = "withdrawn"


class Attitude(StrEnum):
    LEVEL = "level"
    NOSE_UP = "nose up"
    NOSE_DOWN = "nose down"


class Reversal(StrEnum):
    WING_OVER = "wing-over"
    SPLIT_S = "split-S"


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    """A wingman's place in a formation."""

    leader: str
    station: Station
    joining: bool = False
    """True if the wingman has lost his section, and so may not fire until he is in position."""


class Plane(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    side: Side
    hex: Hex
    facing: Facing
    level: Level
    speed: Speed
    climb: Count = 0
    """The step of the climb track."""
    hits: Count = 0
    attitude: Attitude = Attitude.LEVEL
    dived_vertically: bool = False
    reversal: Reversal | None = None
    """The wing-over or split-S that the aircraft's last move has prepared."""
    passes: Count = 0
    role: Role | None = None
    moved: bool = False
    """Whether the aircraft has moved in this Movement Phase, or the one that this Combat Phase follows."""
    fate: Fate | None = None


class Plan(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move that its player has begun and can still take back (rule 6H)."""

    speed: Speed
    dive: Level = 0
    vertical: bool = False
    path: Path = ""


class Aim(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One gun on one target. In a declaration, no target means that it holds its fire."""

    firer: str
    gun: Gun
    target: str | None


class State(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    scenario: Scenario
    planes: tuple[Plane, ...]
    turn: Annotated[int, Meta(ge=1)]
    side: Side
    """The side whose Movement Phase it is, or has just been."""
    stage: Literal["move", "fire", "over"]
    plan: Plan | None = None
    sighted: Annotated[tuple[Aim, ...], Meta(max_length=64)] = ()
    declared: Annotated[tuple[Aim, ...], Meta(max_length=16)] = ()
    forfeit: Side | None = None
    """The side that broke formation."""

    def plane(self, plane_id: str) -> Plane:
        first = self.planes[0].id[0] == plane_id[0]
        return self.planes[int(plane_id[1]) - 1 + (0 if first else len(self.scenario.forces[0].hexes))]

    def chart(self, plane: Plane) -> Chart:
        return self.scenario.forces[plane.side].aircraft

    def flying(self, side: int | None = None) -> list[Plane]:
        return [plane for plane in self.planes if not plane.fate and side in (None, plane.side)]

    def to_move(self) -> list[Plane]:
        """List the aircraft yet to move. Leaders go first, only so that wingmen can see where to be."""
        waiting = [p for p in self.planes if p.side == self.side and not p.moved and not p.fate]
        return sorted(waiting, key=lambda plane: plane.role is not None)

    def with_planes(self, *changed: Plane) -> "State":
        by_id = {plane.id: plane for plane in changed}
        return replace(self, planes=tuple([by_id.get(plane.id, plane) for plane in self.planes]))
