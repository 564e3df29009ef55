"""The reference's tables for seeing, shooting and scoring, read from the engine."""

from msgspec.structs import replace

from games.boards.contract.reference import Table
from games.boards.jet_duel.reference.hangar import CLASSES
from games.boards.jet_duel.reference.position import jet, position
from games.boards.phrases import percent, signed
from rules.jet_duel.aircraft import Guidance
from rules.jet_duel.arcs import in_radar_arc
from rules.jet_duel.awareness import sighting_limit
from rules.jet_duel.combat import hit_points, near_miss_points, odds
from rules.jet_duel.events import Outcome
from rules.jet_duel.launching import launch_range, lock_limit
from rules.jet_duel.scenario import Skill
from rules.jet_duel.state import Sky, State
from rules.jet_duel.units import altitude_at
from rules.jet_duel.victory import VICTORY_POINTS

AIRS = ("Clear air", "Cloud or haze")
SKILLS = [skill.capitalize() for skill in Skill]


def combat_tables() -> dict[str, Table]:
    airs = position(), position(Sky(haze=True))
    return {
        "sighting": _sighting(airs),
        "radar_heights": _radar_heights(),
        "odds": _odds(),
        "locks": _locks(airs),
        "classes": _classes(airs),
        "victory_points": _victory_points(),
        "hit_points": _hit_points(),
    }


def _sighting(airs: tuple[State, State]) -> Table:
    rows = [
        [name, *(sighting_limit(air, jet(), jet(large=large)) for air in airs)]
        for name, large in (("Most jets", False), ("A large jet", True))
    ]
    return Table("How far off a jet can be seen, in hexes", ["Looking for", *AIRS], rows)


def _radar_heights() -> Table:
    level, ranges = jet(), range(1, 13)

    def steps(pitch: int, hexes: int) -> int:
        place, radar = level.hex.toward(level.heading, hexes), replace(level, pitch=pitch)
        return max(up for up in range(24) if in_radar_arc(radar, place, level.altitude + up))

    rows = [[name, *(steps(pitch, n) for n in ranges)] for name, pitch in (("Usually", 0), ("Steep", 1))]
    note = (
        "After a steep climb the arc reaches only level and upward. After a steep dive, level and downward."
    )
    return Table("Steps up or down that the radar arc covers", ["Hexes away", *ranges], rows, note)


def _odds() -> Table:
    rows = []
    for modifier in range(-3, 7):
        cannon, machine_guns = odds(modifier, machine_guns=False), odds(modifier, machine_guns=True)
        hit = cannon[Outcome.DAMAGED] + cannon[Outcome.DOWNED]
        chances = cannon[Outcome.NEAR_MISS], hit, cannon[Outcome.DOWNED], machine_guns[Outcome.DOWNED]
        rows.append([signed(modifier), *map(percent, chances)])
    columns = ("Net", "Near miss", "Hit", "Kill", "Kill with machine guns")
    note = "A hit damages or downs the target, so it includes the kills. Missiles have the odds of cannon."
    return Table("The odds of an attack", columns, rows, note)


def _locks(airs: tuple[State, State]) -> Table:
    radars = {
        "Radar 4 or more, or any radar with a crew of 2": jet(radar=4, crew=1),
        "Any other jet, or a radar hampered by clutter": jet(radar=3, crew=1),
    }
    rows = [[name, *(lock_limit(air, each, each) for air in airs)] for name, each in radars.items()]
    return Table("The range of a lock, in hexes", ["Your jet", *AIRS], rows)


def _classes(airs: tuple[State, State]) -> Table:
    def farthest(air: State, guidance: Guidance) -> str:
        low, high = (replace(jet(), altitude=altitude_at(level, 1)) for level in (0, 1))
        hexes = launch_range(air, low, guidance, low)
        if hexes != launch_range(air, high, guidance, high):
            return f"level + {hexes}"
        return str(hexes) if hexes < lock_limit(airs[0], low, low) else "any lock"

    rows = [
        [f"{each}, {CLASSES[each]}", *(farthest(air, each) for air in airs), each.minimum_range]
        for each in Guidance
    ]
    columns = ("Class", "Longest launch", "In cloud or haze", "Minimum range")
    note = (
        "The level is the launching jet’s. Minimum range is tested when the missile attacks, not at launch."
    )
    return Table("Missile ranges, in hexes", columns, rows, note)


def _victory_points() -> Table:
    rows: list[list[object]] = [
        [fate.capitalize(), *(points[skill] for skill in Skill)] for fate, points in VICTORY_POINTS.items()
    ]
    rows += [
        [name, *(f"{near_miss_points(machine_guns, skill):g}" for skill in Skill)]
        for name, machine_guns in (("Near miss", False), ("Near miss by machine guns", True))
    ]
    return Table("Points for an enemy jet", ["Its pilot", *SKILLS], rows)


def _hit_points() -> Table:
    def cell(modifier: int, skill: Skill) -> str:
        return f"{hit_points(modifier, False, skill)} ({hit_points(modifier, True, skill)})"

    rows = [[signed(modifier), *(cell(modifier, skill) for skill in Skill)] for modifier in range(-3, 7)]
    note = "Machine guns score the figure in brackets. Higher modifiers carry on in the same way."
    return Table("Hit points, by the target’s pilot", ["Net", *SKILLS], rows, note)
