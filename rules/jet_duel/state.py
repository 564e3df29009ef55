"""The position: everything that the counters, dice and track sheets show."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.hexes import Hex
from rules.jet_duel.aircraft import Aircraft, Missile
from rules.jet_duel.scenario import Scenario, Skill
from rules.jet_duel.units import (
    Altitude,
    Hand,
    ValidAltitude,
    ValidHeading,
    ValidPoints,
    airspeed_at,
    level_of,
)

LAST_TURN = 40

Side = Literal[0, 1]
Stock = Annotated[int, Meta(ge=0, le=40)]
Score = Annotated[float, Meta(ge=0, le=9999)]
Seeker = Literal["heat", "radar"]
SpeedChange = tuple[Annotated[float, Meta(ge=-99, le=99, multiple_of=0.5)], str]


class Fate(StrEnum):
    LEFT = "left"
    DAMAGED = "damaged"
    DOWNED = "downed"


class Launch(Struct, frozen=True, gc=False):
    """A missile counter. It waits where it was launched until the end of its jet's next activation."""

    seeker: Seeker
    target: int
    hex: Hex
    altitude: ValidAltitude
    paired: bool = False


class Jet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    side: Side
    aircraft: Aircraft
    pilot: Skill
    solitaire: bool = False
    """True if the jet flies by the solitaire rules."""

    hex: Hex
    altitude: ValidAltitude
    heading: ValidHeading
    points: ValidPoints
    bank: Hand = Hand.NEITHER
    pitch: Literal[-1, 0, 1] = 0
    """The pitch is -1 after a steep dive, and 1 after a steep climb."""
    fate: Fate | None = None
    """Why the jet is no longer on the board."""

    fuel: Stock = 0
    bursts: Stock = 0
    heat_seekers: Stock = 0
    radar_missiles: Stock = 0
    launch: Launch | None = None

    # What the jet did in its latest activation.
    unaware: bool = False
    burned: bool = False
    fired_guns: bool = False
    guided: bool = False

    # What the jet has suffered since then.
    attacked: bool = False
    shaken: bool = False

    @property
    def airspeed(self) -> int:
        return airspeed_at(self.points)

    @property
    def level(self) -> int:
        return level_of(self.altitude)

    @property
    def leader(self) -> int | None:
        """The ID of a wingman's pair leader."""
        return self.id - 2 if self.id % 10 > 2 else None

    @property
    def just_fired(self) -> bool:
        """Whether the jet fired guns, launched or guided in its latest activation."""
        return self.fired_guns or self.guided or self.launch is not None

    def missile(self, seeker: Seeker) -> Missile:
        load = self.aircraft.heat_seekers if seeker == "heat" else self.aircraft.radar_missiles
        if load is None:
            raise LookupError(f"Jet {self.id} carries no {seeker} missiles")
        return load.missile

    def missiles_left(self, seeker: Seeker) -> int:
        return self.heat_seekers if seeker == "heat" else self.radar_missiles


class Sky(Struct, frozen=True, omit_defaults=True):
    sun: ValidHeading | None = None
    """The heading along which the light travels, unless the sun plays no part."""
    contrails: bool = False
    haze: bool = False
    clouds: frozenset[Hex] = frozenset()

    def hides(self, place: Hex, altitude: Altitude) -> bool:
        """Say whether this spot is in cloud or haze, which reach the top of level 1."""
        return altitude <= 8 and (self.haze or place in self.clouds)

    def hides_either(self, one: Jet, other: Jet) -> bool:
        return self.hides(one.hex, one.altitude) or self.hides(other.hex, other.altitude)

    def shows_contrail(self, altitude: Altitude) -> bool:
        return self.contrails and 8 <= level_of(altitude) <= 10


class Move(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How the active jet has flown, while its pilot decides on throttle and fire."""

    steps: Annotated[int, Meta(ge=-3, le=2)]
    changes: tuple[SpeedChange, ...]
    """The changes of speed before the throttle's. They are not yet on the track."""
    gentle: bool = False
    turned: bool = False
    forced: bool = False
    """True if the board's edge turned a solitaire jet."""
    stopped_short: bool = False
    trapped: bool = False
    """True if the jet had no legal move, so that it stacked and may not attack."""
    locks: tuple[int, ...] = ()
    """The enemies that met the conditions for a lock before the jet moved."""


class Tally(Struct, frozen=True, omit_defaults=True, gc=False):
    """One side's score markers."""

    handicap: Score = 0.0
    near_misses: Score = 0.0
    hit_points: Annotated[int, Meta(ge=0, le=9999)] = 0
    outfought: bool = False
    """True if the side has lost combat effectiveness to the enemy's hit points in mock combat."""


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    scenario: Scenario
    sky: Sky
    jets: tuple[Jet, ...]
    """Every jet in the order of activation, including those that have been removed."""
    tallies: tuple[Tally, Tally]
    turn: Annotated[int, Meta(ge=1, le=LAST_TURN)]
    active: Annotated[int, Meta(ge=0, le=7)]
    """The index in `jets` of the jet whose activation it is."""
    awareness_roll: Annotated[int, Meta(ge=0, le=10)] = 0
    move: Move | None = None
    engaged: tuple[int, ...] = ()
    """The jets fired on by guns or launched against this turn."""
    marked: tuple[int, ...] = ()
    """The jets that were a missile's target when this turn began."""
    breaking_off: bool = False
    """True if the active flight began its activations without combat effectiveness."""
    over: bool = False
    first_edition: bool = False
    """Play on as release 0.1.0 did. Only `FirstEdition` sets this, and it is never stored."""

    @property
    def mover(self) -> Jet:
        return self.jets[self.active]

    def jet(self, jet_id: int) -> Jet:
        for jet in self.jets:
            if jet.id == jet_id:
                return jet
        raise LookupError(f"There is no jet {jet_id}")

    def enemies(self, jet: Jet) -> list[Jet]:
        """List the jet's enemies that are still on the board."""
        side = jet.side
        return [other for other in self.jets if other.side != side and other.fate is None]

    def friends(self, jet: Jet) -> list[Jet]:
        """List the others of the jet's flight that are still on the board."""
        side = jet.side
        return [o for o in self.jets if o.side == side and o.fate is None and o.id != jet.id]

    def launches_at(self, jet: Jet) -> list[tuple[Jet, Launch]]:
        """List the missiles flying at this jet, each with the jet that launched it."""
        return [(o, o.launch) for o in self.jets if o.launch and o.launch.target == jet.id]

    def with_jet(self, jet: Jet) -> "State":
        jet_id = jet.id
        return replace(self, jets=tuple([jet if old.id == jet_id else old for old in self.jets]))

    def with_tally(self, side: int, tally: Tally) -> "State":
        return replace(self, tallies=(self.tallies[0], tally) if side else (tally, self.tallies[1]))
