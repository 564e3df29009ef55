"""Situational awareness: what a pilot can see, and the roll to keep track of the fight."""

from functools import cache

from rules.core.modifiers import Modifiers, Rows
from rules.jet_duel.arcs import in_forward_hemisphere, in_radar_arc, in_visual_arc, is_up_sun
from rules.jet_duel.scenario import Band, Scenario, Skill, Terrain
from rules.jet_duel.state import Jet, State


def radar_is_clear(scenario: Scenario, rating: int, target_altitude: int) -> bool:
    """Say whether a jet has radar that ground clutter does not handicap against a target at this height."""
    if not rating or scenario.band is not Band.LOW:
        return rating > 0
    steps = target_altitude - scenario.floor + 1
    return rating + steps * (2 if scenario.terrain in (Terrain.HILLS, Terrain.SEA) else 1) > 7


def sighting_distance(state: State, pilot: Jet, other: Jet) -> int:
    """Return the range in hexes, lengthened by any difference in height that makes a jet hard to see."""
    hexes = pilot.hex.distance(other.hex)
    above = other.altitude - pilot.altitude
    if not above:
        return hexes
    masked = is_up_sun(state.sky, pilot.hex, other.hex) if above > 0 else not state.scenario.cloud_deck
    steps = max(0, abs(above) - (0 if masked else hexes // 2))
    return hexes + steps * (1 if state.sky.hides_either(pilot, other) else 2)


def sighting_limit(state: State, pilot: Jet, other: Jet) -> int:
    limit = 18 if other.aircraft.large else 12
    return limit // 2 if state.sky.hides_either(pilot, other) else limit


def sees(state: State, pilot: Jet, other: Jet) -> bool:
    if not in_visual_arc(pilot, other.hex, other.altitude):
        return False
    if other.side != pilot.side and _gives_itself_away(state, pilot, other):
        return True
    return sighting_distance(state, pilot, other) <= sighting_limit(state, pilot, other)


def _gives_itself_away(state: State, pilot: Jet, enemy: Jet) -> bool:
    return (
        enemy.launch is not None
        or state.sky.shows_contrail(enemy.altitude)
        or (
            in_radar_arc(pilot, enemy.hex, enemy.altitude)
            and radar_is_clear(state.scenario, pilot.aircraft.radar, enemy.altitude)
        )
    )


def warns(enemy: Jet, pilot: Jet) -> bool:
    """Say whether this enemy's radar shows on the pilot's warning receiver."""
    if not (pilot.aircraft.countermeasures and enemy.aircraft.radar):
        return False
    using_radar_missile = enemy.guided or (enemy.launch is not None and enemy.launch.seeker == "radar")
    if enemy.aircraft.irst and enemy.pilot is not Skill.GREEN and not using_radar_missile:
        return False
    return in_radar_arc(enemy, pilot.hex, pilot.altitude)


def _knows_of_an_enemy(state: State, jet: Jet) -> bool:
    return jet.attacked or any(sees(state, jet, enemy) or warns(enemy, jet) for enemy in state.enemies(jet))


def has_lost_leader(state: State, jet: Jet, leader: Jet) -> bool:
    if jet.solitaire and leader.solitaire:
        return False
    return not (
        leader.fate is None
        and in_forward_hemisphere(jet.hex, jet.heading, leader.hex)
        and sees(state, jet, leader)
    )


def awareness_modifiers(state: State, jet: Jet) -> Modifiers:
    return Modifiers.that_apply(*awareness_rows(state, jet))


def awareness_rows(state: State, jet: Jet) -> Rows:
    leader = jet.leader
    return (
        (+1, "veteran", jet.pilot is Skill.VETERAN),
        (-1, "green", jet.pilot is Skill.GREEN),
        (-1, "leader not in sight ahead", leader and has_lost_leader(state, jet, state.jet(leader))),
        (-1, "no enemy in sight", not _knows_of_an_enemy(state, jet)),
        (-1, "flying among AI pilots", state.scenario.solitaire and not jet.solitaire),
    )


def keeps_awareness(die: int, modifiers: Modifiers) -> bool:
    return die + modifiers.total > 0


@cache
def chance_to_keep(modifiers: Modifiers) -> float:
    return sum([keeps_awareness(die, modifiers) for die in range(1, 11)]) / 10
