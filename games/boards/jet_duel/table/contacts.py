"""The deciding pilot, and the other jets as he would call them: by range, clock position and height."""

from games.boards.contract import Contact, Decider, Lookout
from games.boards.jet_duel import wording
from games.boards.jet_duel.table.tags import range_and_aspect
from games.boards.jet_duel.wording import jet_name
from games.boards.phrases import relative_height
from rules.jet_duel.awareness import sees
from rules.jet_duel.board import format_hex
from rules.jet_duel.state import Jet, State


def decider(state: State) -> Decider:
    jet, scenario = state.mover, state.scenario
    others = sorted((*state.enemies(jet), *state.friends(jet)), key=lambda other: jet.hex.distance(other.hex))
    place = (
        f"In hex {format_hex(jet.hex)} at {wording.metres(jet.altitude)}, speed {jet.airspeed}, "
        f"heading {wording.COMPASS[jet.heading]}, {wording.attitude(jet)}."
    )
    contacts = [Contact(jet_name(scenario, each.id), each.side, _call(state, jet, each)) for each in others]
    detail = f"{jet.aircraft.name}, {jet.pilot} pilot"
    return Decider(jet_name(scenario, jet.id), detail, wording.stores(jet), [Lookout(place, contacts)])


def _call(state: State, jet: Jet, other: Jet) -> str:
    parts = [
        "friend" if other.side == jet.side else "enemy",
        range_and_aspect(jet, other),
        relative_height(other.altitude - jet.altitude, "step"),
        f"heading {wording.COMPASS[other.heading]}",
        "" if sees(state, jet, other) else "out of sight",
    ]
    return ", ".join(filter(None, parts))
