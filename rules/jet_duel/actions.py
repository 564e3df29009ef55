"""A pilot's two choices in an activation, and their notation. The turn die falls between the two.

>>> parse_action("dive LRR gentle-right").path
'LRR'
>>> format_action(parse_action("Brake-1.5  radar-pair 821 guide"))
'brake-1.5 radar-pair 821 guide'
"""

import re
from enum import StrEnum

from msgspec import Struct

from rules.core.contract import UnreadableAction
from rules.jet_duel.units import Hand


class Vertical(StrEnum):
    STEEP_DIVE = "steep-dive"
    LONG_DIVE = "long-dive"
    """The shallow dive of two steps that airspeed 4 allows."""
    DIVE = "dive"
    LEVEL = "level"
    CLIMB = "climb"
    STEEP_CLIMB = "steep-climb"


class Turn(Struct, frozen=True, gc=False):
    hand: Hand
    gentle: bool = False


LEFT, GENTLE_LEFT = Turn(Hand.LEFT), Turn(Hand.LEFT, gentle=True)
RIGHT, GENTLE_RIGHT = Turn(Hand.RIGHT), Turn(Hand.RIGHT, gentle=True)
TURNS = (LEFT, GENTLE_LEFT, None, GENTLE_RIGHT, RIGHT)


class Fly(Struct, frozen=True, gc=False):
    vertical: Vertical
    path: str
    """An L or an R for each hex flown. A path that is one hex too short means stopping short."""
    turn: Turn | None = None


class Leave(Struct, frozen=True, gc=False):
    """Fly off the board. Every way of doing so comes to the same."""


class Weapon(StrEnum):
    GUNS = "guns"
    HEAT = "heat"
    RADAR = "radar"
    RADAR_PAIR = "radar-pair"


class Shot(Struct, frozen=True, gc=False):
    weapon: Weapon
    target: int


class Throttle(Struct, frozen=True, gc=False):
    burner: bool = False
    brakes: float = 0.0


COAST, BURNER = Throttle(), Throttle(burner=True)


class Fire(Struct, frozen=True, gc=False):
    """Set the throttle, then shoot or not, and guide last turn's radar missile or not."""

    throttle: Throttle = COAST
    shot: Shot | None = None
    guide: bool = False


Action = Fly | Leave | Fire


TURN_NAMES = {LEFT: "left", GENTLE_LEFT: "gentle-left", GENTLE_RIGHT: "gentle-right", RIGHT: "right"}
_TURNS = {name: turn for turn, name in TURN_NAMES.items()}

_FLY = re.compile(rf"({'|'.join(Vertical)}) ([lr]{{1,4}}|-)(?: ({'|'.join(_TURNS)}))?")
_FIRE = re.compile(
    rf"(coast|burner|brake-(0\.5|[1-9](?:\.5)?))(?: ({'|'.join(Weapon)}) ([0-9]{{3}}))?( guide)?"
)


def format_throttle(throttle: Throttle) -> str:
    return "burner" if throttle.burner else f"brake-{throttle.brakes:g}" if throttle.brakes else "coast"


def format_shot(shot: Shot) -> str:
    return f"{shot.weapon} {shot.target}"


def format_action(action: Action) -> str:
    match action:
        case Fly(vertical, path, turn):
            words = [vertical, path or "-", TURN_NAMES[turn] if turn else ""]
        case Fire(throttle, shot, guide):
            words = [format_throttle(throttle), format_shot(shot) if shot else "", "guide" if guide else ""]
        case Leave():
            words = ["leave"]
    return " ".join(word for word in words if word)


def parse_action(text: str) -> Action:
    words = " ".join(text.lower().split())
    if words == "leave":
        return Leave()
    if fly := _FLY.fullmatch(words):
        return Fly(Vertical(fly[1]), fly[2].strip("-").upper(), _TURNS.get(fly[3]))
    if fire := _FIRE.fullmatch(words):
        throttle = Throttle(fire[1] == "burner", float(fire[2] or 0))
        return Fire(throttle, Shot(Weapon(fire[3]), int(fire[4])) if fire[3] else None, bool(fire[5]))
    raise UnreadableAction(
        f"{text[:60]!r} is not an action. Write a flight such as 'dive LRR gentle-right', "
        "throttle and fire such as 'burner guns 821', or 'leave'."
    )
