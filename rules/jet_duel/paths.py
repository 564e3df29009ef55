"""Flying forward, and the edges of the board."""

from functools import cache, lru_cache

from rules.core.hexes import Hex
from rules.jet_duel.arcs import front_hexes
from rules.jet_duel.board import BOARD, INSIDE_THE_EDGE, OPEN_SKY, WITHOUT_CORNERS
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import Heading

Airspace = frozenset[Hex]


def airspace_of(state: State, jet: Jet) -> Airspace:
    """Return the hexes that this jet may enter without leaving the game."""
    if jet.solitaire:
        return WITHOUT_CORNERS
    return INSIDE_THE_EDGE if state.scenario.solitaire else BOARD


def hexes_along(start: Hex, heading: Heading, path: str) -> list[Hex]:
    """List each hex that a path enters, in order."""
    entered = []
    for side in path:
        start = start.toward(heading + (side == "R"))
        entered.append(start)
    return entered


def faces_the_edge(place: Hex, heading: Heading) -> bool:
    """Say whether a solitaire jet here has both front hexes off the board."""
    return place not in OPEN_SKY and WITHOUT_CORNERS.isdisjoint(front_hexes(place, heading))


def is_clear_of_edges(state: State, jet: Jet) -> bool:
    """Say whether the edges of the board are sure to play no part in this jet's flight."""
    start = jet.hex
    if start in OPEN_SKY:
        return True
    # Every path lies in the triangle between the start and the two straight flights.
    heading, hexes = jet.heading, jet.airspeed
    corners = start, start.toward(heading, hexes), start.toward(heading + 1, hexes)
    return not jet.solitaire and airspace_of(state, jet).issuperset(corners)


@cache
def open_paths(hexes: int) -> tuple[str, ...]:
    """List a path to each hex where a flight this long can end, from left to right, if no edge is near."""
    return tuple("L" * (hexes - rights) + "R" * rights for rights in range(hexes + 1))


@lru_cache(maxsize=8000)
def reach(start: Hex, heading: Heading, hexes: int, airspace: Airspace) -> tuple[dict[Hex, str], bool]:
    """Return a path to each hex where a flight this long can end, and whether any would cross the edge.

    Solitaire jets never cross the edge: their flight ends early where both front hexes are off the board.
    """
    if start in OPEN_SKY:
        return {
            start.toward(heading, hexes - rights).toward(heading + 1, rights): path
            for rights, path in enumerate(open_paths(hexes))
        }, False
    frontier, stopped, crosses = {start: ""}, {}, False
    for _ in range(hexes):
        ahead: dict[Hex, str] = {}
        for place, path in frontier.items():
            if airspace is WITHOUT_CORNERS and faces_the_edge(place, heading):
                stopped[place] = path
            for side, entered in zip("LR", front_hexes(place, heading), strict=True):
                if entered in airspace:
                    ahead.setdefault(entered, path + side)
                else:
                    crosses = True
        frontier = ahead
    return frontier | stopped, crosses
