"""The art of each family of aircraft."""

from functools import cache
from typing import Literal

from django.templatetags.static import static

from games.boards.drawing.sprites import silhouettes_in

Pose = Literal["plan", "left", "right", "side", "outline"]
SPRITES = [
    f"art/{name}.svg" for name in ("jets", "fighter_duel_lite", "mig_alley_ace", "spitfire", "dogfight")
]


@cache
def address(family: str, pose: Pose = "plan") -> str:
    """Return the address of a family's picture in one pose, with its nose to the right, for an SVG `use`."""
    sprite = next((each for each in SPRITES if family in silhouettes_in(each)), SPRITES[0])
    return f"{static(sprite)}#{family}"
