"""A simple position that the reference passes to the rules, to work out its tables and arcs."""

from msgspec.structs import replace

from rules.core.dice import SeededDice
from rules.core.hexes import Hex
from rules.jet_duel import catalogue
from rules.jet_duel.setup import deploy
from rules.jet_duel.state import Jet, Sky, State
from rules.jet_duel.units import Heading, altitude_at

ORIGIN = Hex(0, 0)
EAST = Heading(1)


def position(sky: Sky | None = None) -> State:
    state = deploy(catalogue.scenarios()["mirror"], SeededDice(0), [])
    return replace(state, sky=sky or Sky())


def jet(**ratings: object) -> Jet:
    """Make a level jet at the origin, facing east. It has both kinds of missile, and any ratings given."""
    aircraft = replace(catalogue.aircraft()["f-4e"], **ratings)
    return replace(
        position().jets[0], aircraft=aircraft, hex=ORIGIN, heading=EAST, altitude=altitude_at(1, 1)
    )
