"""Ratings from a real jet's or missile's figures, for those that the rulebook does not give.

docs/jet-duel/data.md explains the method and where it disagrees with the rulebook.
"""

from bisect import bisect_left
from math import floor
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.core.contract import Json
from rules.jet_duel.aircraft import Guidance, Guns, TurnType

Positive = Annotated[float, Meta(gt=0)]

KMH_PER_SPEED_POINT = 120
GRAVITY = 9.81
TURN_TYPES: tuple[TurnType, ...] = get_args(TurnType)
HEAVIEST_LOADINGS = (245, 295, 345)
"""The heaviest wing loadings of turn types B, D and E, in kg/m²."""
STRONG_THRUST = 1.4
"""The thrust that counts as strong, as a multiple of the empty weight."""
THRUST_TO_ACCELERATE = 3.5
"""The kN for each m² of wing that give high acceleration. The F-4C, which lacks it in Figure 4, has 3.1."""


class JetFigures(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A jet's `published` table."""

    variant: str
    in_service: int
    top_speed_kmh: Positive
    service_ceiling_m: Positive
    empty_kg: Positive
    wing_m2: Positive
    length_m: Positive
    thrust_kn: Positive
    """The thrust of all engines together, with any afterburner lit."""
    engine: Literal["turbojet", "turbofan"]
    afterburner: bool = False
    swing_wing: bool = False
    straight_wing: bool = False
    """Whether the jet has the thick, unswept wing of the first jet fighters."""
    seats: Literal[1, 2] = 1
    bubble_canopy: bool = False
    guns: Guns = Guns.NONE
    ranging_sight: bool = False
    """Whether a radar or a computer gives the gunsight its range."""
    radar: Literal["none", "ground", "search", "look-down"] = "none"
    """The kind of radar. A set that only ranges the guns counts as none."""
    radar_km: Annotated[int, Meta(ge=0)] = 0
    """Roughly how far off the radar finds a fighter."""
    defences: frozenset[Literal["warning", "decoys", "jammer"]] = frozenset()
    heat_seekers: Json | Literal["none"] = "none"
    radar_missiles: Json | Literal["none"] = "none"

    @property
    def thrust_to_weight(self) -> float:
        return 1000 * self.thrust_kn / (GRAVITY * self.empty_kg)


class MissileFigures(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A missile's `published` table."""

    seeker: Literal["rear-aspect heat", "all-aspect heat", "radar"]
    in_service: int


def jet_ratings(jet: JetFigures, *, slow_roll: bool) -> Json:
    """Estimate every rating but the three that the rulebook settles: roll, IRST and the crew's view."""
    return {
        "max_speed": _max_speed(jet),
        # Figure 3's two maximum altitudes both stand this far above the service ceiling.
        "ceiling": floor(jet.service_ceiling_m / 1000) + 2,
        "turn_type": _turn_type(jet, slow_roll),
        "afterburner": jet.afterburner,
        "high_acceleration": _accelerates_well(jet),
        "large": jet.length_m >= 17 or jet.wing_m2 >= 45,
        "bubble_canopy": jet.bubble_canopy,
        "crew": jet.seats,
        "guns": jet.guns.value,
        "gunnery_penalty": jet.guns is not Guns.NONE and not jet.ranging_sight,
        "radar": _radar(jet),
        "countermeasures": _countermeasures(jet),
        "heat_seekers": jet.heat_seekers,
        "radar_missiles": jet.radar_missiles,
    }


def missile_guidance(missile: MissileFigures) -> Guidance:
    """Estimate a missile's class. It is never HW, since the rulebook lists every missile of that class."""
    if missile.seeker == "radar":
        # The rulebook's first RA missile, the Sparrow E-2, dates from 1968.
        return Guidance.RA if missile.in_service >= 1968 else Guidance.RR
    return Guidance.HA if missile.seeker == "all-aspect heat" else Guidance.HN


def _max_speed(jet: JetFigures) -> int:
    """Estimate the maximum speed. A straight wing loses a point, as it meets the sound barrier sooner."""
    return max(7, min(20, floor(jet.top_speed_kmh / KMH_PER_SPEED_POINT + 0.5) - jet.straight_wing))


def _accelerates_well(jet: JetFigures) -> bool:
    """Say whether a jet has high acceleration: an afterburner, and a turbofan or much thrust for its wing.

    Thrust is set against wing area because, set against weight, the Tornado would have less than the F-4C.
    """
    return jet.afterburner and (
        jet.engine == "turbofan" or jet.thrust_kn / jet.wing_m2 >= THRUST_TO_ACCELERATE
    )


def _turn_type(jet: JetFigures, slow_roll: bool) -> TurnType:
    strong = jet.thrust_to_weight >= STRONG_THRUST
    if jet.afterburner and strong:
        return "A"
    if jet.swing_wing:
        return "B"
    # A weak engine cannot hold the turn that the wing allows: the F-86A and MiG-15 differ only in this.
    loading = jet.empty_kg / jet.wing_m2 * max(1, 0.75 / jet.thrust_to_weight)
    rank = max(1, 1 + bisect_left(HEAVIEST_LOADINGS, loading) - strong) + slow_roll
    return TURN_TYPES[min(rank, len(TURN_TYPES) - 1)]


def _radar(jet: JetFigures) -> int:
    reach = min(5, 1 + jet.radar_km // 15)
    return {"none": 0, "ground": 1, "search": reach, "look-down": reach + 2}[jet.radar]


def _countermeasures(jet: JetFigures) -> int:
    if not jet.defences:
        return 0
    return 1 + len(jet.defences) + (3 if jet.in_service >= 1980 else 2 if jet.in_service >= 1975 else 0)
