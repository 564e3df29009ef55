"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import Contact, Decider, Lookout
from games.boards.drawing.hexmap import centre, clock_position
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import angle
from games.boards.mig_alley_ace.names import name_of
from games.boards.phrases import counted, relative_height
from rules.mig_alley_ace import tailing
from rules.mig_alley_ace.state import IMPULSES, Phase, Plane, State

TITLES = {Phase.SPEED: "Set speed", Phase.MARK: "Your move", Phase.ATTACK: "Your shot"}
ASPECTS = {11: "nose-on", 12: "nose-on", 1: "nose-on", 5: "tail-on", 6: "tail-on", 7: "tail-on"}
"""The part that an aircraft shows to a viewer at each of its clock positions. Otherwise it shows its side."""


def decider(state: State) -> Decider:
    plane = state.actor
    others = sorted((p for p in state.flying if p is not plane), key=lambda p: plane.hex.distance(p.hex))
    sought = plane.looking_for if plane.looking_for not in plane.spots else None
    status = [
        wording.bursts(plane),
        *([f"damage {plane.damage} of {plane.card.capacity}"] if plane.damage else []),
        *wording.troubles(plane),
        *([f"looking for {name_of(state, sought)}"] if sought else []),
        *(f"tailing {name_of(state, each.number)}" for each in tailing.pursued_by(state, plane)),
        *(f"tailed by {name_of(state, each.number)}" for each in tailing.tailed_by(state, plane)),
    ]
    contacts = [
        Contact(name_of(state, other.number), other.side, _call(state, plane, other)) for other in others
    ]
    when = f"Impulse {state.impulse} of {IMPULSES}" if state.impulse else "The turn is beginning"
    holder = "You have" if state.initiative == plane.side else "The enemy has"
    holder += " the initiative" + ", and chose to pass it" * state.passing
    flight = wording.flight(plane.facing, plane.altitude, plane.speed)
    return Decider(
        name_of(state, plane.number),
        f"{plane.card.name}, {plane.pilot} pilot",
        " · ".join(status),
        [Lookout(f"{when}. {holder}. You are {flight}.", contacts)],
        TITLES[state.phase],
    )


def bearing(viewer: Plane, other: Plane) -> str:
    """Give another aircraft's range, direction and aspect, as in "3 hexes, 2 o'clock, tail-on"."""
    if viewer.hex == other.hex:
        return "same hex"
    here, there = centre(viewer.hex), centre(other.hex)
    clock = clock_position(here, angle(viewer.facing), there)
    aspect = ASPECTS.get(clock_position(there, angle(other.facing), here), "side-on")
    return f"{counted(viewer.hex.distance(other.hex), 'hex')}, {clock} o’clock, {aspect}"


def _call(state: State, plane: Plane, other: Plane) -> str:
    enemy = other.side != plane.side
    parts = (
        "enemy" if enemy else "friendly",
        bearing(plane, other),
        relative_height(other.altitude - plane.altitude, "level"),
        f"heading {wording.HEADINGS[other.facing]}, speed {other.speed}",
        f"marker {wording.marker(other.marker)}" if other.marker else "",
        "not spotted" if enemy and state.scenario.spotting and other.number not in plane.spots else "",
    )
    return ", ".join(filter(None, parts))
