"""A missile's attack, at the end of its launcher's next activation."""

from typing import Literal

from rules.core.modifiers import Modifiers, Rows
from rules.jet_duel.arcs import Quadrant, is_up_sun, quadrant
from rules.jet_duel.scenario import Skill, Terrain
from rules.jet_duel.state import Jet, Launch, State


def failure(
    launcher: Jet, launch: Launch, target: Jet
) -> Literal["target gone", "too close", "unguided"] | None:
    """Say why a missile's attack fails without a roll, if it does."""
    if target.fate:
        return "target gone"
    if launch.hex.distance(target.hex) < launcher.missile(launch.seeker).guidance.minimum_range:
        return "too close"
    return "unguided" if launch.seeker == "radar" and not launcher.guided else None


def missile_modifiers(state: State, launcher: Jet, launch: Launch, target: Jet) -> Modifiers:
    seeker_rows = heat_rows if launch.seeker == "heat" else radar_rows
    return Modifiers.that_apply(
        *missile_rows(state, launcher, launch, target), *seeker_rows(state, launcher, launch, target)
    )


def missile_rows(state: State, launcher: Jet, launch: Launch, target: Jet) -> Rows:
    heat = launch.seeker == "heat"
    aspect = quadrant(target.hex, target.heading, launch.hex)
    # Nothing warns a pilot who has lost awareness that a heat seeker is coming.
    countermeasures = 0 if heat and target.unaware else target.aircraft.countermeasures
    return (
        (+1, "from the rear arc", aspect is Quadrant.REAR_ARC),
        (+1, "veteran launcher", launcher.pilot is Skill.VETERAN),
        (+1, "target at airspeed 2", target.airspeed == 2),
        (+1, "target busy attacking", target.just_fired),
        (+1, "no countermeasures or green target", not countermeasures or target.pilot is Skill.GREEN),
        (-1, "before 1975", state.scenario.year < 1975),
        (-1, "veteran target", target.pilot is Skill.VETERAN),
        (-1, "green launcher", launcher.pilot is Skill.GREEN),
        (-1, "strong countermeasures", countermeasures >= 6),
        (-1, "from the front quarter", aspect is Quadrant.FRONT_QUARTER),
    )


def _height_total(target: Jet, seen_from: int) -> int:
    return target.level + 2 * (target.altitude - seen_from)


def radar_rows(state: State, launcher: Jet, launch: Launch, target: Jet) -> Rows:
    radar = launcher.aircraft.radar
    clutter = {Terrain.SEA: 1, Terrain.MOUNTAINS: 3}.get(state.scenario.terrain, 2)
    return (
        (+2, "radar 7 or more", radar >= 7),
        (+1, "radar 6", radar == 6),
        (+1, "radar operator", launcher.aircraft.crew == 2 and radar <= 5),
        (+1, "clear of clutter", launcher.pitch >= 0 and _height_total(target, launcher.altitude) >= clutter),
        (-1, "launched singly", not (launch.paired or launcher.missile("radar").reliable)),
        (-1, "radar 4", radar == 4),
        (-2, "radar 3 or less", radar <= 3),
    )


def heat_rows(state: State, launcher: Jet, launch: Launch, target: Jet) -> Rows:
    scenario, sky = state.scenario, state.sky
    clutter = 1 if scenario.terrain is Terrain.SEA and not scenario.cloud_deck else 2
    dazzled = sky.hides(launch.hex, launch.altitude) or is_up_sun(sky, launch.hex, target.hex)
    return (
        (+1, "target's afterburner", target.burned),
        (+1, "proven missile", launcher.missile("heat").proven),
        (+1, "clear of clutter", _height_total(target, launch.altitude) >= clutter and not dazzled),
    )
