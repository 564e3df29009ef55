"""The steps that static/js/animation.js plays on the pieces of the previous frame.

Points are in the map's units, and angles are in degrees clockwise from pointing right.
"""

from collections.abc import Sequence

from msgspec import Struct, field

from games.boards.drawing.hexmap import Point


class AnimationStep(Struct, frozen=True, tag_field="do", tag=str.lower):
    """One step of an animation. Its JSON has the class's name, in lower case, under the key "do"."""


class Together(AnimationStep, frozen=True):
    steps: Sequence[AnimationStep]


class Drift(AnimationStep, frozen=True):
    """These pieces all slide to the right by `distance`, or to the left if it is negative."""

    pieces: Sequence[str]
    distance: int


class _OfAPiece(AnimationStep, frozen=True):
    piece: str | int


class Fly(_OfAPiece, frozen=True):
    """The piece flies a smooth curve to the last of the `via` points, one for each hex, and ends at `angle`.

    If the next step is a `Turn` of the same piece, the two are flown as one curve.
    """

    via: Sequence[Point]
    angle: int


class Trace(_OfAPiece, frozen=True):
    """The piece passes through each of the `poses` in turn. A pose is an x, a y and an angle."""

    poses: Sequence[tuple[int, int, int]]


class Turn(_OfAPiece, frozen=True):
    angle: int


class Tracer(_OfAPiece, frozen=True):
    """Guns fire at the piece."""

    origin: Point = field(name="from")


class Missile(Tracer, frozen=True):
    """A missile flies at the piece. It flies past unless the next step is a `Burst` of that piece."""


class Burst(_OfAPiece, frozen=True):
    """The piece is hit."""


class Call(_OfAPiece, frozen=True):
    """A few words appear beside the piece."""

    text: str
