"""The position in words, for the header, the head of the panel and those who cannot see the map."""

from games.boards.contract import Contact, Decider, Lookout, Stakes
from games.boards.drawing.hexmap import clock_position
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import angle, centre
from games.boards.phrases import counted, relative_height
from rules.fighter_duel_lite.board import Pose
from rules.fighter_duel_lite.state import Fighter, State

GOAL = "score more points, by shooting from behind"
COURSES = (
    *("same heading", "heading 60° right", "heading 120° right"),
    *("opposite heading", "heading 120° left", "heading 60° left"),
)
"""Another fighter's heading, by the sixths of a turn that it lies clockwise from the viewer's."""


def stakes(state: State) -> Stakes:
    blue, red = (wording.flight_name(state.scenario, side) for side in (0, 1))
    return Stakes((blue, red), (GOAL, GOAL))


def decider(state: State) -> Decider:
    lookouts = [_lookout(state, own) for own in state.flight(state.active)]
    flight = wording.flight_name(state.scenario, state.active)
    return Decider(flight, "", _status(state), lookouts or [Lookout("You have no fighter left.")])


def _status(state: State) -> str:
    if not state.to_fly:
        return "Your whole flight has flown."
    if state.round == state.scenario.rounds:
        return "This is the last round."
    if len(state.to_fly) == 1:
        return f"Only {wording.name(state.scenario, state.to_fly[0].id)} has yet to fly."
    return f"Fly your {len(state.to_fly)} fighters in any order."


def _lookout(state: State, own: Fighter) -> Lookout:
    def contact(fighter: Fighter, call: str) -> Contact:
        return Contact(wording.name(state.scenario, fighter.id), fighter.side, call)

    contacts = [contact(each, _call(own.pose, each)) for each in state.flying if each is not own]
    return Lookout("", contacts, contact(own, wording.whereabouts(own.pose)))


def range_and_aspect(own: Pose, other: Pose) -> str:
    """Say where another fighter is and how it points, as in "2 hexes at 6 o'clock, same heading"."""
    clock = clock_position(centre(own.hex), angle(own.heading), centre(other.hex))
    distance = own.hex.distance(other.hex)
    where = f"{counted(distance, 'hex')} at {clock} o’clock" if distance else "same hex"
    return f"{where}, {COURSES[(other.heading - own.heading) % 6]}"


def _call(own: Pose, other: Fighter) -> str:
    pose, height = other.pose, relative_height(other.pose.step - own.step, "step")
    return f"{range_and_aspect(own, pose)}, {height}, energy {pose.energy}, {wording.skill(other)}"
