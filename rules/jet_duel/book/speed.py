"""Afterburner and brakes."""

from rules.jet_duel.actions import BURNER, COAST, Throttle
from rules.jet_duel.energy import STOPPING_SHORT_BRAKES, burner_bar, points_after, throttle_bar
from rules.jet_duel.state import Jet, Move, State
from rules.jet_duel.units import airspeed_at


def throttle_for(state: State, jet: Jet, move: Move) -> tuple[Throttle, str]:
    """Choose the throttle of a jet that has flown this move, and say why."""
    if move.stopped_short:
        return Throttle(brakes=STOPPING_SHORT_BRAKES), "brakes to stop short"
    if move.turned:
        need = "after a turn"
    elif jet.airspeed == 2:
        need = "at airspeed 2"
    elif airspeed_at(points_after(jet, move, COAST)) == 2:
        need = "against a fall to airspeed 2"
    else:
        return COAST, "no need of afterburner" if jet.fuel else "leaves the throttle alone"
    hunted = any(launch.seeker == "heat" for _, launch in state.launches_at(jet))
    # Under a human's rules a jet can fly a move that only the afterburner pays for, heat seeker or not.
    if jet.fuel and hunted and not throttle_bar(state, jet, move, COAST):
        return COAST, "no afterburner with a heat seeker coming"
    if burner_bar(state, jet):
        return COAST, "no fuel for afterburner" if jet.aircraft.afterburner else "leaves the throttle alone"
    return BURNER, f"afterburner {need}"
