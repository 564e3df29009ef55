"""Ending a flight in another jet's hex and at its altitude."""

from rules.jet_duel.state import Jet, State


def is_claimed(state: State, target: Jet) -> bool:
    """Say whether this jet was fired or launched at this turn, or began the turn as a missile's target."""
    return target.id in state.engaged or target.id in state.marked


def stacking_bar(state: State, jet: Jet, other: Jet) -> str | None:
    if other.side == jet.side:
        if other.id < jet.id:
            return f"{other.id} is there, at the same altitude, and has already moved."
    elif is_claimed(state, other):
        return f"{other.id} is there, at the same altitude, and is already under attack."
    elif jet.solitaire and not jet.bursts:
        return "An AI pilot without guns to fire does not stack with an enemy."
    return None
