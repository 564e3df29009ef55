"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import SIDE_COLOURS, Contact, Decider, Lookout
from games.boards.drawing.hexmap import clock_position
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import angle, centre
from rules.fighter_duel_lite import victory
from rules.fighter_duel_lite.board import HEADINGS, Pose
from rules.fighter_duel_lite.state import Fighter, State


def decider(state: State) -> Decider:
    colour, aircraft = SIDE_COLOURS[state.active], state.scenario.flights[state.active].aircraft
    lookouts = [_lookout(state, own) for own in state.flight(state.active)]
    lookouts = lookouts or [Lookout("You have no fighter left.")]
    if not state.to_fly:
        status = "Confirm to open fire and hand over. Until then you can undo."
        return Decider(colour, "has flown", status, lookouts, look="fdl-confirming")
    stakes = _stakes(state)
    status, look = (stakes, "fdl-stakes") if stakes else ("Fly each fighter once, then confirm.", "fdl-wide")
    return Decider(colour, aircraft, status, lookouts, look="fdl-flying", status_look=look)


def _lookout(state: State, own: Fighter) -> Lookout:
    contacts = [
        Contact(each.id, each.side, _call(own.pose, each)) for each in state.flying if each is not own
    ]
    return Lookout("", contacts, Contact(own.id, own.side, wording.whereabouts(own.pose)))


def _stakes(state: State) -> str:
    if victory.has_lost_half(state, 1 - state.active) and not state.gained:
        return "The enemy is down to half: the game ends unless you score this turn."
    if victory.has_lost_half(state, state.active):
        return "You are down to half: the game ends when the enemy flies a turn without scoring."
    return "This is the last round." if state.round == state.scenario.rounds else ""


def _call(own: Pose, other: Fighter) -> str:
    pose = other.pose
    clock = clock_position(centre(own.hex), angle(own.heading), centre(pose.hex))
    distance = own.hex.distance(pose.hex)
    where = f"{clock} o’clock, range {distance}" if distance else "same hex"
    flying = f"{wording.STEPS[pose.step]}, heading {HEADINGS[pose.heading]}, energy {pose.energy}"
    return f"{where}, {flying}, {wording.skill(other)}"
