"""What shots are worth to the evaluation: shots open now, missiles in flight and shots a move away."""

from functools import cache

from msgspec.structs import replace

from rules.jet_duel.actions import Weapon
from rules.jet_duel.ai.pursuit import (
    SURPRISE,
    can_fly_inside,
    guidance,
    guidance_after_evasion,
    gun_runs,
    launch_run,
)
from rules.jet_duel.aircraft import Guidance, Guns
from rules.jet_duel.arcs import offset
from rules.jet_duel.combat import hit_points, near_miss_points, odds
from rules.jet_duel.events import Outcome
from rules.jet_duel.firing import launch_of, shots
from rules.jet_duel.gunfire import gun_modifiers
from rules.jet_duel.launching import guidance_bar, has_lock, launch_range
from rules.jet_duel.missiles import failure, missile_modifiers
from rules.jet_duel.scenario import Skill
from rules.jet_duel.state import Fate, Jet, Launch, Move, State
from rules.jet_duel.turning import TURN_TABLE, turn_chance
from rules.jet_duel.victory import VICTORY_POINTS

WIN = 5.0
"""The points that a win is worth beyond the score. Removing a jet nearly always wins the fight."""
AWARE = 0.87
"""The usual chance that a pilot keeps awareness for his next move."""
EVADED = 0.8
"""The share of a missile's worth that is left if its target evades but cannot get inside minimum range."""
NEXT_LAUNCH = 0.6
"""The worth of a launch that is still a move away, as a share of one already made."""
BURST, MISSILE = 0.06, 0.1
"""The points that an unspent burst of gunfire is worth, and an unspent missile."""


@cache
def attack_worth(modifier: int, machine_guns: bool, target: Skill, mock: bool) -> float:
    if mock:
        return hit_points(modifier, machine_guns, target) / 5
    chances = odds(modifier, machine_guns)
    return (
        chances[Outcome.NEAR_MISS] * near_miss_points(machine_guns, target)
        + chances[Outcome.DAMAGED] * (VICTORY_POINTS[Fate.DAMAGED][target] + 1 + WIN)
        + chances[Outcome.DOWNED] * (VICTORY_POINTS[Fate.DOWNED][target] + 1 + WIN)
    )


def _guns_worth(state: State, jet: Jet, target: Jet, modifier: int) -> float:
    machine_guns = jet.aircraft.guns is Guns.MACHINE_GUNS
    return attack_worth(modifier, machine_guns, target.pilot, state.scenario.mock_combat)


def _missile_worth(state: State, jet: Jet, launch: Launch, target: Jet, target_moves: bool) -> float:
    modifier = missile_modifiers(state, jet, launch, target).total
    if target_moves:
        modifier -= target.just_fired + (target.burned and launch.seeker == "heat")
    return attack_worth(modifier, False, target.pilot, state.scenario.mock_combat)


def in_flight(state: State, jet: Jet, launch: Launch, target: Jet, target_moves: bool) -> float:
    """Return a launched missile's worth in points. `target_moves` is true if the target moves first."""
    least = jet.missile(launch.seeker).guidance.minimum_range
    if target.fate or (not target_moves and launch.hex.distance(target.hex) < least):
        return 0.0
    share = 1.0
    if target_moves:
        inside = can_fly_inside(*offset(target.hex, target.heading, launch.hex), target.airspeed, least)
        share = SURPRISE if inside else EVADED
    if launch.seeker == "radar":
        if jet.fate or jet.shaken:
            return 0.0
        place = (*offset(jet.hex, jet.heading, target.hex), target.altitude - jet.altitude)
        crossing = (target.heading - jet.heading) % 6
        share *= AWARE * (
            guidance_after_evasion(*place, crossing, jet.airspeed, target.airspeed)
            if target_moves
            else guidance(*place, jet.airspeed)
        )
    return share and share * _missile_worth(state, jet, launch, target, target_moves)


def on_offer(state: State, jet: Jet, move: Move) -> float:
    """Return the worth of the best shot that a jet can take now, plus that of its missile from last turn."""
    best = 0.0
    for shot in shots(state, jet, move):
        target = state.jet(shot.target)
        if shot.weapon is Weapon.GUNS:
            worth = _guns_worth(state, jet, target, gun_modifiers(state, jet, move, target).total) - BURST
        else:
            launch = launch_of(jet, shot)
            worth = in_flight(state, jet, launch, target, True) - MISSILE * (1 + launch.paired)
        best = max(best, worth)
    if jet.launch:
        target = state.jet(jet.launch.target)
        if not failure(replace(jet, guided=not guidance_bar(state, jet, move)), jet.launch, target):
            best += _missile_worth(state, jet, jet.launch, target, False)
    return best


def threat(state: State, jet: Jet, target: Jet, left: int, right: int) -> float:
    """Return the worth of the jet's best shot next move, at a target that will not have moved by then."""
    if jet.shaken:
        return 0.0
    best, crossing = 0.0, (target.heading - jet.heading) % 6
    above = target.altitude - jet.altitude
    if jet.bursts and not jet.launch and left + right <= 6 and -3 < left < 7 and -3 < right < 7:
        for hand, modifier in gun_runs(left, right, above, crossing, jet.airspeed) if abs(above) < 5 else ():
            worth = _guns_worth(state, jet, target, modifier + _gunnery(jet, target)) - BURST
            best = max(best, worth * _gentle_turn_chance(jet, hand) if hand else worth)
    armed = jet.heat_seekers or jet.radar_missiles
    if armed and left >= 0 and right >= 0 and has_lock(state, jet, target):
        best = max(best, NEXT_LAUNCH * _next_launch(state, jet, target, left, right, crossing))
    return AWARE * best


def _gunnery(jet: Jet, target: Jet) -> int:
    """Total the gun modifiers that do not depend on where the jets are."""
    aircraft = jet.aircraft
    return (
        (jet.pilot is Skill.VETERAN)
        + target.just_fired
        - (jet.pilot is Skill.GREEN)
        - (aircraft.gunnery_penalty or aircraft.guns is Guns.EXTERNAL_CANNON)
        - (target.pilot is Skill.VETERAN)
        - (target.aircraft.turn_type < aircraft.turn_type or target.airspeed > jet.airspeed)
        - jet.attacked
    )


def _gentle_turn_chance(jet: Jet, hand: int) -> float:
    needed, _ = TURN_TABLE[jet.airspeed, jet.aircraft.turn_type][jet.level // 2]
    rolling = (0 if jet.bank == hand else 3 if jet.bank else 1) * (1 + jet.aircraft.slow_roll)
    return turn_chance(needed + 2 + rolling - (jet.pilot is Skill.VETERAN))


def _next_launch(state: State, jet: Jet, target: Jet, left: int, right: int, crossing: int) -> float:
    best = 0.0
    for seeker in ("radar", "heat"):
        if jet.missiles_left(seeker) and (not jet.launch or jet.launch.seeker == seeker):
            kind = jet.missile(seeker).guidance
            reach = launch_range(state, jet, kind, target)
            any_side, astern = launch_run(
                left, right, crossing, jet.airspeed, target.airspeed, kind.minimum_range, reach
            )
            quality = {Guidance.RA: any_side, Guidance.RR: any_side * astern}.get(kind, astern)
            if kind is Guidance.HA:
                quality = max(any_side, astern)
            if quality:
                launch = Launch(seeker, target.id, jet.hex, jet.altitude, jet.radar_missiles > 1)
                best = max(best, quality * _missile_worth(state, jet, launch, target, True))
    return best
