"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import Context
from games.boards.phrases import contact, counted
from games.boards.spitfire import wording
from games.boards.spitfire.table.pieces import angle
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


def decider(state: State) -> Context:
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
    heading = angle(state.scenario, plane.facing)
    return {
        "title": title,
        "plane": plane,
        "name": chart.name,
        "status": status,
        "stepping": bool(flight and not flight.is_complete),
        "place": wording.whereabouts(state, plane),
        "contacts": [
            (
                other,
                f"{'friend' if other.side == plane.side else 'enemy'}, "
                f"{contact(plane.hex, heading, other.hex, other.level - plane.level)}, "
                f"facing {wording.facing(state.scenario, other.facing)}",
            )
            for other in others
        ],
    }
