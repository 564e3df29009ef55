"""The signs that say where a jet is: beside an enemy, beside its leader, and on the board.

Offsets are as in `pursuit`. The game is nearly the same in a mirror, so every offset is mirrored to put the
other jet on the right. That halves what the fit has to learn.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import atan2, degrees, hypot, sqrt
from typing import NamedTuple

from rules.core.hexes import Hex, length, turned
from rules.jet_duel.ai.fitted.network import crossed, hats
from rules.jet_duel.ai.pursuit import can_fly_inside, gun_runs, launch_run
from rules.jet_duel.arcs import Quadrant, quadrant_at, radar_arc_holds, visual_arc_holds
from rules.jet_duel.paths import Airspace
from rules.jet_duel.turning import turn_chance

FAR = 15
"""Beyond this many hexes, two jets' airspeeds are left out of their geometry."""
OUT_OF_SIGHT, HIGH_ABOVE = 19, 9
"""A longer range, or more steps of height between two jets, counts as this many."""
AMPLE_ROOM, AMPLE_MOVES = 24, 5

Spot = tuple[int, int]
Place = tuple[int, int, int]
"""A jet's `left`, `right` and `crossing`, as another jet sees it."""


class Bearings(NamedTuple):
    """How two jets lie, without their heights. A hand is 1 for right, -1 for left and 0 for in line."""

    place: Place
    """The second jet's place, mirrored if it is on the left."""
    hexes: int
    spot: Spot
    """An offset that has the second jet's quadrant and range."""
    hand: int
    back_spot: Spot
    """`spot` for the first jet, as the second sees it."""
    back_hand: int


@lru_cache(maxsize=16_000)
def bearings(left: int, right: int, crossing: int) -> Bearings:
    back = turned(-left, -right, -crossing)
    place = max((right, left, -crossing % 6), (left, right, crossing), key=lambda each: each[1:])
    return Bearings(place, length(left, right), *_spot(left, right), *_spot(*back))


def _spot(left: int, right: int) -> tuple[Spot, int]:
    hexes = min(length(left, right), OUT_OF_SIGHT)
    spots = {
        Quadrant.FRONT_QUARTER: (-1, hexes),
        Quadrant.REAR_QUARTER: (-hexes, hexes),
        Quadrant.REAR_ARC: (-hexes, 0),
    }
    return spots.get(quadrant_at(left, right), (0, hexes)), (right > left) - (right < left)


def _angles(left: float, right: float, crossing: int) -> tuple[float, float, float]:
    """Return the range, the second jet's bearing from the first, and the first's from the second."""
    aside, ahead = (right - left) / 2, (left + right) * sqrt(3) / 2
    if not (hexes := hypot(aside, ahead)):
        return 0.0, 90.0, 90.0
    bearing = round(degrees(atan2(aside, ahead)), 6)
    return hexes, bearing, (bearing - 60 * crossing) % 360 - 180


def _noses(left: float, right: float, crossing: int) -> list[float]:
    """Return signs for how each jet points at the other, which fade with the range, and for the range."""
    hexes, bearing, back = _angles(left, right, crossing)
    both = crossed(hats(abs(bearing), 0, 45, 100, 180), hats(abs(back), 0, 45, 100, 180))
    near = max(0.0, min(1.0, (14 - hexes) / 9))
    return [near * each for each in both] + hats(hexes, 0, 2, 4, 7, 12)


def _moves(airspeed: int) -> Iterator[tuple[int, int, int]]:
    """Yield the hexes to the left and right, and the turn, of each level move."""
    for lefts in range(airspeed + 1):
        rights = airspeed - lefts
        for hand in sorted({0, (rights > lefts) - (rights < lefts)}):
            yield lefts, rights, hand


def _gun_run(left: int, right: int, crossing: int, airspeed: int) -> float:
    """Rate from 0 to 1 the best gun shot that a level move can give."""
    if length(left, right) > airspeed + 2:
        return 0.0
    runs = gun_runs(left, right, 0, crossing, airspeed)
    return max([(modifier + 3) / (10 if hand else 6) for hand, modifier in runs], default=0.0)


def chase(place: Place, airspeed: int, other_airspeed: int) -> list[float]:
    """Return the signs for two enemies on the plan. The first jet moves before the second."""
    left, right, crossing = place
    hexes, bearing, back = _angles(left, right, crossing)
    both = crossed(hats(bearing, 0, 45, 100, 180), hats(abs(back), 0, 45, 100, 180))
    behind = turned(-left, -right, -crossing)
    half = airspeed / 2
    course = [each / 2 for each in turned(other_airspeed, other_airspeed, crossing)]
    replies = [
        _gun_run(*turned(lefts - left, rights - right, -crossing), (hand - crossing) % 6, other_airspeed)
        for lefts, rights, hand in (_moves(airspeed) if hexes < 11 else ())
    ] or [0.0]
    launches = [
        quality
        for least in (4, 5)
        for quality in launch_run(left, right, crossing, airspeed, other_airspeed, least, 10)
    ]
    return [
        *hats(length(left, right), 0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 24, 40),
        *hats(bearing, 0, 30, 60, 90, 120, 150, 180),
        *hats(back, -180, -135, -90, -60, -30, 0, 30, 60, 90, 135, 180),
        *[crossing == each for each in range(6)],
        *crossed(both, hats(hexes, 2, 6, 13, 45)[:3]),
        *_noses(left - half, right - half, crossing),
        *_noses(left - half + course[0], right - half + course[1], crossing),
        _gun_run(left, right, crossing, airspeed),
        sum(replies) / len(replies),
        sorted(replies)[len(replies) // 4],
        min(replies),
        *launches,
        *[can_fly_inside(left, right, airspeed, least) for least in (4, 5)],
        *[can_fly_inside(*behind, other_airspeed, least) for least in (4, 5)],
    ]


def sight(spot: Spot, above: int, bank: int, pitch: int) -> list[float]:
    """Return the signs for what a pilot can see and lock at a spot. A bank of 1 is towards it."""
    hexes, quadrant = length(*spot), quadrant_at(*spot)
    seen = visual_arc_holds(*spot, above, bank, pitch)
    ahead, in_radar = seen and sum(spot) > 0, radar_arc_holds(*spot, above, pitch)
    distance = hexes + 2 * max(0, above - hexes // 2, -above)
    near = max(0.0, min(1.0, (14 - hexes) / 10))
    quadrants = [near * (quadrant is each) for each in Quadrant]
    return [
        *[ahead and distance <= limit for limit in (6, 12, 18, 99)],
        seen and not ahead and distance <= 12,
        *[in_radar and hexes <= limit for limit in (6, 10, 12, 99)],
        bank > 0,
        bank < 0,
        *crossed(quadrants[1:], [1, bank > 0, bank < 0]),
        pitch > 0,
        pitch < 0,
        pitch * max(-1, min(1, above / 2)),
        *hats(above, -HIGH_ABOVE, -5, -3, -1, 0, 1, 3, 5, HIGH_ABOVE),
        *[near * each for each in hats(above, -6, -3, -1, 0, 1, 3, 6)],
    ]


def station(place: Place, lead: int) -> list[float]:
    """Return the signs for where a wingman has his leader, who flies `lead` hexes before he next rolls."""
    left, right, crossing = place
    hexes, bearing, back = _angles(left, right, crossing)
    ends = [turned(lead - rights, rights, crossing) for rights in range(lead + 1)]
    ahead = [left + a + right + b > 0 and length(left + a, right + b) <= 12 for a, b in ends]
    signs = [
        *hats(hexes, 0, 2, 4, 7, 11, 16, 30),
        *hats(bearing, 0, 45, 90, 135, 180),
        *hats(back, -180, -90, 0, 90, 180),
        *[crossing == each for each in range(6)],
        *[each * (hexes < 13) for each in hats(left + right, -6, -2, 0, 1, 3, 6)],
        sum(ahead) / len(ahead),
        any(ahead),
    ]
    return crossed([lead > 0, not lead], signs)


class Room(NamedTuple):
    """How far a jet can fly before the edge: straight on, and 30° and 90° off to the roomier side."""

    hand: int
    """The roomier side."""
    hexes: tuple[int, ...]
    """Those three distances, and the one 90° off to the other side, each rounded down where it is ample."""
    moves: tuple[tuple[int, ...], ...]
    """The three distances in whole moves, at airspeeds 2, 3 and 4."""


@lru_cache(maxsize=8000)
def room_at(place: Hex, heading: int, airspace: Airspace) -> Room:
    def run(*directions: int) -> int:
        at = place
        for hexes in range(AMPLE_ROOM):
            if (at := at.toward(heading + directions[hexes % len(directions)])) not in airspace:
                return hexes
        return AMPLE_ROOM

    ahead, left, right = max(run(0, 1), run(1, 0)), (run(0), run(-1)), (run(1), run(2))
    hand = 1 if sum(right) > sum(left) else -1
    roomier, other = (right, left)[::hand]
    return Room(
        hand,
        tuple(hexes - hexes % (1 + hexes // 6) for hexes in (ahead, *roomier, other[1])),
        tuple(tuple(min(each // speed, AMPLE_MOVES) for each in (ahead, *roomier)) for speed in (2, 3, 4)),
    )


def room(rough: tuple[int, ...], bank: int) -> list[float]:
    """Return the signs for the room around a jet. A bank of 1 is towards the roomier side."""
    rooms = [share for hexes in rough for share in hats(hexes, 0, 3, 6, 10, 16, AMPLE_ROOM)]
    return rooms + crossed([bank > 0, bank < 0], hats(rough[0], 3, 9, 20)[:2])


def edge(moves: tuple[int, int, int], lapse: int, score: int) -> list[float]:
    """Return the signs for the danger of the edge, from the whole moves that a jet has room for each way.

    The pilot loses awareness `lapse` times in ten, and his next turn needs `score` on the die.
    """
    (ahead, veering, turning), drifts = moves, lapse / 10
    stuck = 1 - (1 - drifts) * turn_chance(score)
    adrift = drifts ** (ahead + 1) if ahead < AMPLE_MOVES else 0.0
    risks = [stuck ** (each + 1) if each < AMPLE_MOVES else 0.0 for each in moves]
    return [
        *[ahead == each for each in range(AMPLE_MOVES)],
        *[veering == each for each in range(3)],
        *[turning == each for each in range(3)],
        2 * drifts,
        3 * adrift,
        sqrt(adrift),
        *risks,
        *map(sqrt, risks),
        not (veering or ahead),
    ]


def height(steps: int, floor: int) -> list[float]:
    """Return the signs for a jet that is this many steps above the lowest altitude in play."""
    return [*hats(steps, 0, 1, 2, 4, 8, 13, 18, 21, 23), (floor + steps) / 48]
