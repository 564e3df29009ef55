"""What is agreed before the dice: the forces, the place and any bespoke positions."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.faults import blaming, fault
from rules.jet_duel.aircraft import Aircraft, Name
from rules.jet_duel.board import INSIDE_THE_EDGE, parse_hex
from rules.jet_duel.units import Altitude, Hand, ValidHeading, ValidPoints, altitude_at, parse_altitude

Handicap = Annotated[float, Meta(ge=0, le=4, multiple_of=0.5)]


class Skill(StrEnum):
    GREEN = "green"
    EXPERIENCED = "experienced"
    VETERAN = "veteran"


class Band(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Terrain(StrEnum):
    """The ground below the fight. Plains and desert play alike."""

    PLAINS = "plains"
    DESERT = "desert"
    HILLS = "hills"
    MOUNTAINS = "mountains"
    SEA = "sea"


class Placement(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Where one jet starts in a bespoke set-up."""

    hex: str
    altitude: str
    heading: ValidHeading
    points: ValidPoints | None = None
    """The starting speed points. By default they are the box of the jet's maximum speed."""
    bank: Hand = Hand.NEITHER

    def __post_init__(self) -> None:
        with blaming("altitude"):
            parse_altitude(self.altitude)
        with blaming("hex"):
            if parse_hex(self.hex) not in INSIDE_THE_EDGE:
                raise ValueError(f"A jet cannot start on the edge of the board, as {self.hex} is")


class Flight(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    leader: Annotated[int, Meta(ge=101, le=991)]
    """The leader's ID, which ends in 1."""
    aircraft: Aircraft
    pilots: tuple[Skill, ...]
    """The skill of each pilot, in the order of their IDs."""
    fuel: Annotated[int, Meta(ge=0, le=40)] | None = None
    """The turns of afterburner. By default there are as many as the maximum speed."""
    placements: tuple[Placement, ...] = ()
    """A place for each jet, or none if the flight deploys by dice."""

    def __post_init__(self) -> None:
        if self.leader % 10 != 1:
            raise fault(f"A leader's ID ends in 1, unlike {self.leader}", "leader")
        if len(self.pilots) not in (2, 4):
            raise fault(f"A flight has 2 or 4 jets, not {len(self.pilots)}", "pilots")
        ranks = [list(Skill).index(pilot) for pilot in self.pilots]
        if ranks != sorted(ranks, reverse=True):
            raise ValueError(f"{self.name}: a pilot cannot be better than one listed before him")
        if len(self.placements) not in (0, len(self.pilots)):
            raise ValueError(f"{self.name}: place all {len(self.pilots)} jets or none")

    @property
    def ids(self) -> tuple[int, ...]:
        """The IDs of the flight's jets. A lone pair is XX1 and XX3."""
        return tuple(range(self.leader, self.leader + 4, 4 // len(self.pilots)))


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: Name
    briefing: Annotated[str, Meta(max_length=2000)] = ""
    notes: Annotated[str, Meta(max_length=1000)] = ""
    """Tells players which of the scenario's details are ours and not the rulebook's."""
    year: Annotated[int, Meta(ge=1950, le=1991)]
    band: Band
    terrain: Terrain
    cloud_deck: bool = False
    climate: Literal["damp", "dry"]
    weather: Literal["roll", "clear", "cloudy"] = "roll"
    low_cloud: Literal["haze", "patchy"] = "haze"
    """What cloudy weather brings to levels 0 and 1."""
    clouds: Annotated[tuple[str, ...], Meta(max_length=600)] = ()
    """The hexes of patchy cloud. Set-up scatters some if none are given."""
    sun: ValidHeading | Literal["roll", "none"] = "roll"
    """The heading along which the sunlight travels."""
    handicap: tuple[Handicap, Handicap] | None = None
    """Each side's starting points. By default they follow from the pilots."""
    mock_combat: bool = False
    flights: tuple[Flight, Flight]
    """The two flights, in the order that they move."""
    solitaire: tuple[int, ...] = ()
    """The IDs of the jets that fly by the solitaire rules."""
    bounded_handicap: bool = True
    """False only in old stored games, whose stated handicap may be outside the solitaire rules' bounds."""

    def __post_init__(self) -> None:
        first, second = self.flights
        if first.leader >= second.leader:
            raise ValueError("The first flight moves first, so it needs the lower IDs")
        if self.band is Band.LOW and (self.cloud_deck or self.terrain is Terrain.MOUNTAINS):
            why = "A fight over mountains or a cloud deck needs medium or high altitude"
            raise fault(why, "cloud_deck" if self.cloud_deck else "terrain")
        if self.handicap and all(self.handicap):
            raise fault("Only one side can have a handicap", "handicap")
        if strangers := set(self.solitaire) - {*first.ids, *second.ids}:
            raise ValueError(f"There is no jet {min(strangers)} to fly by the solitaire rules")
        with blaming("clouds"):
            for name in self.clouds:
                parse_hex(name)
        self._check_placements()

    def _check_placements(self) -> None:
        if bool(self.flights[0].placements) != bool(self.flights[1].placements):
            raise ValueError("Place both flights or neither")
        taken = set()
        for side, flight in enumerate(self.flights):
            for index, start in enumerate(flight.placements):
                place, spot = ("flights", side, "placements", index), (parse_hex(start.hex), start.altitude)
                if not self.floor <= parse_altitude(start.altitude) <= self.roof:
                    levels = f"{self.lowest_level} to {self.lowest_level + 5}"
                    why = f"Altitude {start.altitude} is outside this fight's levels, {levels}"
                    raise fault(why, *place, "altitude")
                if spot in taken:
                    raise fault(f"Two jets start in {start.hex} at altitude {start.altitude}", *place, "hex")
                taken.add(spot)

    @property
    def lowest_level(self) -> int:
        if self.band is Band.LOW:
            return 1 if self.terrain is Terrain.HILLS else 0
        return 3 if self.band is Band.MEDIUM else 6

    @property
    def floor(self) -> Altitude:
        return altitude_at(self.lowest_level, 1)

    @property
    def roof(self) -> Altitude:
        return altitude_at(self.lowest_level + 5, 4)
