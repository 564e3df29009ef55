"""The Gun Firing Position Chart (6.0), as data, because ours is a reconstruction."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.hexes import Hex, Offset, length, seen_from

Steps = Annotated[int, Meta(ge=-9, le=9)]


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ahead: Steps
    right: Steps = 0
    by_facing: Annotated[tuple[Steps | Literal["-"], ...], Meta(min_length=6, max_length=6)]

    def hex(self, origin: Hex, facing: int) -> Hex:
        aside = facing + (1 if self.right > 0 else -1)
        return origin.toward(facing, self.ahead).toward(aside, abs(self.right))


class GunChart(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    positions: Annotated[tuple[Position, ...], Meta(min_length=1, max_length=60)]
    reconstructed: bool = True

    def __post_init__(self) -> None:
        if len(self._by_offset) < len(self.positions):
            raise ValueError("The gun chart lists a position twice")

    @cached_property
    def _by_offset(self) -> Mapping[Offset, Position]:
        hexes = [position.hex(Hex(0, 0), 0) for position in self.positions]
        return {(place.q, place.t): each for place, each in zip(hexes, self.positions, strict=True)}

    @cached_property
    def reach(self) -> int:
        return max(length(*offset) for offset in self._by_offset)

    def number(self, origin: Hex, facing: int, target: Hex, target_facing: int) -> int | None:
        """Return what the position adds to an attack, or None if it gives no shot."""
        position = self._by_offset.get(seen_from(origin, facing, target))
        number = position.by_facing[(target_facing - facing) % 6] if position else "-"
        return None if number == "-" else number
