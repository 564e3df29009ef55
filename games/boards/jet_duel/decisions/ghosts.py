"""The picture of a planned flight. Its points are relative to the jet's hex, so it can be reused anywhere."""

from functools import lru_cache
from typing import NamedTuple

from games.boards.drawing.hexmap import centre, line_through, outline, pair
from games.boards.jet_duel.geometry import angle
from rules.core.hexes import Hex
from rules.jet_duel.actions import TURN_NAMES, Turn
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.units import Heading, turned

ORIGIN = Hex(0, 0)


class Arrow(NamedTuple):
    word: str
    angle: str
    chosen: bool


class Ghost(NamedTuple):
    path: str
    at: str
    angle: str
    family: str
    zone: str
    arrows: tuple[Arrow, ...]


@lru_cache(maxsize=5000)
def ghost(
    family: str, heading: Heading, path: str, turn: Turn | None, allowed: tuple[Turn, ...], may_fire: bool
) -> Ghost:
    places, ending = (ORIGIN, *hexes_along(ORIGIN, heading, path)), turned(heading, turn.hand if turn else 0)
    # Each direction's arrow picks the hard turn if that is allowed. A second click levels the wings.
    hardest = {each.hand: each for each in sorted(allowed, key=lambda each: not each.gentle)}
    chosen = turn.hand if turn else None
    arrows = tuple(
        Arrow("" if hand is chosen else TURN_NAMES[each], str(angle(turned(heading, hand))), hand is chosen)
        for hand, each in hardest.items()
    )
    ahead = {hexes_along(places[-1], ending, each)[-1] for each in ("L", "R", "LL", "LR", "RR")}
    return Ghost(
        line_through(map(centre, places)),
        pair(centre(places[-1])),
        str(angle(ending)),
        family,
        outline(ahead) if may_fire else "",
        arrows,
    )
