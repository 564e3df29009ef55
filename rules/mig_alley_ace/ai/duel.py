"""How many good bursts one aircraft can expect to fire at another.

The bursts that both markers already settle are counted exactly. The rest is the sum of a few weights, each
looked up by one aspect of how the two will stand when their markers end. `fitting.mig_alley_duels` learns the
weights from duels.
"""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from math import atan2, pi, sqrt

from rules.core.hexes import length, turned
from rules.core.win_curves import logistic
from rules.mig_alley_ace.ai.flights import BEYOND, HOLDS_FIRE, ROW, TURNS, Flight, reach
from rules.mig_alley_ace.cards import Turrets

FILE = files("rules.mig_alley_ace.ai") / "duel.json"
UNIT = 100
"""The file holds each weight as a whole number of hundredths."""

QUALITY = {3: 1.0, 2: 0.8, 1: 0.6, 0: 0.42, -1: 0.27, -2: 0.15, -3: 0.07}
"""The worth of a burst beside one from dead astern, by what its position, markers and altitude add."""
MOST = 4
"""The most bursts that count. Each burst takes its share of this from the worth of those after it."""
PATIENCE = 0.97
"""A burst counts for this much of one that comes an impulse sooner."""
OTHER_LEVEL = -2

CLOSE = 5
"""Up to this range, every hex and facing has a weight of its own."""
FAR = 8
"""Beyond this range between their markers, no chances in reach are looked for."""
CELLS = (2 * CLOSE + 1) * (CLOSE + 1) * 6 + 5 * 7 * 7
SECTORS = 4 * 4 * 4
LOOSE = 4
TABLES = {
    "constant": 1,
    "cell": CELLS,
    "cell and who is free first": CELLS * 3,
    "sector and the wait": SECTORS * 8,
    "sector and firer's speed": SECTORS * 10,
    "sector and target's speed": SECTORS * 10,
    "sector and gap in speed": SECTORS * 9,
    "sector and gap in altitude": SECTORS * 7,
    "sector and firer's agility": SECTORS * 8,
    "sector and target's agility": SECTORS * 8,
    "firer's speed and impulse": 10 * 11,
    "target's speed and impulse": 10 * 11,
    "chances in reach": (BEYOND + 1) * (LOOSE + 1) * 3,
}
"""The size of each table of weights. A second set of tables serves for targets that hold their course."""
SIZE = sum(TABLES.values())
_STARTS = [0, *accumulate(TABLES.values())]


@cache
def shipped_weights() -> list[int]:
    tables = json.loads(FILE.read_bytes())
    return [weight for kind in ("fighter", "steady") for name in TABLES for weight in tables[kind][name]]


def quality(modifier: int) -> float:
    return QUALITY.get(min(modifier, 3), 0.0)


@lru_cache(8192)
def expected_bursts(firer: Flight, target: Flight, steady: bool, marks_last: bool) -> float:
    """Return the bursts to expect, from 0 to `MOST`. A `steady` target is one that seldom turns."""
    settled, share = settled_bursts(firer, target)
    weights = shipped_weights()
    odds = sum([weights[index] for index in aspects(firer, target, steady, marks_last)])
    return settled + share * MOST * logistic(odds / UNIT)


def settled_bursts(firer: Flight, target: Flight) -> tuple[float, float]:
    """Return the bursts until the first marker ends, and the share for which later bursts then count."""
    bursts, share = 0.0, 1.0
    for step in range(min(firer.impulses, target.impulses)):
        share *= PATIENCE
        if burst := _marked_burst(firer, target, step):
            bursts += share * burst
            share *= 1 - burst / MOST
    return bursts, share


def passing_bursts(firer: Flight, target: Flight) -> float:
    """Return the bursts of a bomber that holds its course, at a target that may not hold its own."""
    steps = range(min(len(firer.poses), len(target.poses)))
    return sum([_marked_burst(firer, target, step) / (1 + target.poses[step][6] / 2) for step in steps])


def turret_damage(turrets: Turrets, bomber: Flight, target: Flight) -> float:
    """Return the mean damage that a bomber's gunners do to a slow target, if both hold their course."""
    rolls = sum(
        own[5] != HOLDS_FIRE
        and abs(other[3] - own[3]) <= 1
        and length(other[0] - own[0], other[1] - own[1]) <= turrets.reach
        for own, other in zip(bomber.poses[:BEYOND], target.poses, strict=False)
    )
    return rolls * turrets.hits_on / 10 * sum(turrets.damage) / len(turrets.damage)


def _marked_burst(firer: Flight, target: Flight, step: int) -> float:
    q, t, facing, altitude, climbed, aim, _ = firer.poses[step]
    other = target.poses[step]
    numbers = firer.airframe.sights[facing].get((other[0] - q) * ROW + other[1] - t)
    if numbers is None or aim == HOLDS_FIRE:
        return 0.0
    above = other[3] - altitude
    if abs(above) > 1 or above * climbed < 0:
        return 0.0
    if other[:2] == (q, t) and not above and (other[2] != facing or other[5] != HOLDS_FIRE):
        return 0.0
    return quality(numbers[(other[2] - facing) % 6] + aim + (OTHER_LEVEL if above else 0))


def aspects(firer: Flight, target: Flight, steady: bool, marks_last: bool) -> list[int]:
    """List the weights that apply. `marks_last` says who would see the other's marker if both were free."""
    q, t, facing, altitude = firer.end
    other_q, other_t, other_facing, other_altitude = target.end
    a, c, b, d = TURNS[-facing]
    dq, dt = other_q - q, other_t - t
    cell, sector = _cell(a * dq + b * dt, c * dq + d * dt, (other_facing - facing) % 6)
    wait = max(-3, min(3, target.impulses - firer.impulses))
    at = _STARTS
    found = [
        0,
        at[1] + cell,
        at[2] + cell * 3 + (wait >= 0) + (wait > 0),
        at[3] + sector * 8 + wait + 3 + (wait > 0 or (not wait and marks_last)),
        at[4] + sector * 10 + firer.speed - 1,
        at[5] + sector * 10 + target.speed - 1,
        at[6] + sector * 9 + max(-4, min(4, firer.speed - target.speed)) + 4,
        at[7] + sector * 7 + max(-3, min(3, altitude - other_altitude)) + 3,
        at[8] + sector * 8 + firer.agility,
        at[9] + sector * 8 + target.agility,
        at[10] + (firer.speed - 1) * 11 + firer.impulse,
        at[11] + (target.speed - 1) * 11 + target.impulse,
    ]
    if length(dq, dt) <= FAR:
        found += [at[12] + each for each in _chances_in_reach(firer, target)]
    return [SIZE + index for index in found] if steady else found


def _chances_in_reach(firer: Flight, target: Flight) -> Iterable[int]:
    """List the unsettled bursts that the firer could take if the target flew straight on after its marker.

    Each is classed by how far the firer must fly past its marker, how far the target does, and its quality.
    """
    found = []
    free, first = firer.impulses, min(firer.impulses, target.impulses)
    for step in range(first, min(free, first + BEYOND)):
        if burst := _marked_burst(firer, target, step):
            found.append(min(LOOSE, target.poses[step][6]) * 3 + (burst > 0.3) + (burst > 0.7))
    q, t, facing, altitude = firer.end
    a, c, b, d = TURNS[-facing]
    covered = reach(firer.airframe, firer.speed, firer.impulse)
    for step in range(free, first + BEYOND):
        other_q, other_t, other_facing, other_altitude, _, _, loose = target.poses[step]
        dq, dt = other_q - q, other_t - t
        best = HOLDS_FIRE
        for numbers, turn, levels, climbed, aim in covered[step - free].get(
            (a * dq + b * dt) * ROW + c * dq + d * dt, ()
        ):
            above = other_altitude - altitude - levels
            if -1 <= above <= 1 and above * climbed >= 0:
                modifier = numbers[(other_facing - facing - turn) % 6] + aim + (OTHER_LEVEL if above else 0)
                if modifier > best:
                    best = modifier
        if best >= -2:
            found.append(((step - free + 1) * (LOOSE + 1) + min(LOOSE, loose)) * 3 + (best > -1) + (best > 1))
    return found


@lru_cache(8192)
def _cell(q: int, t: int, facing: int) -> tuple[int, int]:
    """Class where a target is and how it faces, finely and then coarsely. Mirror images share a class."""
    if q < 0 or (q == 0 and facing > 3):
        q, t, facing = -q, t + q, -facing % 6
    hexes = length(q, t)
    bearing = _twelfths(q, t)
    aspect = _twelfths(*turned(-q, -t, -facing)) if hexes else 6 - 2 * min(facing, 6 - facing)
    if hexes <= CLOSE:
        cell = (q * (2 * CLOSE + 1) + t + CLOSE) * 6 + facing
    else:
        band = sum(hexes > limit for limit in (7, 9, 12, 17))
        cell = CELLS - 1 - ((band * 7 + bearing) * 7 + aspect)
    ring = sum(hexes > limit for limit in (2, 4, FAR))
    return cell, (ring * 4 + (0, 0, 1, 2, 2, 3, 3)[bearing]) * 4 + (0, 0, 1, 1, 2, 3, 3)[aspect]


def _twelfths(q: int, t: int) -> int:
    """Return how far an offset lies off the nose, from 0 to 6, in twelfths of a circle."""
    return round(6 * abs(atan2(q * sqrt(3), -2 * t - q)) / pi) if q or t else 0
