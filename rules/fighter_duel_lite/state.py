"""The position: the fighters, the round and the points."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.fighter_duel_lite.board import Pose
from rules.fighter_duel_lite.scenario import ROUNDS, Scenario

Side = Annotated[int, Meta(ge=0, le=1)]
Points = Annotated[int, Meta(ge=0, le=9999)]
Round = Annotated[int, Meta(ge=1, le=ROUNDS)]


class Fate(StrEnum):
    LEFT = "left"
    DAMAGED = "damaged"


class Ending(StrEnum):
    ROUNDS = "rounds"
    LOSSES = "losses"


class Fighter(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    id: str
    side: Side
    skilled: bool
    pose: Pose
    """Where the fighter is. After it has left the game, this is where it began its last move."""
    flown: bool = False
    attacked: bool = False
    """Whether the fighter has attacked. Like `flown`, this is cleared when its flight confirms."""
    fate: Fate | None = None


class State(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    scenario: Scenario
    fighters: tuple[Fighter, ...]
    first: Side
    active: Side
    round: Round = 1
    points: tuple[Points, Points] = (0, 0)
    gained: bool = False
    """Whether the active flight has scored since its activations began."""
    ending: Ending | None = None

    @property
    def flying(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.fate]

    @property
    def to_fly(self) -> list[Fighter]:
        return [f for f in self.fighters if f.side == self.active and not f.flown and not f.fate]

    def flight(self, side: int) -> list[Fighter]:
        """List a side's fighters that are still on the board."""
        return [fighter for fighter in self.fighters if fighter.side == side and not fighter.fate]

    def fighter(self, name: str) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.id == name)

    def with_fighter(self, changed: Fighter) -> "State":
        return replace(self, fighters=tuple([changed if f.id == changed.id else f for f in self.fighters]))
