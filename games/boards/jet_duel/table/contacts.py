"""The deciding pilot, and the other jets as he would call them: by clock position, range and height."""

from games.boards.contract import Contact, Decider, Lookout
from games.boards.drawing.hexmap import centre, clock_position
from games.boards.jet_duel import wording
from games.boards.jet_duel.geometry import angle
from games.boards.phrases import counted
from rules.jet_duel.awareness import sees
from rules.jet_duel.board import format_hex
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import format_altitude


def decider(state: State) -> Decider:
    jet = state.mover
    others = sorted((*state.enemies(jet), *state.friends(jet)), key=lambda other: jet.hex.distance(other.hex))
    place = (
        f"In {format_hex(jet.hex)} at {format_altitude(jet.altitude)}, airspeed {jet.airspeed}, "
        f"heading {wording.COMPASS[jet.heading]}, {wording.attitude(jet)}."
    )
    lookout = Lookout(place, [Contact(str(each.id), each.side, _call(state, jet, each)) for each in others])
    return Decider(str(jet.id), f"{jet.aircraft.name}, {jet.pilot}", wording.stores(jet), [lookout])


def _call(state: State, jet: Jet, other: Jet) -> str:
    hexes, above = jet.hex.distance(other.hex), other.altitude - jet.altitude
    hour = clock_position(centre(jet.hex), angle(jet.heading), centre(other.hex))
    parts = [
        "friend" if other.side == jet.side else "enemy",
        f"{hour} o’clock, {counted(hexes, 'hex')}" if hexes else "same hex",
        f"{counted(abs(above), 'step')} {'high' if above > 0 else 'low'}" if above else "level",
        f"heading {wording.COMPASS[other.heading]}",
        "" if sees(state, jet, other) else "out of sight",
    ]
    return ", ".join(filter(None, parts))
