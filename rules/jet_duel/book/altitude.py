"""The altitude priorities."""

from collections.abc import Collection

from rules.jet_duel.actions import Vertical
from rules.jet_duel.altitude import PITCH, STEPS, vertical_bar
from rules.jet_duel.arcs import in_forward_hemisphere
from rules.jet_duel.book.sifting import Opponent, Sieve, Verdict, keeping, least, sift
from rules.jet_duel.routes import is_playable
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import Altitude

THICK_AIR = {"A": 9, "B": 7, "D": 5, "E": 3, "F": 1}
"""The highest level at which airspeed 3 turns as easily as airspeed 4, by turn type."""


def in_thick_air(jet: Jet) -> bool:
    return jet.level <= THICK_AIR[jet.aircraft.turn_type]


def altitude_changes(
    state: State, opponent: Opponent, legal: Collection[Vertical], without_ap3: bool = False
) -> Verdict[Vertical]:
    jet = state.mover
    priorities = _priorities(jet, opponent)
    if without_ap3:
        priorities.pop("AP3", None)
    # The engine never offers these. They are sifted only to learn whether AP1 made a difference.
    beyond = [
        vertical
        for vertical, steps in STEPS[jet.airspeed].items()
        if not is_playable(state, Altitude(jet.altitude + steps)) and not vertical_bar(jet, vertical)
    ]
    return sift([*legal, *beyond], {"AP1": keeping(lambda vertical: vertical in legal), **priorities})


def _priorities(jet: Jet, opponent: Opponent) -> dict[str, Sieve[Vertical]]:
    """Return the rulebook's altitude priorities that apply where the jet starts, from the second (AP2) on."""
    airspeed, steps = jet.airspeed, STEPS[jet.airspeed]
    ahead = opponent is not None and in_forward_hemisphere(jet.hex, jet.heading, opponent.hex)
    hexes = jet.hex.distance(opponent.hex) if opponent else 0
    above = opponent.altitude - jet.altitude if opponent else 0
    found: dict[str, Sieve[Vertical]] = {}

    if isinstance(opponent, Jet):
        if airspeed == 4 and not ahead and in_thick_air(jet):
            found["AP3"] = keeping(lambda vertical: PITCH[vertical] > 0)
        elif airspeed > 2 and ahead and hexes < airspeed:
            found["AP3"] = keeping(lambda vertical: PITCH[vertical])
    elif opponent:
        found["AP2"] = least(lambda vertical: 2 if steps[vertical] >= 0 else not (ahead or PITCH[vertical]))

    far, slow = hexes > 2 * abs(above), airspeed == 2
    found["AP4"] = keeping(lambda vertical: not ((far and PITCH[vertical]) or (slow and steps[vertical] > 0)))
    if isinstance(opponent, Jet) and ahead and hexes <= 12:
        found["AP5"] = least(lambda vertical: abs(above - steps[vertical]))
    if slow or (airspeed == 3 and not in_thick_air(jet)):
        found["AP6"] = keeping(lambda vertical: steps[vertical] < 0)
    elif airspeed == 4 and in_thick_air(jet):
        found["AP6"] = keeping(lambda vertical: steps[vertical] > 0)
    found["AP7"] = least(lambda vertical: abs(steps[vertical]))
    return found
