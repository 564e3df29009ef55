"""The chance that a jet cannot turn away from the edge in time."""

from functools import lru_cache

from rules.core.hexes import Hex
from rules.jet_duel.board import INSIDE_THE_EDGE
from rules.jet_duel.paths import Airspace, airspace_of
from rules.jet_duel.state import Jet, State
from rules.jet_duel.turning import TURN_TABLE, turn_chance

MOVES_AHEAD = 4
DRIFT = 0.25
"""The chance of losing awareness, and so flying straight on, for a pilot who is heading out of the fight with
neither enemy nor leader in view for long. It is a tenth more among AI pilots."""
ROOM, CRAMPED = 12, 0.1
"""Further ahead, a jet that would meet the edge within this many hexes runs up to this much risk."""


def edge_risk(state: State, jet: Jet) -> float:
    """A slow jet is taken to be at airspeed 3, as it soon will be: crawling only puts the edge off."""
    needed, _ = TURN_TABLE[jet.airspeed, jet.aircraft.turn_type][jet.level // 2]
    # From level wings, as they are after drifting.
    turn = turn_chance(needed + 1 + jet.aircraft.slow_roll)
    return _risk(jet.hex, jet.heading, max(3, jet.airspeed), turn, airspace_of(state, jet), MOVES_AHEAD)


@lru_cache(maxsize=200_000)
def _risk(place: Hex, heading: int, airspeed: int, turn: float, airspace: Airspace, moves: int) -> float:
    """For a pilot who does his best to stay in the fight for this many moves."""
    if place not in airspace:
        return 1.0
    if not moves:
        ahead = [place.toward(heading, pairs).toward(heading + 1, pairs) for pairs in range(1, ROOM // 2 + 1)]
        return CRAMPED * sum(each not in airspace for each in ahead) / len(ahead)

    def after(rights: int, hand: int = 0) -> float:
        end = place.toward(heading, airspeed - rights).toward(heading + 1, rights)
        return _risk(end, (heading + hand) % 6, airspeed, turn, airspace, moves - 1)

    # A pilot without awareness weaves left first, unless that takes him out of the fight.
    rights = airspeed // 2
    stays = place.toward(heading, airspeed - rights).toward(heading + 1, rights) in airspace
    straight = after(rights if stays else airspeed - rights)
    if not straight:
        return 0.0
    breaks = [
        min(after(rights), turn * after(rights, hand) + (1 - turn) * after(rights))
        for rights, hand in ((0, -1), (airspeed, 1))
    ]
    drift = DRIFT + 0.1 * (airspace is INSIDE_THE_EDGE)
    return drift * straight + (1 - drift) * min(straight, *breaks)
