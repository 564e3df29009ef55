"""What a player can choose, and its notation. A move is a `Begin`, any `Steer`s and then a `Confirm`.

>>> parse_action("speed 13 vertical 5")
Begin(speed=13, dive=5, vertical=True)
>>> [format_action(steer) for steer in steers_along("RFFFLCC")]
['right', 'forward 3', 'left', 'climb 2']
"""

import re
from itertools import groupby

from msgspec import Struct

from rules.core.contract import UnreadableAction
from rules.spitfire import steering


class Begin(Struct, frozen=True):
    """The altitude and speed decisions. An aircraft that does not dive may go on to climb."""

    speed: int
    dive: int = 0
    vertical: bool = False


class Steer(Struct, frozen=True):
    """One step of a path, as `steering` names it. Only flying forward and climbing can be repeated."""

    step: str
    times: int = 1


class Confirm(Struct, frozen=True):
    brake: int = 0
    hold_attitude: bool = False


class Fire(Struct, frozen=True):
    """Declare the target of the gun whose turn it is. With no target, the gun holds its fire."""

    target: str | None


class Form(Struct, frozen=True):
    """Form up after a loss. `order` is the leader, and then his one wingman or his left and right wingmen."""

    order: tuple[str, ...]


Action = Begin | Steer | Confirm | Fire | Form


STEP_NAMES = {
    steering.FORWARD: "forward",
    steering.FORWARD_LEFT: "forward-left",
    steering.FORWARD_RIGHT: "forward-right",
    steering.CLIMB: "climb",
    steering.LEFT: "left",
    steering.RIGHT: "right",
    steering.ROLL_LEFT: "roll left",
    steering.ROLL_RIGHT: "roll right",
    "5": "reverse left 1",
    "4": "reverse left 2",
    "3": "reverse 3",
    "2": "reverse right 2",
    "1": "reverse right 1",
}
_STEPS = {name: step for step, name in STEP_NAMES.items()}

_NUMBER, _PLANE = "([1-9][0-9]?)", "[br][1-4]"
_BEGIN = re.compile(rf"speed {_NUMBER}(?: (dive|vertical) {_NUMBER})?")
_REPEAT = re.compile(rf"({'|'.join(STEP_NAMES[step] for step in steering.REPEATABLE)}) {_NUMBER}")
_CONFIRM = re.compile(rf"confirm(?: brake {_NUMBER})?( hold-attitude)?")
_FIRE = re.compile(rf"fire ({_PLANE})|hold")
_FORM = re.compile(rf"form((?: {_PLANE}){{2,3}})")


def steers_along(path: str) -> list[Steer]:
    """List the fewest actions that fly a path."""
    steers = []
    for step, run in groupby(path):
        times = len(list(run))
        steers += [Steer(step, times)] if step in steering.REPEATABLE else [Steer(step)] * times
    return steers


def format_action(action: Action) -> str:
    match action:
        case Begin(speed, dive, vertical):
            return f"speed {speed}" + (f" {'vertical' if vertical else 'dive'} {dive}" if dive else "")
        case Steer(step, times):
            return STEP_NAMES[step] + (f" {times}" if times > 1 else "")
        case Confirm(brake, hold):
            return "confirm" + (f" brake {brake}" if brake else "") + (" hold-attitude" if hold else "")
        case Fire(target):
            return f"fire {target}" if target else "hold"
        case Form(order):
            return " ".join(("form", *order))


def parse_action(text: str) -> Action:
    words = " ".join(text.lower().split())
    if words in _STEPS:
        return Steer(_STEPS[words])
    if found := _REPEAT.fullmatch(words):
        return Steer(_STEPS[found[1]], int(found[2]))
    if found := _BEGIN.fullmatch(words):
        return Begin(int(found[1]), int(found[3] or 0), found[2] == "vertical")
    if found := _CONFIRM.fullmatch(words):
        return Confirm(int(found[1] or 0), bool(found[2]))
    if found := _FIRE.fullmatch(words):
        return Fire(found[1].upper() if found[1] else None)
    if found := _FORM.fullmatch(words):
        return Form(tuple(found[1].upper().split()))
    raise UnreadableAction(
        f"{text[:60]!r} is not an action. A move is 'speed 11' or 'speed 13 dive 2', then steps such as "
        "'left', 'forward 3' and 'climb 2', then 'confirm'. A gun takes 'fire R2' or 'hold'."
    )
