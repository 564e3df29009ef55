"""5.1: setting speed, and the impulses in which each speed moves."""

from rules.core.contract import IllegalAction
from rules.mig_alley_ace.state import IMPULSES, Plane

MOVES_IN = {
    1: (5,),
    2: (3, 8),
    3: (2, 5, 9),
    4: (1, 4, 7, 10),
    5: (1, 4, 5, 7, 10),
    6: (1, 3, 5, 7, 9, 10),
    7: (1, 2, 4, 5, 6, 9, 10),
    8: (1, 3, 4, 5, 6, 7, 8, 10),
    9: (1, 2, 3, 4, 6, 7, 8, 9, 10),
    10: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
}
"""The Movement Impulse Chart, by speed."""


def moves_at(speed: int, clock: int) -> bool:
    return (clock - 1) % IMPULSES + 1 in MOVES_IN[speed]


def speed_limit(plane: Plane) -> int:
    return plane.card.max_load if plane.loaded else plane.card.max_level


def settable_speeds(plane: Plane) -> range:
    """Return the speeds that may be set. `speed_limit` caps them, however hard the aircraft must slow."""
    slower, faster = plane.card.damaged_engine if plane.engine_hits else plane.card.engine
    top = min(plane.speed + faster, speed_limit(plane))
    return range(min(max(1, plane.speed + slower), top), top + 1)


def usual_speed(plane: Plane) -> int:
    """Return the speed nearest to the one last set that the aircraft can set now."""
    allowed = settable_speeds(plane)
    return min(max(plane.throttle, allowed[0]), allowed[-1])


def speed_refusal(plane: Plane, speed: int) -> IllegalAction | None:
    allowed = settable_speeds(plane)
    if speed in allowed:
        return None
    if speed > speed_limit(plane):
        how, rule = ("loaded", "loaded") if plane.loaded else ("in level flight", "speed")
        return IllegalAction(f"{plane.name} can do at most speed {speed_limit(plane)} {how}.", rule)
    engine = "damaged engine" if plane.engine_hits else "engine"
    return IllegalAction(
        f"From speed {plane.speed}, the {engine} of {plane.name} allows {allowed[0]} to {allowed[-1]}.",
        "speed",
    )
