"""The art of each family of aircraft: its measurements, its mesh, and the pictures painted from the mesh."""

import re
from functools import lru_cache
from typing import Literal

from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe

from games.boards.drawing.aircraft.airframe import families
from games.boards.drawing.sprites import silhouettes_in

Pose = Literal["plan", "left", "right", "side", "formation", "outline", "profile"]
"""A "formation" is three aircraft from the side. An "outline" is the plan as one flat shape that takes the
`fill` of its `use`, and a "profile" is the same for the side."""
FOLDER = "art/aircraft"
STAND_IN = "hunter"
"""The airframe for a family that has no art, which an edited record can name."""


def file_of(family: str, kind: Literal["svg", "json"] = "svg") -> str:
    """Return the static file of a family's pictures, which is SVG, or of its mesh, which is JSON."""
    return f"{FOLDER}/{families().get(family, STAND_IN)}.{kind}"


@lru_cache(maxsize=1000)
def address(family: str, pose: Pose = "plan", sprite: str = "") -> str:
    """Return the address of a family's picture in one pose, with its nose to the right, for an SVG `use`.

    A game may bring a `sprite` of its own, which has one picture of each family for every pose.
    """
    return f"{static(sprite)}#{family}" if sprite else f"{static(file_of(family))}#{pose}"


def embedded(family: str, side: int, pose: Pose = "plan") -> SafeString:
    """Return a family's picture as markup that needs no other file and no CSS, for a picture that is saved.

    The aircraft has its side's markings, and takes its colour from the `fill` of the element around it.
    """
    markup = re.sub(r'<g display=.*?</g>| fill="var\(--side.*?"', "", silhouettes_in(file_of(family))[pose])
    markup = markup.replace("var(--roundels,1)", str(1 - side)).replace("var(--stripes,0)", str(side))
    return mark_safe(markup)
