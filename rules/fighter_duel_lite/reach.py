"""What a fighter could do on its next move, for warning players and for computer pilots."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rules.core.hexes import DIRECTIONS, Hex
from rules.fighter_duel_lite.actions import Manoeuvre
from rules.fighter_duel_lite.board import BOARD, FAST, Pose, deflection, hexes_from_edge
from rules.fighter_duel_lite.combat import DAMAGE_POINTS
from rules.fighter_duel_lite.flight import energy_after, manoeuvres, pose_after
from rules.fighter_duel_lite.state import Fighter
from rules.fighter_duel_lite.victory import ENGAGEMENT_POINTS

LOOKAHEAD = 4
"""A fighter that can stay on the board for this many moves is taken to be safe from the edge."""


@cache
def useful_manoeuvres(skilled: bool, step: int, energy: int) -> tuple[Manoeuvre, ...]:
    """List the manoeuvres at full throttle, and those throttled back just enough not to be fast."""
    return tuple(
        each
        for each in manoeuvres(skilled, step, energy)
        if not each.throttle or energy_after(energy, each) == FAST - 1
    )


def endings(pose: Pose, skilled: bool) -> list[Pose]:
    """List the poses in which the useful manoeuvres end. Some may be off the board."""
    return [pose_after(pose, each) for each in useful_manoeuvres(skilled, pose.step, pose.energy)]


def threat(attacker: Fighter, target: Fighter, obstacles: Sequence[Pose] = ()) -> int:
    """Return the most points that the attacker's next move could score if the target stays where it is.

    The attacker may not stop on any of the `obstacles`. No other fighter is taken to be in his way.
    """
    pose, aim = attacker.pose, target.pose
    table = _attacks(attacker.skilled, target.skilled, pose.step, pose.heading, pose.energy)
    ways = table.get((aim.hex.q - pose.hex.q, aim.hex.t - pose.hex.t, aim.step, aim.heading))
    if not ways:
        return 0
    taken = [each.hex for each in obstacles if each.step == aim.step]
    stops = [(points, Hex(pose.hex.q + q, pose.hex.t + t)) for points, q, t in ways]
    return max([points for points, stop in stops if stop in BOARD and stop not in taken], default=0)


@lru_cache(maxsize=256)
def _attacks(
    skilled: bool, target_skilled: bool, step: int, heading: int, energy: int
) -> dict[tuple[int, int, int, int], set[tuple[int, int, int]]]:
    """Tabulate the attacks that one move from 0, 0 can make.

    A key is the target's q, t, step and heading. Each attack is its points, and the q and t to fly to.
    """
    table: dict[tuple[int, int, int, int], set[tuple[int, int, int]]] = {}
    for end in endings(Pose(Hex(0, 0), step, heading, energy), skilled):
        (q, t), (ahead_q, ahead_t) = (end.hex.q, end.hex.t), DIRECTIONS[end.heading]
        for course in range(6):
            angle = deflection(end.heading, course)
            if angle in DAMAGE_POINTS:
                table.setdefault((q, t, end.step, course), set()).add((DAMAGE_POINTS[angle], q, t))
                if skilled or not target_skilled or not angle:
                    key = (q + ahead_q, t + ahead_t, end.step, course)
                    table.setdefault(key, set()).add((ENGAGEMENT_POINTS, q, t))
    return table


@lru_cache(maxsize=20_000)
def moves_left(pose: Pose, skilled: bool, most: int = LOOKAHEAD) -> int:
    """Count the moves that a fighter could still make without leaving the board, up to `most`."""
    if not most:
        return 0
    best = 0
    for end in sorted(endings(pose, skilled), key=lambda end: -hexes_from_edge(end.hex)):
        if best == most or end.hex not in BOARD:
            break
        best = max(best, 1 + moves_left(end, skilled, most - 1))
    return best
