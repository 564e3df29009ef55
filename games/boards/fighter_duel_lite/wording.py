"""The game's figures in a player's words."""

from collections.abc import Sequence

from django.utils.text import get_text_list

from games.boards import phrases
from rules.core.modifiers import Modifiers
from rules.fighter_duel_lite.board import HEADINGS, Pose
from rules.fighter_duel_lite.events import Ban, Departure
from rules.fighter_duel_lite.state import Fighter

STEPS = ("low", "mid", "high")
DEPARTURES = {
    Departure.CHOICE: "breaks off and leaves the fight",
    Departure.EDGE: "flies off the board",
    Departure.FRIEND: "leaves the fight to avoid hitting a friend",
    Departure.ENEMY: "leaves the fight after meeting an enemy at too wide an angle",
}
BANS = {
    Ban.JUST_ATTACKED: "he has just attacked",
    Ban.OUTCLASSED: "an unskilled pilot must match a skilled one’s heading",
}
ATTACKS = {0: "from dead astern", 60: "at 60°"}


def corner(face: int) -> str:
    """Name the corner in which this face of the deployment die puts a flight."""
    return ("left", "middle", "right")[(face - 1) // 2]


def leaders_side(face: int) -> str:
    return "left" if face % 2 else "right"


def points(number: int) -> str:
    return phrases.counted(number, "point")


def listed(names: Sequence[str]) -> str:
    return str(get_text_list(list(names), "and"))


def itemised(changes: Modifiers) -> str:
    return phrases.itemised(changes, "no change")


def starred(fighter: Fighter) -> str:
    return f"{fighter.id}★" if fighter.skilled else fighter.id


def skill(fighter: Fighter) -> str:
    return "skilled" if fighter.skilled else "unskilled"


def whereabouts(pose: Pose) -> str:
    return f"hex {pose.hex.q},{pose.hex.t}, {STEPS[pose.step]}, heading {HEADINGS[pose.heading]}"
