"""The picture of a planned flight. Its points are relative to the jet's hex, so it can be reused anywhere."""

from functools import lru_cache

from games.boards.drawing.aircraft import address
from games.boards.drawing.hexmap import centre, outline, pair
from games.boards.jet_duel.geometry import angle
from games.boards.previews import Ghost
from rules.core.hexes import Hex
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.units import Heading

ORIGIN = Hex(0, 0)
FIRE_ZONE = ("L", "R", "LL", "LR", "RR")
"""The paths from a jet to each hex ahead that its guns cover."""


@lru_cache(maxsize=5000)
def ghost(family: str, heading: Heading, path: str, ending: Heading, may_fire: bool) -> Ghost:
    """Return the ghost of a jet that flies along a path, and then has the heading `ending`."""
    end = [ORIGIN, *hexes_along(ORIGIN, heading, path)][-1]
    zone = outline({hexes_along(end, ending, each)[-1] for each in FIRE_ZONE}) if may_fire else ""
    # The curve leaves along the jet's heading and arrives along the ghost's, as a real flight would.
    (x, y), (out_x, out_y), (in_x, in_y) = centre(end), _ahead(heading, len(path)), _ahead(ending, len(path))
    curve = f"M0 0C{out_x} {out_y} {x - in_x} {y - in_y} {x} {y}"
    return Ghost(curve, pair((x, y)), str(angle(ending)), address(family, "outline"), zone, relative=True)


def _ahead(heading: Heading, hexes: int) -> tuple[int, int]:
    """Return the point a third of the way along a straight flight of this many hexes."""
    x, y = centre(hexes_along(ORIGIN, heading, "LR")[-1])
    return x * hexes // 6, y * hexes // 6
