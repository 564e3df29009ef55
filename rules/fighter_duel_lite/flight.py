"""Flight: height, path, turn and energy. Nothing here knows of other fighters."""

from functools import cache, lru_cache
from itertools import product

from rules.core.contract import IllegalAction
from rules.core.hexes import Hex
from rules.core.modifiers import Modifiers
from rules.fighter_duel_lite.actions import Manoeuvre
from rules.fighter_duel_lite.board import FAST, LEFT, MOST_ENERGY, RIGHT, TOP_STEP, Pose

BEARINGS = {"L": LEFT, "A": 0, "R": RIGHT}
CLIMBS = (-2, -1, 0, 1, 2)
PATHS = ("LL", "AL", "AA", "AR", "RR")
"""One path to each hex in reach. LA and RA are left out, because they end where AL and AR do."""
TURNS = (LEFT, 0, RIGHT)
THROTTLES = (0, 1, 2)
ENERGY_A_STEP = 3
"""The energy that a step of climb costs, and that a step of dive gives."""


def hexes_along(start: Hex, heading: int, path: str) -> tuple[Hex, ...]:
    entered = []
    for letter in path:
        start = start.toward(heading + BEARINGS[letter])
        entered.append(start)
    return tuple(entered)


def route(pose: Pose, manoeuvre: Manoeuvre) -> tuple[Hex, ...]:
    extra = "A" if pose.is_fast and manoeuvre.climb <= 0 else ""
    return hexes_along(pose.hex, pose.heading, extra + manoeuvre.path)


@lru_cache(maxsize=8192)
def energy_changes(energy: int, manoeuvre: Manoeuvre) -> Modifiers:
    return Modifiers.that_apply(
        (+1, "thrust", energy < FAST),
        (-ENERGY_A_STEP * manoeuvre.climb, "dive", manoeuvre.climb < 0),
        (-ENERGY_A_STEP * manoeuvre.climb, "climb", manoeuvre.climb > 0),
        (-2, "turn", manoeuvre.turn),
        (-manoeuvre.throttle, "throttle", manoeuvre.throttle),
    )


def energy_after(energy: int, manoeuvre: Manoeuvre) -> int:
    return min(energy + energy_changes(energy, manoeuvre).total, MOST_ENERGY)


def pose_after(pose: Pose, manoeuvre: Manoeuvre) -> Pose:
    return Pose(
        route(pose, manoeuvre)[-1],
        pose.step + manoeuvre.climb,
        (pose.heading + manoeuvre.turn) % 6,
        energy_after(pose.energy, manoeuvre),
    )


def fault(skilled: bool, step: int, energy: int, manoeuvre: Manoeuvre) -> IllegalAction | None:
    """Say why a manoeuvre cannot be flown, wherever on the board the fighter is."""
    return (
        _height_fault(step, energy, manoeuvre.climb)
        or _path_fault(skilled, manoeuvre.path)
        or _turn_fault(skilled, manoeuvre)
        or _energy_fault(energy, manoeuvre)
    )


def _height_fault(step: int, energy: int, climb: int) -> IllegalAction | None:
    if step + climb > TOP_STEP:
        return IllegalAction("That would climb above the highest step.", "altitude")
    if step + climb < 0:
        return IllegalAction("That would dive below the lowest step.", "altitude")
    if abs(climb) > 1 and energy < FAST:
        return IllegalAction(f"Changing two steps at once takes energy {FAST} or more.", "fast")
    return None


def _path_fault(skilled: bool, path: str) -> IllegalAction | None:
    if "L" in path and "R" in path:
        return IllegalAction("One move cannot go both left and right.", "paths")
    if "A" not in path and not skilled:
        return IllegalAction("Only a skilled pilot can fly both hexes to one side.", "paths")
    return None


def _turn_fault(skilled: bool, manoeuvre: Manoeuvre) -> IllegalAction | None:
    aside, turn = sum(BEARINGS[letter] for letter in manoeuvre.path), manoeuvre.turn
    if aside * turn < 0:
        return IllegalAction("A fighter can turn only to the side that it flew to.", "turns")
    if abs(aside) == 2 and not turn:
        return IllegalAction("Flying both hexes to one side must end in a turn that way.", "turns")
    if turn and not aside and not (skilled and manoeuvre.climb > 0):
        return IllegalAction("To turn after flying straight, a pilot must be skilled and climbing.", "turns")
    return None


def _energy_fault(energy: int, manoeuvre: Manoeuvre) -> IllegalAction | None:
    left = energy_after(energy, manoeuvre)
    if left < 1:
        return IllegalAction(
            f"That takes energy {energy + 1 - left}, and this fighter has {energy}.", "energy"
        )
    return None


@cache
def manoeuvres(skilled: bool, step: int, energy: int) -> tuple[Manoeuvre, ...]:
    """List one legal manoeuvre for each outcome. None throttles back if it would still end at full energy."""
    every = (Manoeuvre(*parts) for parts in product(CLIMBS, PATHS, TURNS, THROTTLES))
    return tuple(
        each
        for each in every
        if not fault(skilled, step, energy, each)
        and not (each.throttle and energy_after(energy, each) == MOST_ENERGY)
    )
