"""The geometry of one jet chasing another, as the evaluation estimates it.

A place is so many hexes `left` and `right` of a jet, as `arcs.offset` gives it, and so many steps `above`.
`crossing` is the target's heading less the attacker's, from 0 to 5. When a jet turns right, a place is
`turned` the other way. All these are small numbers, so the answers are cached.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import acos, cos, exp, hypot, pi, sin

from rules.core.hexes import length, turned
from rules.jet_duel.altitude import PITCH, STEPS
from rules.jet_duel.arcs import radar_arc_holds

remembered = lru_cache(maxsize=10_000)

USUAL_TURN = 0.7
"""The usual chance that a turn succeeds, whatever the jet and its height."""
SURPRISE = 0.2
"""The share of a missile's worth that is left if its target can fly inside its minimum range.

The share is not 0, because the target may lose awareness first.
"""


def _flights(left: int, right: int, above: int, airspeed: int) -> Iterator[tuple[int, ...]]:
    """Yield a tuple for each way that a jet can fly one move without turning.

    It holds the place's new `left`, `right` and `above`, and then the steps that the jet climbed, its pitch,
    and the hexes that it flew to the left and to the right.
    """
    for vertical, steps in STEPS[airspeed].items():
        pitch = PITCH[vertical]
        hexes = airspeed - 1 if pitch and airspeed > 2 else airspeed
        for lefts in range(hexes + 1):
            yield left - lefts, right - hexes + lefts, above - steps, steps, pitch, lefts, hexes - lefts


@remembered
def gun_runs(left: int, right: int, above: int, crossing: int, airspeed: int) -> tuple[tuple[int, int], ...]:
    """Pair each turn (-1, 0 for none, or 1) that can give a gun shot next move with its best modifier."""
    best: dict[int, int] = {}
    for a, b, up, steps, pitch, lefts, rights in _flights(left, right, above, airspeed):
        if abs(up) > 1 or up * steps < 0 or length(a, b) > 2:
            continue
        for hand in (0, -1, 1):
            angle = (crossing - hand) % 6
            if angle in (2, 3, 4) or (hand and hand * (rights - lefts) < (pitch <= 0)):
                continue
            x, y = turned(a, b, -hand)
            if x >= 0 and y >= 0 and (x + y or not up):
                modifier = (x + y == 0) + (angle == 0) + (x + y < 2) - abs(hand)
                best[hand] = max(modifier, best.get(hand, modifier))
    return tuple(best.items())


@remembered
def can_fly_inside(left: int, right: int, airspeed: int, minimum_range: int) -> bool:
    """Say whether a jet can end its move inside the minimum range of a missile launched from this place."""
    return any(length(a, b) < minimum_range for a, b, *_ in _flights(left, right, 0, airspeed))


@remembered
def guidance(left: int, right: int, above: int, airspeed: int) -> float:
    """Return the chance of ending the next move with this place in the radar arc."""
    chance = 0.0
    for a, b, up, _, pitch, lefts, rights in _flights(left, right, above, airspeed):
        if radar_arc_holds(a, b, up, pitch):
            return 1.0
        if lefts != rights and radar_arc_holds(*turned(a, b, -1 if rights > lefts else 1), up, pitch):
            chance = USUAL_TURN
    return chance


@remembered
def guidance_after_evasion(
    left: int, right: int, above: int, crossing: int, airspeed: int, target_airspeed: int
) -> float:
    """Estimate the chance of keeping a target in the radar arc if it first breaks to the left or right."""
    breaks = [turned(*hexes, crossing) for hexes in ((target_airspeed, 0), (0, target_airspeed))]
    away = above + (1 if above >= 0 else -2)
    chances = [guidance(left + a, right + b, up, airspeed) for a, b in breaks for up in (above, away)]
    return (min(chances) + sum(chances) / 4) / 2


@remembered
def launch_run(
    left: int, right: int, crossing: int, airspeed: int, target_airspeed: int, minimum_range: int, reach: int
) -> tuple[float, float]:
    """Rate next move's best launch from 0 to 1, first for a radar missile and then for a shot from astern."""
    best = astern = 0.0
    for lefts in range(airspeed + 1):
        a, b = left - lefts, right - airspeed + lefts
        if a >= 0 and b >= 0 and 0 < a + b <= reach:
            x, y = turned(-a, -b, -crossing)
            quality = SURPRISE if can_fly_inside(x, y, target_airspeed, minimum_range) else 1.0
            best = max(best, quality * guidance_after_evasion(a, b, 0, crossing, airspeed, target_airspeed))
            astern = max(astern, quality * (x <= 0 and y <= 0))
    return best, astern


@remembered
def angles(left: int, right: int, crossing: int, lead: int, bank: int) -> tuple[float, float, float, float]:
    """Return four ratings of a jet's position, each from 0 to 1.

    They are for closing in, for guns, for a missile that attacks from any side, and for a missile that needs
    the target's tail. The target is first moved `lead` hexes straight on. A bank counts as the start of a
    turn.
    """
    course = crossing * pi / 3
    ahead = (left + right + lead * cos(course)) * sin(pi / 3)
    aside = (right - left) / 2 + lead * sin(course) * sin(pi / 3)
    hexes = hypot(ahead, aside)
    if hexes < 0.5:
        return 0.5, 0.15 * (1 + cos(course)), 0.0, 0.0

    def along(bearing: float) -> float:
        return 1 - acos(max(-1, min(1, (ahead * cos(bearing) + aside * sin(bearing)) / hexes))) / pi

    nose, tail = along(bank * pi / 18), along(course)
    guns = nose**2 * tail**2 * min(1, hexes / 3) * exp(-max(0, hexes - 4) / 6)
    missile = min(1, nose / 0.87) ** 4 * min(1, hexes / 6) * exp(-max(0, hexes - 11) / 4)
    return nose * exp(-hexes / 60), guns, missile * (0.3 + 0.7 * tail), missile * tail**3
