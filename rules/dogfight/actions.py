"""What a player can choose, and its notation.

>>> format_action(parse_action("n7-Middle  forwards-level hold"))
'M6-middle forwards-level hold'
"""

import re

from msgspec import Struct

from rules.core.contract import UnreadableAction
from rules.dogfight.board import HEADINGS, LANES, PITCHES, Block, Pose, block_name


class Deploy(Struct, frozen=True):
    block: Block


class Move(Struct, frozen=True, gc=False):
    """A move names only the pose where it ends, because every way of reaching a pose has the same effect."""

    end: Pose
    hold_fire: bool = False


class ReturnFire(Struct, frozen=True):
    fires: bool


class BreakOff(Struct, frozen=True):
    """The active flight breaks formation and leaves the board."""


class Forfeit(Struct, frozen=True):
    """The bombers turn round."""


Action = Deploy | Move | ReturnFire | BreakOff | Forfeit


_PLAIN: dict[str, Action] = {
    "fire": ReturnFire(fires=True),
    "hold": ReturnFire(fires=False),
    "break": BreakOff(),
    "forfeit": Forfeit(),
}
_WORDS = {action: word for word, action in _PLAIN.items()}
_VALUES = {word: value for names in (LANES, HEADINGS, PITCHES) for value, word in names.items()}

_BLOCK = r"([a-z])(1?[0-9])-(left|middle|right)"
_DEPLOY = re.compile(f"deploy {_BLOCK}")
_MOVE = re.compile(f"{_BLOCK} (forwards|back)-(climb|level|dive)( hold)?")


def format_attitude(heading: int, pitch: int) -> str:
    return f"{HEADINGS[heading]}-{PITCHES[pitch]}"


def format_action(action: Action) -> str:
    match action:
        case Deploy(block):
            return f"deploy {block_name(block)}"
        case Move(end, hold_fire):
            return f"{block_name(end.block)} {format_attitude(end.heading, end.pitch)}{' hold' * hold_fire}"
    return _WORDS[action]


def parse_action(text: str) -> Action:
    words = " ".join(text.lower().split())
    if words in _PLAIN:
        return _PLAIN[words]
    if deploy := _DEPLOY.fullmatch(words):
        return Deploy(_block(deploy))
    if move := _MOVE.fullmatch(words):
        return Move(Pose(*_block(move), _VALUES[move[4]], _VALUES[move[5]]), bool(move[6]))
    raise UnreadableAction(
        f"{text[:60]!r} is not an action. Write 'deploy K8-left', a move such as 'M6-middle back-level' "
        "(followed by 'hold' to hold fire), 'fire', 'hold', 'break' or 'forfeit'."
    )


def _block(match: re.Match[str]) -> Block:
    return (ord(match[1]) - ord("a")) // 2, int(match[2]) // 2, _VALUES[match[3]]
