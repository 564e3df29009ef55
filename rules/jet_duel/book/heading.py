"""The heading priorities: whether to try a turn, which way, and whether gently."""

from rules.core.hexes import hexsides_between
from rules.jet_duel.actions import Fly, Turn, Vertical, Weapon
from rules.jet_duel.altitude import altitude_after
from rules.jet_duel.arcs import Quadrant, in_frontal_arc, quadrant
from rules.jet_duel.book.combat import attack_after, missile_shot
from rules.jet_duel.book.sifting import Opponent, Sieve, Verdict, keeping, least, sift
from rules.jet_duel.flying import flown
from rules.jet_duel.routes import Route, turns
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import TOP_LEVEL, Hand, Heading, level_of, turned

ASPECTS = {Quadrant.FRONT_QUARTER: 0, Quadrant.FRONTAL_ARC: 1, Quadrant.REAR_QUARTER: 2}
"""The quadrants in which a pilot wants an incoming missile, with the best first."""


def heading_changes(
    state: State, opponent: Opponent, vertical: Vertical, route: Route
) -> Verdict[Turn | None]:
    """Choose among the turns after a flight. Each is judged as if it were sure to succeed."""
    jet, options = state.mover, _eligible(state, vertical, route)
    if route.forces_turn:
        return Verdict(options, ("Edge",))
    if opponent is None:
        return Verdict([None], ())

    def after(turn: Turn | None) -> Heading:
        return turned(jet.heading, turn.hand) if turn else jet.heading

    priorities: dict[str, Sieve[Turn | None]]
    if not isinstance(opponent, Jet):
        priorities = {
            "HP1": least(lambda turn: ASPECTS.get(quadrant(route.end, after(turn), opponent.hex), 3)),
            "HP4": keeping(bool),
        }
        return sift(options, priorities)

    def is_ahead(turn: Turn | None) -> bool:
        return in_frontal_arc(route.end, after(turn), opponent.hex)

    def angle(turn: Turn | None) -> int:
        return hexsides_between(after(turn), opponent.heading)

    priorities = {"HP2": keeping(is_ahead)}
    sure_of_him = [turn for turn in options if route.end == opponent.hex or is_ahead(turn)]
    regardless = None in sure_of_him and len(sure_of_him) > 1
    if regardless:
        improves_aim = any(angle(turn) < angle(None) < 3 for turn in sure_of_him)
        if not improves_aim or missile_shot(state, *flown(state, Fly(vertical, route.path), route, False)):
            priorities["HP3"] = keeping(lambda turn: turn is None)
    priorities["HP4"] = least(lambda turn: angle(turn) if turn else 4)
    verdict = sift(options, priorities)
    if regardless and "HP3" not in priorities:
        # HP3 is named as a reason, because it allowed this turn.
        return Verdict(verdict.best, tuple(sorted({*verdict.codes, "HP3"})))
    return verdict


def _eligible(state: State, vertical: Vertical, route: Route) -> list[Turn | None]:
    """List the turns to weigh: None, and at most one each way, gentle only at level 11 or for a gun shot."""
    legal = turns(state, state.mover, vertical, route)
    thin_air = level_of(altitude_after(state.mover, vertical)) == TOP_LEVEL
    options: list[Turn | None] = [None] if None in legal else []
    for hand in (Hand.LEFT, Hand.RIGHT):
        hard, gentle = Turn(hand), Turn(hand, gentle=True)
        if gentle in legal and (
            thin_air or _brings_guns_to_bear(state, Fly(vertical, route.path, gentle), route)
        ):
            options.append(gentle)
        elif hard in legal:
            options.append(hard)
    return options


def _brings_guns_to_bear(state: State, fly: Fly, route: Route) -> bool:
    shot = attack_after(state, fly, route)
    return shot is not None and shot.weapon is Weapon.GUNS
