"""What a player can choose, and its notation.

>>> parse_action("b1 dive RR right").manoeuvre.path
'RR'
>>> format_action(parse_action("R2  Level la throttle-1"))
'R2 level LA throttle-1'
"""

import re

from msgspec import Struct

from rules.core.contract import UnreadableAction
from rules.fighter_duel_lite.board import LEFT, RIGHT


class Manoeuvre(Struct, frozen=True, gc=False):
    climb: int
    """The steps of altitude gained. A dive is negative."""
    path: str
    """Two of A (ahead), L (front left) and R (front right). A fast fighter's extra hex is not written."""
    turn: int = 0
    throttle: int = 0
    """The energy given up by throttling back."""


class Fly(Struct, frozen=True, gc=False):
    fighter: str
    manoeuvre: Manoeuvre


class Leave(Struct, frozen=True, gc=False):
    fighter: str


class Confirm(Struct, frozen=True, gc=False):
    """Closes a flight's activations, which can be taken back until then."""


Action = Fly | Leave | Confirm


CLIMB_WORDS = {-2: "dive-2", -1: "dive", 0: "level", 1: "climb", 2: "climb-2"}
TURN_WORDS = {LEFT: "left", 0: "", RIGHT: "right"}
THROTTLE_WORDS = {0: "", 1: "throttle-1", 2: "throttle-2"}

_CLIMBS = {word: climb for climb, word in CLIMB_WORDS.items()}
_TURNS = {word: turn for turn, word in TURN_WORDS.items()}
_LEAVE = re.compile(r"([br][1-4]) leave")
_FLY = re.compile(rf"([br][1-4]) ({'|'.join(_CLIMBS)}) ([alr]{{2}})(?: (left|right))?(?: throttle-([12]))?")


def format_action(action: Action) -> str:
    match action:
        case Fly(fighter, Manoeuvre(climb, path, turn, throttle)):
            words = [fighter, CLIMB_WORDS[climb], path, TURN_WORDS[turn], THROTTLE_WORDS[throttle]]
        case Leave(fighter):
            words = [fighter, "leave"]
        case _:
            words = ["confirm"]
    return " ".join(filter(None, words))


def parse_action(text: str) -> Action:
    words = " ".join(text.lower().split())
    if words == "confirm":
        return Confirm()
    if leave := _LEAVE.fullmatch(words):
        return Leave(leave[1].upper())
    if fly := _FLY.fullmatch(words):
        manoeuvre = Manoeuvre(_CLIMBS[fly[2]], fly[3].upper(), _TURNS[fly[4] or ""], int(fly[5] or 0))
        return Fly(fly[1].upper(), manoeuvre)
    raise UnreadableAction(
        f"{text[:60]!r} is not an action. Write a flight such as 'B1 dive AR right throttle-1', "
        "or 'B1 leave', or 'confirm'."
    )
