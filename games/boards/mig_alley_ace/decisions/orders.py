"""Standing orders as menus, so that ten impulses need not be ten rounds of clicking."""

from collections.abc import Iterator

from games.boards.contract import SIDE_COLOURS, OrderMenu
from games.boards.mig_alley_ace.names import name_of
from rules.core.contract import Orders
from rules.mig_alley_ace.orders import flies_on, stands
from rules.mig_alley_ace.state import IMPULSES, Plane, State, order_time
from rules.mig_alley_ace.victory import on_mission

SHORT_RUN = 3
"""The number of impulses in the shortest order to fly straight on."""
FIRE = {
    "1": "Take every shot",
    "40": "Fire at 40% or better",
    "70": "Fire at 70% or better",
    "hold": "Hold fire",
}
SPEED = {"keep": "Keep the last speed set", "full": "Full speed"}


def _time(clock: int) -> str:
    return f"{(clock - 1) // IMPULSES + 1}.{(clock - 1) % IMPULSES + 1}"


def _flights(state: State, plane: Plane) -> dict[str, str]:
    turn_end = (state.clock // IMPULSES + 1) * IMPULSES
    return {
        f"until {_time(state.clock + SHORT_RUN)}": f"For {SHORT_RUN} impulses",
        f"until {_time(turn_end)}": "To end of turn" if state.clock % IMPULSES else "All next turn",
        "approach": "Until contact",
        **({"target": "To the target"} if on_mission(state, plane) else {}),
    }


def straight_on(state: State, plane: Plane) -> dict[str, str]:
    """Return the orders that would fly an aircraft straight from now, with their labels."""
    return {order: label for order, label in _flights(state, plane).items() if flies_on(state, plane, order)}


def order_menus(state: State, seat: str, orders: Orders) -> list[OrderMenu]:
    menus = [menu for p in state.flying if SIDE_COLOURS[p.side] == seat for menu in _menus(state, p, orders)]
    passes = {"": "Keep it", "pass": "Always pass it"}
    if SIDE_COLOURS[state.initiative] == seat or orders.get("initiative", "") not in passes:
        passes |= _impulses_ahead(state, "Pass after", orders.get("initiative", ""))
    return [*menus, OrderMenu("initiative", "Initiative", passes)]


def _impulses_ahead(state: State, verb: str, given: str) -> dict[str, str]:
    """Return labels by order: one "at" order for each of the next ten impulses, and the `given` order."""
    first, last = state.clock + (state.impulse == 0), state.scenario.victory.turns * IMPULSES - 1
    orders = [f"at {_time(clock)}" for clock in range(first, min(first + IMPULSES, last + 1))]
    times = {order: when for order in (*orders, given) if (when := order_time(order, "at"))}
    return {order: f"{verb} turn {turn}, impulse {impulse}" for order, (turn, impulse) in times.items()}


def _menus(state: State, plane: Plane, orders: Orders) -> Iterator[OrderMenu]:
    number, name = plane.number, name_of(state, plane.number)
    flights = {
        order: label
        for order, label in _flights(state, plane).items()
        if stands(state, f"fly-{number}", order)
    }
    if (given := orders.get(f"fly-{number}")) and given not in flights:
        end = order_time(given, "until")
        running = end and end > (state.turn, state.impulse)
        flights[given] = f"To turn {end[0]}, impulse {end[1]}" if end and running else "Done: asking again"
    yield OrderMenu(f"fly-{number}", f"{name} flies straight", flights)
    yield OrderMenu(f"speed-{number}", f"{name}: speed", SPEED)
    if plane.card.guns:
        yield OrderMenu(f"fire-{number}", f"{name}: guns", FIRE)
    if plane.load:
        drops = _impulses_ahead(state, "Drop in", orders.get(f"load-{number}", ""))
        yield OrderMenu(
            f"load-{number}",
            f"{name}: {plane.load}",
            {"": "Keep", "jettison": "Drop when able", **drops},
        )
    if state.scenario.spotting:
        looks = _looks(state, plane, orders.get(f"look-{number}", ""))
        yield OrderMenu(f"look-{number}", f"{name} looks for", looks)


def _looks(state: State, plane: Plane, given: str) -> dict[str, str]:
    """Return a menu of whom to look for: each enemy alone, the `given` list, and that list plus one."""
    names = {str(other.number): name_of(state, other.number) for other in state.planes}
    flying = [str(enemy.number) for enemy in state.enemies(plane)]
    lists, listed = [[number] for number in flying], given.split()
    if listed:
        others = [number for number in flying if number not in listed]
        lists += [listed, *([*listed, number] for number in others if len(others) > 1)]
    labels = {" ".join(each): ", then ".join(names[number] for number in each) for each in lists}
    return {"": "My choice, or the nearest", **labels}
