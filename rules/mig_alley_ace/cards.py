"""The control cards (2.3): all that an aircraft type can do."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

TOP_SPEED = 10

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Speed = Annotated[int, Meta(ge=1, le=TOP_SPEED)]
Altitude = Annotated[int, Meta(ge=0, le=9)]
Rating = Annotated[int, Meta(ge=0, le=9)]
Penalty = Annotated[int, Meta(ge=-9, le=0)]
Count = Annotated[int, Meta(ge=1, le=20)]
TenRatings = Annotated[tuple[Rating, ...], Meta(min_length=10, max_length=10)]


class ChartRow(Struct, frozen=True, forbid_unknown_fields=True):
    """One manoeuvre on a card's chart."""

    hexes: TenRatings
    """The distance to the marker at each speed from 1 up. A 0 forbids the manoeuvre."""
    loss: Rating = 0
    loss_from: Speed = 1

    def loss_at(self, speed: int) -> int:
        return self.loss if max(speed, 1) >= self.loss_from else 0


class Circles(Struct, frozen=True, forbid_unknown_fields=True):
    """How many critical hits each part survives."""

    pilot: Rating
    structure: Rating
    engine: Rating


class Guns(Struct, frozen=True, forbid_unknown_fields=True):
    attack: Rating
    damage: TenRatings
    """The damage for each difference between the modified dice, from 1 to 10 or more."""
    tail_attack: Rating | None = None
    ammunition: Count | None = None
    """The number of bursts, or None if it is unlimited."""


class Turrets(Struct, frozen=True, forbid_unknown_fields=True):
    reach: Rating
    hits_on: Annotated[int, Meta(ge=1, le=10)]
    """The highest roll that hits."""
    damage: TenRatings


class Card(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    slug: Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,40}\Z")]
    name: Name
    short_name: Annotated[str, Meta(min_length=1, max_length=12)]
    max_load: Speed
    max_level: Speed
    max_dive: Speed
    ceiling: Altitude
    capacity: Count
    """The last damage box before Excess."""
    defence: Rating
    circles: Circles
    engine: tuple[Penalty, Rating]
    damaged_engine: tuple[Penalty, Rating]
    climb: Penalty
    dive: Rating
    roll: ChartRow
    turn: ChartRow
    tight_turn: ChartRow
    half_loop: ChartRow
    armament: Name = "None"
    guns: Guns | None = None
    turrets: Turrets | None = None
    canopy: bool = False
    large: bool = False
    small: bool = False
    crewed: bool = False
    propeller: bool = False
    reconstructed: Annotated[tuple[Literal["defence", "propeller"], ...], Meta(max_length=2)] = ()

    def __post_init__(self) -> None:
        if not self.max_load <= self.max_level <= self.max_dive:
            raise ValueError("`max_load`, `max_level` and `max_dive` must not fall in that order")
        if self.guns and self.turrets:
            raise ValueError("A card has `guns` or `turrets`, not both")

    @property
    def ammunition(self) -> int:
        """The bursts in a full load. Unlimited guns count as one burst that is never spent."""
        if self.guns:
            return self.guns.ammunition or 1
        return int(self.turrets is not None)
