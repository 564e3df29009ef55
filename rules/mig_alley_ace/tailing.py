"""5.2.1: an aircraft on an enemy's tail marks last, and stops that enemy from breaking off."""

from rules.core.hexes import in_arc
from rules.mig_alley_ace.initiative import in_initiative_order
from rules.mig_alley_ace.state import Plane, State

TAILING_RANGE = 3


def is_tailing(plane: Plane, enemy: Plane) -> bool:
    return (
        plane.hex.distance(enemy.hex) <= TAILING_RANGE
        and not plane.spinning
        and in_arc(enemy.hex, (enemy.facing + 3) % 6, plane.hex)
        and in_arc(plane.hex, plane.facing, enemy.hex)
    )


def tailed_by(state: State, plane: Plane) -> list[Plane]:
    return [enemy for enemy in state.enemies(plane) if is_tailing(enemy, plane)]


def pursued_by(state: State, plane: Plane) -> list[Plane]:
    return [enemy for enemy in state.enemies(plane) if is_tailing(plane, enemy)]


def marking_order(state: State) -> tuple[int, ...]:
    """Return the aircraft's numbers in the order that they mark, with each tailer after those that it tails.

    Where aircraft tail each other in a ring, the side that has the initiative marks first.
    """
    waiting = {
        plane.number: {enemy.number for enemy in pursued_by(state, plane)}
        for plane in in_initiative_order(state)
        if not plane.marker and not plane.spinning
    }
    order = [number for number, pursued in waiting.items() if not pursued]
    while left := {
        n: pursued & waiting.keys() - set(order) for n, pursued in waiting.items() if n not in order
    }:
        free = [number for number, pursued in left.items() if not pursued]
        order.append(free[0] if free else next(number for number in left if _in_ring(number, left)))
    return tuple(order)


def _in_ring(number: int, pursuits: dict[int, set[int]]) -> bool:
    reached = set(pursuits[number])
    for _ in pursuits:
        reached = reached.union(*[pursuits[each] for each in reached])
    return number in reached
