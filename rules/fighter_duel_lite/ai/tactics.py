"""Who is on whose tail. That pays only after several moves, so only the pilots that search are shown it."""

from functools import lru_cache
from math import exp, hypot, sqrt

from rules.core.abilities import Tactics
from rules.core.hexes import DIRECTIONS
from rules.fighter_duel_lite.actions import Action
from rules.fighter_duel_lite.state import Fighter, State

TAIL = 0.5
"""The victory points that it is worth to sit right behind an enemy and on his course."""
CLOSE = 2
"""Within this many hexes, a place on the tail counts in full."""


def insight(state: State) -> float:
    if state.ending:
        return 0.0
    blue, red = state.flight(0), state.flight(1)
    return TAIL * (_tails(blue, red) - _tails(red, blue))


def _tails(fighters: list[Fighter], enemies: list[Fighter]) -> float:
    total = 0.0
    for fighter in fighters:
        own = fighter.pose
        places = [
            _tail(pose.hex.q - own.hex.q, pose.hex.t - own.hex.t, own.heading, pose.heading)
            for pose in [enemy.pose for enemy in enemies]
        ]
        total += max(places, default=0.0)
    return total


@lru_cache(maxsize=20_000)
def _tail(q: int, t: int, heading: int, course: int) -> float:
    """Rate from 0 to 1 how well a fighter at 0, 0 tails an enemy at `q`, `t` whose heading is `course`."""
    x, y = _plane(q, t)
    hexes = hypot(x, y)
    if not hexes:
        return 0.0
    ways = _plane(*DIRECTIONS[heading]), _plane(*DIRECTIONS[course])
    pointing, fleeing = [(1 + (x * dx + y * dy) / hexes) / 2 for dx, dy in ways]
    return (pointing * fleeing) ** 2 * exp(-max(0.0, hexes - CLOSE) / 4)


def _plane(q: int, t: int) -> tuple[float, float]:
    return q * sqrt(3) / 2, t + q / 2


TACTICS = Tactics[State, Action](insight=insight)
