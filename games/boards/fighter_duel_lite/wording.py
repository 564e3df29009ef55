"""The game's figures in a player's words."""

import re
from collections.abc import Iterable, Sequence

from django.utils.text import get_text_list

from games.boards import phrases
from games.boards.contract import SIDE_COLOURS
from rules.core.modifiers import Modifiers
from rules.fighter_duel_lite.board import HEADINGS, Pose
from rules.fighter_duel_lite.events import Ban, Departure
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import Fighter

STEPS = ("low", "mid", "high")
DEPARTURES = {
    Departure.CHOICE: "withdrew from the fight",
    Departure.EDGE: "left the board",
    Departure.FRIEND: "left the fight to avoid hitting a friend",
    Departure.ENEMY: "left the fight after meeting an enemy at too wide an angle",
}
BANS = {
    Ban.JUST_ATTACKED: "a pilot who has just attacked may not fire again",
    Ban.OUTCLASSED: "an unskilled pilot must match a skilled one’s heading",
}
ATTACKS = {0: "from dead astern", 60: "at 60°"}
DESIGNATION = re.compile(r"^\S*\d\S* (?=[A-Za-z]{3})")
"""A type number in front of a name, such as the "P-51 " of "P-51 Mustang"."""
LONGEST_TYPE = 11


def types(scenario: Scenario) -> tuple[str, str]:
    """Return a short word for each flight's fighters: their type, or their colour if that is clearer."""
    blue, red = (DESIGNATION.sub("", flight.aircraft) for flight in scenario.flights)
    return SIDE_COLOURS if blue == red or max(len(blue), len(red)) > LONGEST_TYPE else (blue, red)


def flight_name(scenario: Scenario, side: int) -> str:
    """Name a flight in the plural, as in "Spitfires"."""
    word = types(scenario)[side]
    return word if word.endswith("s") else f"{word}s"


def role(scenario: Scenario, fighter: str) -> str:
    """Name the place in its flight of the fighter with this ID."""
    is_pair = len(scenario.flights[side_of(fighter)].pilots) == 2
    return ("lead", "wing" if is_pair else "two", "three", "four")[int(fighter[1]) - 1]


def name(scenario: Scenario, fighter: str) -> str:
    """Name the fighter with this ID, as in "Spitfire lead"."""
    return f"{types(scenario)[side_of(fighter)]} {role(scenario, fighter)}"


def names(scenario: Scenario, fighters: Iterable[str]) -> str:
    return listed([name(scenario, each) for each in fighters])


def side_of(fighter: str) -> int:
    return int(fighter.startswith("R"))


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


def skill(fighter: Fighter) -> str:
    return "skilled" if fighter.skilled else "unskilled"


def whereabouts(pose: Pose) -> str:
    return f"hex {pose.hex.q},{pose.hex.t}, {STEPS[pose.step]}, heading {HEADINGS[pose.heading]}"
