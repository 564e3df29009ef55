"""The deciding pilot, and the other jets as he would call them: by clock position, range and height."""

import math

from games.boards.contract import Context
from games.boards.drawing.hexmap import centre
from games.boards.jet_duel import wording
from games.boards.jet_duel.table.pieces import angle
from games.boards.phrases import counted
from rules.jet_duel.awareness import sees
from rules.jet_duel.board import format_hex
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import format_altitude


def decider(state: State) -> Context:
    jet = state.mover
    others = sorted((*state.enemies(jet), *state.friends(jet)), key=lambda other: jet.hex.distance(other.hex))
    return {
        "jet": jet,
        "stores": wording.stores(jet),
        "place": f"In {format_hex(jet.hex)} at {format_altitude(jet.altitude)}, airspeed {jet.airspeed}, "
        f"heading {wording.COMPASS[jet.heading]}, {wording.attitude(jet)}.",
        "contacts": [(other, _call(state, jet, other)) for other in others],
    }


def clock_position(jet: Jet, other: Jet) -> int:
    (x, y), (other_x, other_y) = centre(jet.hex), centre(other.hex)
    bearing = math.degrees(math.atan2(other_y - y, other_x - x)) - angle(jet.heading)
    return round(bearing / 30) % 12 or 12


def _call(state: State, jet: Jet, other: Jet) -> str:
    hexes, above = jet.hex.distance(other.hex), other.altitude - jet.altitude
    parts = [
        "friend" if other.side == jet.side else "enemy",
        f"{clock_position(jet, other)} o’clock, {counted(hexes, 'hex')}" if hexes else "same hex",
        f"{counted(abs(above), 'step')} {'high' if above > 0 else 'low'}" if above else "level",
        f"heading {wording.COMPASS[other.heading]}",
        "" if sees(state, jet, other) else "out of sight",
    ]
    return ", ".join(filter(None, parts))
