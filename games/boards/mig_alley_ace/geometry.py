"""Where MiG Alley Ace's hexes, altitudes and facings lie, in metres and on the map."""

from games.boards.drawing.projection import HexScale, Place, Projection
from rules.core.hexes import Hex
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import Manoeuvre

# The rulebook gives no scale and no angles, so every figure here is our estimate. The hex and the level
# keep its guns, which reach a few hexes and one level, at the ranges at which guns were used in Korea.
HEXES, LEVEL = HexScale(200), 300
PITCH = 30
BANKS = {Manoeuvre.LEFT: -45, Manoeuvre.RIGHT: 45, Manoeuvre.TIGHT_LEFT: -70, Manoeuvre.TIGHT_RIGHT: 70}


def ceiling(scenario: Scenario) -> int:
    return max(entry.card.ceiling for _, entry in scenario.roster)


def place(where: Hex, altitude: int) -> Place:
    """Return a hex's place in metres, in the middle of its level. Altitude 0 starts at the ground."""
    return HEXES.place(where, LEVEL * (altitude + 0.5))


def projection(scenario: Scenario) -> Projection:
    return HEXES.projection((0, LEVEL * (ceiling(scenario) + 1)), LEVEL)


def angle(facing: int) -> int:
    """Return a facing in degrees clockwise from east, as the map turns a silhouette."""
    return 60 * facing - 90
