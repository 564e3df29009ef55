"""Where Jet Duel's hexes, altitudes and headings lie, in metres and on the map."""

from functools import lru_cache

from games.boards.drawing.projection import HexScale, Place
from rules.core.hexes import Hex
from rules.jet_duel.events import Flew
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.units import Altitude, Heading

# The rulebook's "The Playing Board" makes a hex and an altitude step 250 metres each.
HEXES, STEP = HexScale(250), 250
PROJECTION = HEXES.projection(STEP)
# The rulebook gives no angles for a steep climb or dive, or for a bank, so these are our estimates.
STEEP, BANKED = 45, 60


@lru_cache(maxsize=4096)
def place(where: Hex, altitude: Altitude) -> Place:
    return HEXES.place(where, STEP * altitude)


def bearing(heading: Heading) -> int:
    """Return a heading in degrees clockwise from north."""
    return 60 * heading + 30


def angle(heading: Heading) -> int:
    """Return a heading in degrees clockwise from east, as the map turns a silhouette."""
    return bearing(heading) - 90


def end_of(flew: Flew) -> Hex:
    """Return the hex in which a flight ends, which is its start if it covers no hex."""
    return [flew.start, *hexes_along(flew.start, flew.heading, flew.path)][-1]
