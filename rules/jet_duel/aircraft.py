"""The ratings of jets and missiles."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.faults import fault

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Rating = Annotated[int, Meta(ge=0, le=9)]

TurnType = Literal["A", "B", "D", "E", "F"]
"""The turn types, with the best first. The turn table has no row for type C."""


class Basis(StrEnum):
    """Where a rating comes from."""

    STATED = "stated"
    DEDUCED = "deduced"
    ESTIMATED = "estimated"
    CHOSEN = "chosen"


class Guns(StrEnum):
    NONE = "none"
    MACHINE_GUNS = "machine guns"
    CANNON = "cannon"
    EXTERNAL_CANNON = "external cannon"


class Guidance(StrEnum):
    HN = "HN"
    HW = "HW"
    HA = "HA"
    RR = "RR"
    RA = "RA"

    @property
    def seeks_heat(self) -> bool:
        return self not in (Guidance.RR, Guidance.RA)

    @property
    def minimum_range(self) -> int:
        return 4 if self in (Guidance.HW, Guidance.HA) else 5


class Missile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    slug: Name
    name: Name
    guidance: Guidance
    proven: bool
    """True for a heat seeker that earns the bonus for its combat record."""
    reliable: bool
    """True for a radar missile that takes no penalty for being launched alone."""
    basis: dict[str, Basis] = {}


class Load(Struct, frozen=True, forbid_unknown_fields=True):
    missile: Missile
    count: Annotated[int, Meta(ge=1, le=8)]


class Aircraft(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A sub-type as it is equipped for a fight."""

    slug: Name
    name: Name
    family: Name
    """The name of the silhouette that the jet is drawn with."""
    max_speed: Annotated[int, Meta(ge=7, le=20)]
    ceiling: Annotated[int, Meta(ge=1, le=30)]
    turn_type: TurnType
    slow_roll: bool
    afterburner: bool
    high_acceleration: bool
    large: bool
    bubble_canopy: bool
    crew: Literal[1, 2]
    crew_looks_back: bool
    """Whether a second crewman adds the rear quarters to the visual arc."""
    guns: Guns
    gunnery_penalty: bool
    radar: Rating
    """The radar's rating. A jet without radar has 0."""
    irst: bool
    countermeasures: Rating
    heat_seekers: Load | None = None
    radar_missiles: Load | None = None
    basis: dict[str, Basis] = {}
    """Where each rating comes from, by the name of its field."""

    def __post_init__(self) -> None:
        if self.heat_seekers and not self.heat_seekers.missile.guidance.seeks_heat:
            raise fault(f"The {self.heat_seekers.missile.name} is not a heat seeker", "heat_seekers")
        if self.radar_missiles and self.radar_missiles.missile.guidance.seeks_heat:
            raise fault(f"The {self.radar_missiles.missile.name} is not a radar missile", "radar_missiles")
        if self.radar_missiles and not self.radar:
            raise ValueError(f"The {self.name} has no radar to guide radar missiles")

    @property
    def sees_rear_quarters(self) -> bool:
        return self.bubble_canopy or (self.crew == 2 and self.crew_looks_back)

    @property
    def bursts(self) -> int:
        return {Guns.NONE: 0, Guns.MACHINE_GUNS: 6}.get(self.guns, 3)
