"""The results of the turn die for which a pilot may set his throttle in advance."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.jet_duel.actions import Action, Fly
from rules.jet_duel.energy import throttles
from rules.jet_duel.firing import shots
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.preview import preview_flight
from rules.jet_duel.routes import check_flight
from rules.jet_duel.state import Jet, Move, State


def forks(state: State, action: Action) -> Mapping[str, State]:
    """Return each result of a flight after which the throttle is the pilot's only choice, by its name."""
    if state.over or state.move or not isinstance(action, Fly):
        return {}
    return {
        result_name(end.jet, end.move): replace(state.with_jet(end.jet), move=end.move)
        for end in preview_flight(state, action, check_flight(state, action)).prospects
        if not may_attack(state, end.jet, end.move) and len(throttles(state, end.jet, end.move)) > 1
    }


def result_name(jet: Jet, move: Move) -> str:
    """Name a flight's result by its turn: "turned", "failed", or "straight" if none was tried."""
    return "turned" if move.turned else "failed" if jet.bank else "straight"


def may_attack(state: State, jet: Jet, move: Move) -> bool:
    """Say whether a jet that has flown could fire, launch or guide."""
    return bool(shots(state, jet, move)) or not guidance_bar(state, jet, move)
