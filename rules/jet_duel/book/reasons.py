"""The pilot's decisions in a player's words: a short line for each stage."""

from collections.abc import Sequence

from rules.jet_duel.actions import Shot, Weapon
from rules.jet_duel.altitude import PITCH, STEPS, altitude_after, hexes_to_fly
from rules.jet_duel.arcs import in_forward_hemisphere
from rules.jet_duel.book.combat import Aim
from rules.jet_duel.book.plans import Plan
from rules.jet_duel.book.sifting import Opponent
from rules.jet_duel.state import Jet
from rules.jet_duel.units import TOP_LEVEL, level_of

LONGEST_LINE = 80

AT_RANDOM = "tie broken at random"
FOR_THE_SHOT = "tie broken for the shot"

OPPONENTS = {
    "OP2": "the target of his radar missile",
    "OP3": "a guns threat",
    "OP4": "which he can attack",
    "OP5": "a missile threat",
    "OP6": "nearer",
    "OP7": "closer in heading",
}
FLIGHTS = {
    "FP1": "leaves the missile's hexrow",
    "FP2": "closes on {}",
    "FP3": "makes for {}'s tail",
    "FP4": "shuns {}'s nose",
    "FP5": "holds its line",
    "FP6": "follows its bank",
    "FP7": "keeps formation",
    "Edge": "stays on the board",
    "Stacking": "avoids a stack",
}
WEAPONS = {
    Weapon.GUNS: "fires guns",
    Weapon.HEAT: "launches a heat seeker",
    Weapon.RADAR: "launches a radar missile",
    Weapon.RADAR_PAIR: "launches two radar missiles",
}


def opponent_line(opponent: Opponent, codes: Sequence[str], tie: str) -> str:
    if opponent is None:
        return "Opponent: none is left"
    if not isinstance(opponent, Jet):
        return _line("Opponent", codes, ["watches the missile coming for him"], tie)
    whys = [OPPONENTS[code] for code in codes]
    if not whys and not tie:
        whys = ["the only enemy left"]
    return _line("Opponent", codes, [f"watches {opponent.id}", *whys], tie)


def altitude_line(jet: Jet, opponent: Opponent, plan: Plan, tie: str) -> str:
    vertical, codes = plan.fly.vertical, plan.altitude_codes
    steps = STEPS[jet.airspeed][vertical]
    move = ("climbs" if steps > 0 else "dives" if steps else "stays level") + " steeply" * abs(
        PITCH[vertical]
    )
    if "AP2" in codes:
        words = f"{move} to evade the missile"
    elif "AP3" in codes:
        words = (
            f"{move} with the opponent behind" if _is_behind(jet, opponent) else f"{move} not to overshoot"
        )
    elif "AP5" in codes and opponent:
        if altitude_after(jet, vertical) == opponent.altitude:
            words = f"{move} to match the opponent's height" if steps else "stays at the opponent's height"
        else:
            words = (
                f"{move} toward the opponent's height" if steps else "stays level, unable to close the gap"
            )
    elif "AP6" in codes:
        words = f"{move} to {'slow to' if steps > 0 else 'gain'} a better turning speed"
    else:
        words = f"{move}, too slow to climb" if "AP4" in codes and jet.airspeed == 2 else move
    limit = "keeping within the levels in play"
    return _line("Altitude", codes, [words, limit] if "AP1" in codes else [words], tie)


def _is_behind(jet: Jet, opponent: Opponent) -> bool:
    return opponent is not None and not in_forward_hemisphere(jet.hex, jet.heading, opponent.hex)


def flight_line(jet: Jet, opponent: Opponent, plan: Plan, tie: str) -> str:
    name = opponent.id if isinstance(opponent, Jet) else "the missile"
    codes = [code for code in dict.fromkeys(plan.flight_codes) if code]
    phrases = [FLIGHTS[code].format(name) for code in codes]
    route = plan.route
    if route.stops_short:
        on_him = isinstance(opponent, Jet) and route.end == opponent.hex
        stop = f"stops short to stack with {name}" if on_him else "stops short, with no other way open"
        return _line("Flight", [*dict.fromkeys([*codes, "Stacking"])], [stop], tie)
    if len(route.path) < hexes_to_fly(jet, plan.fly.vertical):
        code, phrase = ("Edge", "stops at the edge") if route.forces_turn else ("Stacking", "stops early")
        codes, phrases = [*dict.fromkeys([*codes, code])], [*phrases, phrase]
    if len(phrases) == 2:
        phrases[1] = f"then {phrases[1]}"
    return _line("Flight", codes, phrases or ["flies on"], tie)


def heading_line(jet: Jet, opponent: Opponent, plan: Plan, tie: str) -> str:
    turn, codes = plan.fly.turn, plan.heading_codes
    if not codes:
        return "Heading: no turn is open after this flight" if opponent else "Heading: flies straight on"
    move = f"turns {'gently ' * turn.gentle}{turn.hand.name.lower()}" if turn else "holds course"
    if "Edge" in codes:
        words = f"{move} to stay on the board"
    elif "HP1" in codes:
        words = f"{move} to meet the missile at the best angle"
    elif "HP3" in codes:
        words = (
            f"{move} toward the opponent's heading" if turn else f"{move}, as the opponent is already ahead"
        )
    elif "HP2" in codes:
        words = f"{move} to have the opponent ahead"
    else:
        words = f"{move} after the opponent" if isinstance(opponent, Jet) else move
    for_guns = bool(turn and turn.gentle) and level_of(altitude_after(jet, plan.fly.vertical)) < TOP_LEVEL
    return _line("Heading", codes, [words, "for a gun shot"] if for_guns else [words], tie)


def combat_line(aim: Aim | None, guides: bool) -> str:
    words = [f"{WEAPONS[aim.weapon]} at {aim.target.id}"] if aim else []
    if guides:
        words.append("guides the last" if aim else "guides his radar missile")
    return _line("Combat", (), words, AT_RANDOM if aim and aim.tied else "")


def holding_line(passed_up: Sequence[Shot], evading: bool) -> str:
    if evading:
        return "Combat: too busy evading the missile to attack"
    if passed_up[0].weapon is Weapon.GUNS:
        return f"Combat: holds fire, the shot at {passed_up[0].target} is too poor"
    return f"Combat: too close to launch at {passed_up[0].target}"


def _line(stage: str, codes: Sequence[str], phrases: Sequence[str], tie: str) -> str:
    """Write one stage's line of reasons. A line that is too long loses its last phrases, and nothing else."""
    head, tail = ", ".join(codes) or stage, f" ({tie})" if tie else ""
    line = f"{head}: {', '.join(phrases)}{tail}"
    return line if len(line) <= LONGEST_LINE or len(phrases) < 2 else _line(stage, codes, phrases[:-1], tie)
