"""Standing orders: what a side wants done without being asked.

| Name | Values |
|---|---|
| `fly-N` | `approach`, `target`, or `until T.I`: straight and level up to impulse I of turn T |
| `fire-N` | `hold`, or the least chance of a hit, in per cent, that is worth a burst |
| `speed-N` | `keep`, the speed last set, or `full` |
| `look-N` | the numbers of the enemies to spot first, in order, such as `4 3` |
| `load-N` | `jettison` in the next marking segment, or `at T.I` |
| `initiative` | `pass` whenever the side holds it, or once `at T.I` |

The last three also act in impulses where their side has no decision. The chapters of those rules obey them.
"""

import re
from collections.abc import Sequence

from rules.core.contract import Event, Orders
from rules.core.hexes import in_arc
from rules.mig_alley_ace.actions import Action, Fire, Hold, Jettison, Look, Mark, Pass, SetSpeed
from rules.mig_alley_ace.events import Declared, InitiativePassed, LoadDropped
from rules.mig_alley_ace.gunfire import shots
from rules.mig_alley_ace.initiative import may_pass
from rules.mig_alley_ace.loads import BOMBING_RANGE, is_due_to_drop, may_jettison
from rules.mig_alley_ace.speed import settable_speeds, usual_speed
from rules.mig_alley_ace.spotting import first_in_order, may_look_for, unspotted
from rules.mig_alley_ace.state import Manoeuvre, Phase, Plane, State, clock_at, order_time
from rules.mig_alley_ace.victory import on_mission

CONTACT = 6
"""The range at which an `approach` ends."""
EDGE_WARNING = 5
"""No order flies on with the map's edge this near: the player may want to turn."""


def standing_action(state: State, orders: Orders) -> Action | None:
    if state.phase is Phase.OVER:
        return None
    plane = state.actor
    if orders.get("initiative") == "pass" and may_pass(state):
        return Pass()
    for each in may_jettison(state):
        if is_due_to_drop(state, orders.get(f"load-{each.number}", "")):
            return Jettison(each.number)
    sought = first_in_order(orders.get(f"look-{plane.number}", ""), unspotted(state, plane))
    if sought and sought in may_look_for(state):
        return Look(plane.number, sought.number)
    if state.phase is Phase.SPEED:
        return _speed(plane, orders.get(f"speed-{plane.number}", ""))
    if state.phase is Phase.ATTACK:
        return _fire(state, plane, orders.get(f"fire-{plane.number}", ""))
    if flies_on(state, plane, orders.get(f"fly-{plane.number}", "")):
        return Mark(plane.number, Manoeuvre.STRAIGHT)
    return None


def orders_obeyed(state: State, events: Sequence[Event]) -> tuple[Orders, Orders]:
    """Return each side's orders that these events show to have acted between two decisions."""
    obeyed: tuple[dict[str, str], dict[str, str]] = ({}, {})
    for event in events:
        if isinstance(event, InitiativePassed) and event.order:
            obeyed[event.side]["initiative"] = event.order
        elif isinstance(event, LoadDropped | Declared) and event.order:
            kind = "load" if isinstance(event, LoadDropped) else "look"
            obeyed[state.plane(event.plane).side][f"{kind}-{event.plane}"] = event.order
    return obeyed


def orders_left(state: State, orders: Orders) -> Orders:
    """Return the orders that still stand. One that has ended is gone, so it cannot start again by itself."""
    return {name: value for name, value in orders.items() if stands(state, name, value)}


def stands(state: State, name: str, order: str) -> bool:
    """Return whether an order has anything left to do."""
    if name == "initiative":
        when = order_time(order, "at")
        return when is None or when >= (state.turn, state.impulse)
    kind, _, number = name.partition("-")
    plane = next((each for each in state.flying if str(each.number) == number), None)
    if plane is None:
        return False
    if kind == "load":
        return plane.load is not None
    if kind == "look":
        return first_in_order(order, state.enemies(plane)) is not None
    return kind != "fly" or _run_goes_on(state, plane, order)


def _run_goes_on(state: State, plane: Plane, order: str) -> bool:
    """Say whether an order to fly straight still stands. It ends when the player must choose a marker."""
    if state.phase is Phase.MARK and plane is state.actor:
        return flies_on(state, plane, order)
    if order == "approach":
        return all(plane.hex.distance(enemy.hex) > CONTACT for enemy in state.enemies(plane))
    return on_mission(state, plane) if order == "target" else _has_time_left(state, order)


def _has_time_left(state: State, order: str) -> bool:
    until = order_time(order, "until")
    return until is not None and state.clock < clock_at(*until)


def flies_on(state: State, plane: Plane, order: str) -> bool:
    """Say whether an order has the aircraft place a Straight marker now."""
    if order == "target":
        return _lined_up(state, plane)
    if not state.scenario.holds(plane.hex.toward(plane.facing, EDGE_WARNING)):
        return False
    if order == "approach" and state.enemies(plane):
        nearest = min(state.enemies(plane), key=lambda enemy: plane.hex.distance(enemy.hex))
        return plane.hex.distance(nearest.hex) > CONTACT and in_arc(plane.hex, plane.facing, nearest.hex)
    return _has_time_left(state, order)


def _lined_up(state: State, plane: Plane) -> bool:
    target = state.scenario.targets[plane.side]
    if target is None or not on_mission(state, plane):
        return False
    for hexes in range(1, plane.hex.distance(target) + 2):
        place = plane.hex.toward(plane.facing, hexes)
        if not state.scenario.holds(place) or place.distance(target) <= BOMBING_RANGE:
            return state.scenario.holds(place)
    return False


def _speed(plane: Plane, order: str) -> Action | None:
    speed = {"full": settable_speeds(plane)[-1], "keep": usual_speed(plane)}.get(order)
    return SetSpeed(plane.number, speed) if speed else None


def _fire(state: State, plane: Plane, order: str) -> Action | None:
    if order == "hold":
        return Hold(plane.number)
    if not re.fullmatch("[0-9]{1,3}", order):
        return None
    best = max(shots(state, plane), key=lambda shot: shot.net, default=None)
    if best and round(100 * best.chance) >= int(order):
        return Fire(plane.number, best.target.number)
    return Hold(plane.number)
