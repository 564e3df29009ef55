"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import Contact, Decider, Lookout
from games.boards.phrases import contact, counted
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import angle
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
    plane, flight = deciding_plane(state), flight_of(state)
    chart = state.chart(plane)
    if formation.regrouping(state) is not None:
        title, status = "Form up again", "After a loss, the survivors take new places."
    elif state.stage == "fire":
        title, status = "Your shot", "Both sides declare, and then all guns fire at once."
    elif not flight:
        modes = "/".join(map(str, chart.turn_mode))
        title, status = "Your move", f"Level {plane.level}, speed {plane.speed}, turn mode {modes}."
    else:
        wait = hexes_before_turn(flight.handling, flight.course)
        turn = f"It can turn after {counted(wait, 'hex')}." if wait else "It can turn now."
        flown = f"So far: {wording.path_in_words(flight.plan.path)}. " if flight.plan.path else ""
        left = (
            "" if flight.is_complete else f"{flight.course.left} of {flight.plan.speed} points left. {turn}"
        )
        title, status = "Your path", flown + left
    others = sorted((p for p in state.flying() if p is not plane), key=lambda p: plane.hex.distance(p.hex))
    contacts = [Contact(other.id, other.side, _call(state, plane, other)) for other in others]
    lookout = Lookout(f"In {wording.whereabouts(state, plane)}.", contacts)
    look = "spitfire-path" if flight and not flight.is_complete else ""
    return Decider(plane.id, chart.name, status, [lookout], title, look)


def _call(state: State, plane: Plane, other: Plane) -> str:
    where = contact(plane.hex, angle(state.scenario, plane.facing), other.hex, other.level - plane.level)
    whose = "friend" if other.side == plane.side else "enemy"
    return f"{whose}, {where}, facing {wording.facing(state.scenario, other.facing)}"
