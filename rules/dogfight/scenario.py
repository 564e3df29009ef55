"""What the players agree before the dice: the forces, the height, the weather and the handicap."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules.core.faults import fault
from rules.dogfight.board import LANES, MIDDLE, Pose, row_name

INTERCEPTORS, ESCORTS = 0, 1
FEWEST_FLIGHTS, MOST_FLIGHTS = 2, 6
MOST_HANDICAP = 20
LETTERS = "ABCDEF"

Name = Annotated[str, Meta(min_length=1, max_length=60, pattern=r"\A[^\x00-\x20\x7f][^\x00-\x1f\x7f]*\Z")]
Prose = Annotated[str, Meta(max_length=2000, pattern=r"\A[^\x00]*\Z")]


class Altitude(StrEnum):
    MEDIUM = "medium"
    LOW = "low"
    VERY_LOW = "very-low"


class Weather(StrEnum):
    """The weather. `NONE` is the basic game, and the last six are the faces of the Sun die, in order."""

    NONE = "none"
    ROLL = "roll"
    SUN_BACK_LEFT = "sun-back-left"
    SUN_BACK_RIGHT = "sun-back-right"
    SUN_FRONT_LEFT = "sun-front-left"
    SUN_FRONT_RIGHT = "sun-front-right"
    LOW_CLOUD = "low-cloud"
    HIGH_CLOUD = "high-cloud"


class Approach(StrEnum):
    ROLL = "roll"
    HEAD_ON = "head-on"
    ASTERN = "astern"


class BomberKind(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    LATE_HEAVY = "late-heavy"
    FIGHTER_BOMBER = "fighter-bomber"
    KAMIKAZE = "kamikaze"


class Weakness(StrEnum):
    NEVER = "never"
    ALWAYS = "always"
    AGAINST_FIGHTERS = "against-fighters"


class Shape(StrEnum):
    """How a fighter is drawn. It has no effect on play."""

    INLINE = "inline"
    RADIAL = "radial"
    BIPLANE = "biplane"
    TWIN = "twin"


class Bombers(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    aircraft: Name
    kind: BomberKind = BomberKind.MEDIUM
    squadrons: Annotated[int, Meta(ge=1, le=3)] = 1
    forward_guns: bool = False
    """True for light bombers that have more than one fixed forward gun."""

    def __post_init__(self) -> None:
        if self.squadrons == 3 and not self.are_heavy:
            raise fault("Only heavy bombers can have a third squadron", "squadrons")
        if self.forward_guns and self.kind is not BomberKind.LIGHT:
            raise fault("Fixed forward guns are an option only for light bombers", "forward_guns")

    @property
    def are_heavy(self) -> bool:
        return self.kind in (BomberKind.HEAVY, BomberKind.LATE_HEAVY)

    @property
    def are_fast(self) -> bool:
        """True for fighter bombers, and for kamikazes, which play exactly as they do."""
        return self.kind in (BomberKind.FIGHTER_BOMBER, BomberKind.KAMIKAZE)


class Flight(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    aircraft: Name
    shape: Shape = Shape.INLINE
    heavy: bool = False
    slow: bool = False
    weak: Weakness = Weakness.NEVER


class Force(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    flights: Annotated[tuple[Flight, ...], Meta(max_length=MOST_FLIGHTS)] = ()
    """The flights in the order of their letters, which is the order that they move in."""


class Traits(NamedTuple):
    heavy: bool = False
    slow: bool = False
    weak: Weakness = Weakness.NEVER


@dataclass(frozen=True, slots=True)
class Unit:
    """A flight or a squadron. Only a squadron has a `station`, which it never leaves."""

    side: int
    aircraft: str
    letter: str
    traits: Traits
    station: Pose | None = None

    @property
    def name(self) -> str:
        return f"{self.aircraft} {self.letter}"


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    title: Name
    briefing: Prose = ""
    notes: Prose = ""
    """Tells players which of the scenario's details are ours and not the rulebook's."""
    altitude: Altitude = Altitude.MEDIUM
    weather: Weather = Weather.NONE
    approach: Approach = Approach.ROLL
    ceiling: Annotated[int, Meta(ge=0, le=19)]
    """The interceptors' maximum initial altitude. 8 and 9 both mean row 8-9."""
    handicap: Annotated[int, Meta(ge=0, le=MOST_HANDICAP)] = 0
    bombers: Bombers
    interceptors: Force
    escorts: Force

    def __post_init__(self) -> None:
        interceptors, escorts = self.interceptors.flights, self.escorts.flights
        if len(interceptors) < FEWEST_FLIGHTS:
            raise fault("The interceptors need 2 to 6 flights", "interceptors", "flights")
        if len(escorts) < FEWEST_FLIGHTS and (escorts or not self.bombers.are_heavy):
            raise fault(
                "The escorts need 2 to 6 flights. Only heavy bombers may fly with none", "escorts", "flights"
            )
        if self.bombers.are_heavy and self.altitude is not Altitude.MEDIUM:
            raise fault("Heavy bombers fly only at medium altitude", "altitude")
        if self.bombers.are_fast and self.approach is Approach.ASTERN:
            raise fault("Fighter bombers and kamikazes are always met head-on", "approach")
        if any(flight.weak is Weakness.AGAINST_FIGHTERS for flight in escorts):
            raise ValueError("Only interceptors can be weak against fighters alone")
        top, heavies = self.ceiling // 2, sum(flight.heavy for flight in interceptors)
        if len(interceptors) > len(LANES) * (top + 1) or heavies > len(LANES) * top:
            raise fault(
                f"The interceptors do not fit under a ceiling of row {row_name(top)}: a row holds three "
                "flights, and heavy fighters must start a row lower",
                "ceiling",
            )

    @cached_property
    def stations(self) -> tuple[Pose, ...]:
        x, y = 7 if self.bombers.are_fast else 6, 0 if self.altitude is Altitude.VERY_LOW else 3
        return tuple(Pose(x, y + above, MIDDLE) for above in range(self.bombers.squadrons))

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """The interceptors, the escorts and then the squadrons. States and events use this order."""
        flights = [
            Unit(side, flight.aircraft, letter, Traits(flight.heavy, flight.slow, flight.weak))
            for side, force in enumerate((self.interceptors, self.escorts))
            for letter, flight in zip(LETTERS, force.flights, strict=False)
        ]
        squadrons = [
            Unit(ESCORTS, self.bombers.aircraft, str(number), Traits(), station)
            for number, station in enumerate(self.stations, 1)
        ]
        return (*flights, *squadrons)

    @cached_property
    def flights(self) -> tuple[range, range]:
        """The numbers of each side's flights."""
        first_escort = len(self.interceptors.flights)
        return range(first_escort), range(first_escort, first_escort + len(self.escorts.flights))

    @property
    def rolls_approach(self) -> bool:
        """Whether a die decides the approach. Unescorted raids and fighter bombers never roll for it."""
        return self.approach is Approach.ROLL and bool(self.escorts.flights) and not self.bombers.are_fast

    def shift(self, marker: int) -> int:
        """Return how many columns the fighters fall back in the Bomber Phase of this turn."""
        return 2 if self.bombers.are_fast and marker % 2 == 0 else 1
