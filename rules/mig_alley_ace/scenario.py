"""What is agreed before the dice. A scenario holds its cards and charts, so it depends on no other file."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core import hexes
from rules.core.faults import fault
from rules.core.hexes import Compass, Hex
from rules.mig_alley_ace.cards import Altitude, Card, Name, Rating, Speed
from rules.mig_alley_ace.gun_chart import GunChart

MOST_AIRCRAFT = 6
"""The most aircraft on one side."""
MOST_TURNS = 20
LEAST_MAP = (12, 18)
LONGEST_MAP = 60

Line = Annotated[int, Meta(ge=1, le=LONGEST_MAP)]
Number = Annotated[int, Meta(ge=1, le=2 * MOST_AIRCRAFT)]
Ground = Literal["hills", "mountains", "plains", "desert", "sea", "coast"]


def hex_at(column: int, row: int) -> Hex:
    """Return the hex that a scenario names by column and row. Odd columns lie half a hex to the south."""
    return hexes.hex_at(column, row, odd_lower=True)


def column_and_row(place: Hex) -> tuple[int, int]:
    return place.q, hexes.row_of(place, odd_lower=True)


class Quality(StrEnum):
    GREEN = "green"
    INEXPERIENCED = "inexperienced"
    AVERAGE = "average"
    EXPERIENCED = "experienced"
    ACE = "ace"


class Load(StrEnum):
    TANKS = "tanks"
    BOMBS = "bombs"


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One aircraft as it starts. Aircraft are numbered from 1, through both sides in order."""

    card: Card
    pilot: Quality = Quality.AVERAGE
    at: tuple[Line, Line]
    """The column and row of the starting hex."""
    facing: Compass
    altitude: Altitude
    speed: Speed
    load: Load | None = None
    wingman: Number | None = None
    """The number of the other aircraft of its pair. Only one of the two need give it."""

    def __post_init__(self) -> None:
        card = self.card
        if self.altitude > card.ceiling:
            raise fault(f"The {card.name} cannot start above altitude {card.ceiling}", "altitude")
        if self.speed > (top := card.max_load if self.load else card.max_level):
            loaded = "loaded " if self.load else ""
            raise fault(f"The {loaded}{card.name} cannot start faster than speed {top}", "speed")


class Side(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    aircraft: Annotated[tuple[Entry, ...], Meta(min_length=1, max_length=MOST_AIRCRAFT)]
    controller: bool = False
    target: tuple[Line, Line] | None = None
    """The column and row that the side's bombs are meant for."""


class FixedMap(Struct, frozen=True, forbid_unknown_fields=True):
    columns: Line
    rows: Line

    def __post_init__(self) -> None:
        short, long = sorted((self.columns, self.rows))
        if short < LEAST_MAP[0] or long < LEAST_MAP[1]:
            why = f"A map must be at least {LEAST_MAP[0]} by {LEAST_MAP[1]} hexes"
            raise fault(why, "columns" if self.columns == short else "rows")


class Victory(Struct, frozen=True, forbid_unknown_fields=True):
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)]
    kill: Rating
    departure: Rating
    bombs: Rating


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    title: Name
    year: Annotated[int, Meta(ge=1900, le=2100)] | None = None
    briefing: Annotated[str, Meta(max_length=600)] = ""
    ground: Ground = "hills"
    """The scenery, which has no effect on play."""
    map: FixedMap | None = None
    """The size of the map, or None if it has no edges."""
    spotting: bool = False
    sides: tuple[Side, Side]
    victory: Victory
    gun_chart: GunChart

    def __post_init__(self) -> None:
        for index, side in enumerate(self.sides):
            if side.target and not self.holds(hex_at(*side.target)):
                raise fault(f"The target of {side.name} is off the map", "sides", index, "target")
            if side.target and all(entry.load is not Load.BOMBS for entry in side.aircraft):
                raise fault(f"{side.name} has a target, but no aircraft with bombs", "sides", index, "target")
        for number, (index, entry) in enumerate(self.roster, 1):
            place = "sides", index, "aircraft", number - 1 - index * len(self.sides[0].aircraft)
            if not self.holds(hex_at(*entry.at)):
                raise fault(f"Aircraft {number} starts off the map", *place, "at")
            if entry.wingman and not self._may_pair(number, entry.wingman):
                why = f"The wingman of aircraft {number} must be another of its side and type"
                raise fault(why, *place, "wingman")
        paired = [number for pair in self.pairs for number in pair]
        if len(set(paired)) < len(paired):
            raise ValueError("An aircraft can belong to only one pair of wingmen")

    def _may_pair(self, number: int, wingman: int) -> bool:
        if wingman == number or wingman > len(self.roster):
            return False
        (side, entry), (other_side, other) = self.roster[number - 1], self.roster[wingman - 1]
        return side == other_side and entry.card == other.card

    @cached_property
    def roster(self) -> tuple[tuple[int, Entry], ...]:
        """Every aircraft with its side, in order of number."""
        return tuple((index, entry) for index, side in enumerate(self.sides) for entry in side.aircraft)

    @cached_property
    def pairs(self) -> tuple[tuple[int, int], ...]:
        named = [(number, entry.wingman) for number, (_, entry) in enumerate(self.roster, 1) if entry.wingman]
        return tuple(sorted({(min(pair), max(pair)) for pair in named}))

    @cached_property
    def targets(self) -> tuple[Hex | None, ...]:
        return tuple(hex_at(*side.target) if side.target else None for side in self.sides)

    def holds(self, place: Hex) -> bool:
        if self.map is None:
            return True
        column, row = column_and_row(place)
        return 1 <= column <= self.map.columns and 1 <= row <= self.map.rows
