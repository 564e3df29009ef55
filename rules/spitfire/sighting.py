"""Fields of fire (7C, 10B) and sighting (8.0)."""

from typing import NamedTuple

from rules.core.hexes import Hex, in_row, in_wedge
from rules.spitfire.charts import Gun
from rules.spitfire.flight import Flight
from rules.spitfire.state import Aim
from rules.spitfire.steering import REPEATABLE, ROLLS


class Point(NamedTuple):
    """Where one movement point left the aircraft."""

    hex: Hex
    facing: int
    steady: bool
    """True if the aircraft flies steadily enough during this movement point to sight its own guns."""


def in_field(gun: Gun, firer: Hex, facing: int, target: Hex, corners: bool) -> bool:
    """Say whether a target is in a gun's extended field of fire, which has no limit of range or height."""
    if gun is Gun.ALL_ROUND:
        return True
    return (in_wedge if corners else in_row)(firer, facing + (3 if gun is Gun.REAR else 0), target)


def points_needed(speed: int) -> int:
    return -(-speed // 3)


def steady_points(step: str, cost: int) -> int:
    """Return how many movement points at a step's end are steady enough for the mover to sight its guns."""
    return cost if step in REPEATABLE else cost // 2 if step in ROLLS else 0


def points(flight: Flight) -> list[Point]:
    start = flight.courses[0]
    spent = [Point(start.hex, start.facing, True)] * (flight.plan.speed - start.left)
    for before, after in zip(flight.courses, flight.courses[1:], strict=False):
        step, cost = after.path[-1], before.left - after.left
        steady = steady_points(step, cost)
        spent += [Point(before.hex, after.facing, False)] * (cost - steady)
        spent += [Point(after.hex, after.facing, True)] * steady
    return spent


def last_third(flight: Flight) -> list[Point]:
    return points(flight)[-points_needed(flight.plan.speed) :]


def sightings(flight: Flight) -> list[Aim]:
    """List each gun, the mover's or an enemy's, that has sighted a target in this move, with that target."""
    state, mover, window = flight.state, flight.plane, last_third(flight)
    corners, steady = state.scenario.corner_facing, all(point.steady for point in window)
    window.reverse()
    found = []
    for enemy in state.flying(1 - mover.side):
        for gun in flight.chart.guns if steady else ():
            if all(in_field(gun, point.hex, point.facing, enemy.hex, corners) for point in window):
                found.append(Aim(mover.id, gun, enemy.id))
        for gun in state.chart(enemy).guns:
            if all(in_field(gun, enemy.hex, enemy.facing, point.hex, corners) for point in window):
                found.append(Aim(enemy.id, gun, mover.id))
    # A stored chart's guns may come back in another order.
    return sorted(found, key=lambda aim: (aim.firer, aim.gun, aim.target))
