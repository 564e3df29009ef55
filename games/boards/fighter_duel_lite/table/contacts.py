"""The position in words, for the head of the panel and for those who cannot see the map."""

import math

from games.boards.contract import SIDE_COLOURS, Context
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import angle, centre
from rules.fighter_duel_lite import victory
from rules.fighter_duel_lite.board import HEADINGS, Pose
from rules.fighter_duel_lite.state import Fighter, State


def decider(state: State) -> Context:
    return {
        "colour": SIDE_COLOURS[state.active],
        "aircraft": state.scenario.flights[state.active].aircraft,
        "confirming": not state.to_fly,
        "stakes": _stakes(state),
        "views": [
            (
                own,
                wording.whereabouts(own.pose),
                [(f, _call(own.pose, f)) for f in state.flying if f is not own],
            )
            for own in state.flight(state.active)
        ],
    }


def _stakes(state: State) -> str:
    if victory.has_lost_half(state, 1 - state.active) and not state.gained:
        return "The enemy is down to half: the game ends unless you score this turn."
    if victory.has_lost_half(state, state.active):
        return "You are down to half: the game ends when the enemy flies a turn without scoring."
    return "This is the last round." if state.round == state.scenario.rounds else ""


def _call(own: Pose, other: Fighter) -> str:
    pose = other.pose
    (x, y), (to_x, to_y) = centre(own.hex), centre(pose.hex)
    clock = round((math.degrees(math.atan2(to_y - y, to_x - x)) - angle(own.heading)) / 30) % 12 or 12
    distance = own.hex.distance(pose.hex)
    where = f"{clock} o’clock, range {distance}" if distance else "same hex"
    flying = f"{wording.STEPS[pose.step]}, heading {HEADINGS[pose.heading]}, energy {pose.energy}"
    return f"{where}, {flying}, {wording.skill(other)}"
