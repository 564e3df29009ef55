"""Where MiG Alley Ace's hexes, altitudes and facings lie, in metres and on the map."""

from functools import lru_cache

from games.boards.drawing.hexmap import Point, centre, curve_through
from games.boards.drawing.projection import HexScale, Place
from rules.core.hexes import Hex
from rules.mig_alley_ace.gun_chart import GunChart
from rules.mig_alley_ace.manoeuvres import HEXSIDES, SLIPS
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import Manoeuvre, Marker, Plane

# The rulebook gives no scale and no angles, so every figure here is our estimate. The hex and the level
# keep its guns, which reach a few hexes and one level, at the ranges at which guns were used in Korea.
HEXES, LEVEL = HexScale(200), 300
PROJECTION = HEXES.projection(LEVEL)
PITCH = 30
BANKS = {Manoeuvre.LEFT: -45, Manoeuvre.RIGHT: 45, Manoeuvre.TIGHT_LEFT: -70, Manoeuvre.TIGHT_RIGHT: 70}


def ceiling(scenario: Scenario) -> int:
    return max(entry.card.ceiling for _, entry in scenario.roster)


def place(where: Hex, altitude: int) -> Place:
    """Return a hex's place in metres, in the middle of its level. Altitude 0 starts at the ground."""
    return HEXES.place(where, LEVEL * (altitude + 0.5))


def angle(facing: int) -> int:
    """Return a facing in degrees clockwise from east, as the map turns a silhouette."""
    return 60 * facing - 90


def field_of_fire(chart: GunChart, at: Hex, facing: int) -> set[Hex]:
    return {position.hex(at, facing) for position in chart.positions}


def _toward(point: Point, direction: int, hexes: float) -> Point:
    x, y = centre(Hex(0, 0).toward(direction))
    return round(point[0] + hexes * x), round(point[1] + hexes * y)


@lru_cache(maxsize=1000)
def route(facing: int, shift: Hex, new_facing: int) -> str:
    """Return the SVG path from 0, 0 to the hex `shift`, which starts and ends along these two facings."""
    end = centre(shift)
    approach = _toward(end, new_facing, -0.6)
    if (new_facing - facing) % 6 == 3:
        approach = _toward(approach, facing + 1, 0.5)
    ahead = _toward((0, 0), facing, 0.4 * shift.distance(Hex(0, 0)))
    return curve_through([(0, 0), ahead, approach, end])


def marker_arrow(plane: Plane, marker: Marker) -> str:
    """Return the SVG path from an aircraft's nose to its marker, where it bends as the aircraft will."""
    facing, manoeuvre = plane.facing, marker.manoeuvre
    nose, at = _toward(centre(plane.hex), facing, 0.4), centre(plane.hex.toward(facing, marker.ahead))
    if manoeuvre is Manoeuvre.STRAIGHT:
        return curve_through([nose, at if marker.ahead else _toward(nose, facing, 0.2)])
    if manoeuvre in SLIPS:
        aside = _toward(at, facing + SLIPS[manoeuvre], 1)
        return curve_through([nose, _toward(aside, facing, -0.3), _toward(aside, facing, 0.2)])
    bend = _toward(at, facing, 0.2)
    hook = [_toward(bend, facing + 2, 0.4)] if manoeuvre is Manoeuvre.LOOP else []
    tip = _toward([bend, *hook][-1], facing + HEXSIDES[manoeuvre], 0.5)
    return curve_through([nose, _toward(at, facing, -0.3) if marker.ahead else nose, bend, *hook, tip])
