"""What a position is worth to the rookie, in points.

Every aircraft is flown a few impulses ahead, up to its marker and then straight on. The worth is the score,
adjusted for the shots that this would bring, for who would point at whose tail, and for each aircraft's
damage, bombing mission and distance from its wingman.
"""

from functools import lru_cache
from math import atan2, pi, sqrt

from rules.core.hexes import Hex, seen_from
from rules.mig_alley_ace.ai.attrition import mean_damage
from rules.mig_alley_ace.break_off import break_off_modifiers
from rules.mig_alley_ace.gunfire import Shot, aim, shots, under_turrets
from rules.mig_alley_ace.loads import BOMBING_RANGE
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.preview import Forecast, forecast
from rules.mig_alley_ace.scenario import Scenario, hex_at
from rules.mig_alley_ace.state import IMPULSES, Phase, Plane, State
from rules.mig_alley_ace.victory import on_mission, scores

HORIZON = 5
"""How many impulses ahead each aircraft is flown."""
CERTAINTY = (0.8, 0.55, 0.4, 0.25, 0.15)
"""The share of a shot's worth that counts, for each impulse up to `HORIZON`."""
GLANCES = (1, 4)
"""The impulses ahead, counted from 0, at which to judge who points at whose tail."""
WIN = 1.0
KILLS_PER_DAMAGE = 0.085
ANGLES = 0.9
ENERGY = 0.012
FORMATION = 0.035
STATION = 2
"""A wingman is content within this many hexes."""


def evaluate(state: State) -> float:
    first, second = scores(state)
    lead = first - second
    if state.phase is Phase.OVER:
        return lead + WIN * ((lead > 0) - (lead < 0))
    clock, planes = state.clock, state.flying
    left = state.scenario.victory.turns * IMPULSES - clock
    ahead = {plane.number: forecast(plane, clock, HORIZON) for plane in planes}
    for plane in planes:
        worth = _prospects(state, plane, ahead, left) + _attacks(state, plane, ahead, left)
        lead += -worth if plane.side else worth
    for one, other in state.scenario.pairs:
        if one in ahead and other in ahead:
            gap = _out_of_formation(ahead[one].track[HORIZON - 1], ahead[other].track[HORIZON - 1])
            lead += gap if state.plane(one).side else -gap
    return lead


def _prospects(state: State, plane: Plane, ahead: dict[int, Forecast], left: int) -> float:
    """Estimate the points that an aircraft will gain or give away in the `left` impulses, gunfire apart."""
    points, own, card = state.scenario.victory, ahead[plane.number], plane.card
    later = own.track[-1]
    wounds = plane.pilot_hits + plane.structure_hits + plane.engine_hits
    frailty = 0.3 * min(1.4, plane.damage / card.capacity) + 0.06 * wounds + 0.1 * (not plane.ammunition)
    worth = -points.kill * (frailty * min(1, 0.3 + left / 40) + 0.3 * plane.burning)
    worth -= (1 if plane.spinning else 1 - own.control) * (0.5 + 0.6 / (1 + later.altitude))
    worth += ENERGY * (min(later.speed, card.max_level) + 2.4 * later.altitude) - 0.03 * max(
        0, 4 - later.speed
    )
    leaving = 0 if plane.bombed else -points.departure
    if on_mission(state, plane):
        worth += points.bombs * _delivery(state, plane, own, left)
    elif plane.bombed and card.large:
        worth -= 0.4
    if state.scenario.map and not (plane.bombed and card.large):
        worth -= (points.departure + 1) * _edge_danger(state, own)
    if plane.breaking_off:
        chance = beats(break_off_modifiers(state, plane).total)
        worth += chance * (leaving - worth - (0.3 if plane.ammunition and not card.large else 0))
    return worth


def _delivery(state: State, plane: Plane, own: Forecast, left: int) -> float:
    """Return the share of the points for bombing that a bomber can expect.

    The share depends on the impulse in which its bombs should arrive, so merely flying on does not change it.
    """
    target, end = state.scenario.targets[plane.side], own.end
    assert target
    impulses = next((n for n, p in enumerate(own.track) if p.hex.distance(target) <= BOMBING_RANGE), None)
    if impulses is not None:
        delay = float(impulses)
    else:
        delay = own.impulses + hexes_to_bomb(end.hex, end.facing, target) * IMPULSES / plane.card.max_load
    start = hex_at(*state.scenario.roster[plane.number - 1][1].at)
    lateness = state.clock + delay - start.distance(target) * IMPULSES / plane.card.max_load
    return 0.7 / (1 + 0.025 * max(-10, lateness) + 0.1 * max(0, delay - left))


def hexes_to_bomb(place: Hex, facing: int, target: Hex) -> float:
    """Estimate how far a bomber has to fly, with the detour of turning towards its target."""
    q, t = seen_from(place, facing, target)
    detour = 0 if abs(q) <= BOMBING_RANGE and t < 0 else 0.5 + 16 * off_the_nose(q, t) ** 1.5
    return place.distance(target) - BOMBING_RANGE + detour


def _edge_danger(state: State, own: Forecast) -> float:
    holds, end = state.scenario.holds, own.end
    if not all(holds(plane.hex) for plane in own.track[: own.impulses]):
        return 1
    needed = 2 + end.card.turn.hexes[end.speed - 1] + end.loaded
    return cramping(state.scenario, end.hex, end.facing, needed)


def cramping(scenario: Scenario, place: Hex, facing: int, needed: int) -> float:
    """Rate from 0 to 1 the danger of leaving the map, for an aircraft that needs so many hexes to turn."""
    if scenario.holds(place.toward(facing, needed)):
        return 0
    room = next(hexes for hexes in range(needed) if not scenario.holds(place.toward(facing, hexes + 1)))
    return 0.7 * (1 - room / needed) ** 2


def _attacks(state: State, plane: Plane, ahead: dict[int, Forecast], left: int) -> float:
    if not plane.ammunition or plane.spinning:
        return 0
    scenario, clock, track = state.scenario, state.clock, ahead[plane.number].track
    reach = plane.card.turrets.reach if plane.card.turrets else scenario.gun_chart.reach
    kills, angles = 0.0, [0.0]
    if state.phase is Phase.ATTACK and plane.number in state.queue:
        kills += max(map(_kills, shots(state, plane)), default=0)
    for enemy in state.enemies(plane):
        other = ahead[enemy.number].track
        if plane.hex.distance(enemy.hex) <= reach + 2 * HORIZON:
            for step in range(min(HORIZON, left)):
                firer, target = track[step], other[step]
                if firer.moved_at == clock + step + 1 and firer.hex.distance(target.hex) <= reach:
                    if isinstance(shot := aim(scenario, firer, target), Shot):
                        kills += CERTAINTY[step] * _kills(shot)
                    elif under_turrets(scenario, firer, target):
                        kills += CERTAINTY[step] * 0.1 * KILLS_PER_DAMAGE
        if not plane.card.large:
            prize = 1.4 if enemy.load else 1
            angles.append(prize * sum([_angles(track[step], other[step]) for step in GLANCES]) / len(GLANCES))
    hunting = 0.25 if plane.load else 1
    return scenario.victory.kill * kills + ANGLES * hunting * max(angles)


def _kills(shot: Shot) -> float:
    return KILLS_PER_DAMAGE * mean_damage(shot.guns, shot.net)


def _angles(plane: Plane, enemy: Plane) -> float:
    q, t = seen_from(plane.hex, plane.facing, enemy.hex)
    return _advantage(q, t, (enemy.facing - plane.facing) % 6, abs(plane.altitude - enemy.altitude))


@lru_cache(16_384)
def _advantage(q: int, t: int, facing: int, levels: int) -> float:
    """Rate from 0 to 1 how well an aircraft at 0, 0 facing north is placed against an enemy at `q`, `t`.

    Pointing at the enemy counts for something at any range.
    """
    here, there = Hex(0, 0), Hex(q, t)
    hexes = here.distance(there)
    if not hexes:
        return 0.25 if facing == 0 else 0.15
    pointing = 1 - off_the_nose(q, t)
    behind = off_the_nose(*seen_from(there, facing, here))
    close = 1 / (1 + (max(0, hexes - 2) / 4) ** 2)
    return (
        pointing
        * (0.3 + 0.7 * pointing * (0.15 + 0.85 * behind) * close)
        / (1 + 0.15 * levels * sqrt(levels))
    )


def off_the_nose(q: int, t: int) -> float:
    """Return the bearing of an offset, from 0 for dead ahead to 1 for dead astern."""
    return abs(atan2(q * sqrt(3), -2 * t - q)) / pi


def _out_of_formation(one: Plane, other: Plane) -> float:
    return FORMATION * (
        max(0, one.hex.distance(other.hex) - STATION) + 0.5 * abs(one.altitude - other.altitude)
    )
