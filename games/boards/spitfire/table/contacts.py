"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import Contact, Decider, Lookout
from games.boards.phrases import counted
from games.boards.spitfire import wording
from games.boards.spitfire.table.tags import range_and_aspect
from rules.spitfire import combat, formation
from rules.spitfire.flight import flight_of
from rules.spitfire.state import Plane, State
from rules.spitfire.steering import hexes_before_turn


def deciding_plane(state: State) -> Plane:
    if (side := formation.regrouping(state)) is not None:
        return state.flying(side)[0]
    if state.stage == "fire":
        return combat.undeclared(state)[0].firer
    return (state.to_move() or state.planes)[0]


def decider(state: State) -> Decider:
    plane, scenario = deciding_plane(state), state.scenario
    others = sorted((p for p in state.flying() if p is not plane), key=lambda p: plane.hex.distance(p.hex))
    contacts = [Contact(wording.name(scenario, p.id), p.side, _call(state, plane, p)) for p in others]
    lookout = Lookout(f"{wording.whereabouts(state, plane)}.", contacts)
    title, status = _situation(state, plane)
    name = wording.name(scenario, plane.id)
    if formation.regrouping(state) is not None:
        name = wording.side_name(scenario, plane.side)
    return Decider(name, state.chart(plane).name, status, [lookout], title)


def _situation(state: State, plane: Plane) -> tuple[str, str]:
    """Return the title of the decision, and the line under it."""
    if formation.regrouping(state) is not None:
        return "Form up", "After a loss, the survivors take new places."
    if state.stage == "fire":
        return "Your shot", "Both sides aim, and then all guns fire at once."
    if not (flight := flight_of(state)):
        left = state.chart(plane).hits_to_destroy - plane.hits
        return "Your move", f"Level {plane.level} · speed {plane.speed} · falls after {counted(left, 'hit')}"
    if flight.is_complete:
        return "Your move", f"So far: {wording.path_in_words(flight.plan.path)}."
    if not flight.plan.path:
        return "Your path", f"{counted(flight.course.left, 'move point')} for hexes, turns and climbing"
    wait = hexes_before_turn(flight.handling, flight.course)
    return "Your path", (
        f"So far: {wording.path_in_words(flight.plan.path)}. {counted(flight.course.left, 'point')} left. "
        + (f"You can turn after {counted(wait, 'hex')}." if wait else "You can turn now.")
    )


def _call(state: State, plane: Plane, other: Plane) -> str:
    whose, height = (
        "friend" if other.side == plane.side else "enemy",
        wording.height(other.level - plane.level),
    )
    return f"{whose}, {range_and_aspect(state, plane, other)}, {height}, speed {other.speed}"
