"""Lesson 1: altitude, path and turn."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import EAST, LEADER, WEST, Sortie, at, exercise
from games.boards.jet_duel.wording import COMPASS
from games.boards.phrases import counted
from rules.core.hexes import hexsides_between
from rules.jet_duel.actions import Action
from rules.jet_duel.events import TurnTried
from rules.jet_duel.units import Heading

MOVES = 4


def _turns_left(heading: Heading) -> int:
    return hexsides_between(heading, Heading(WEST))


def advise(sortie: Sortie) -> Advice[Action]:
    state, jet = sortie.state, flying.leader(sortie)
    if state.move:
        if state.move.turned:
            text = f"You now face {COMPASS[jet.heading]}. The turn cost speed points, as the bar below shows."
        elif jet.bank:
            text = "The die refused the turn, but you are banked that way, which helps the next try."
        else:
            text = "You did not turn, so you face the same way."
        ending = (
            "Hold the throttle."
            if flying.moves_made(sortie)
            else "Each move ends with the throttle: leave it on Hold."
        )
        return Advice(f"{text} {ending}", flying.easy_throttle(state))

    def merit(plan: flying.Plan) -> tuple[int, float, int, int]:
        return (
            -_turns_left(plan.hoped.jet.heading),
            plan.turn_chance,
            plan.hexes_into_turn,
            plan.hoped.jet.bank,
        )

    fly = flying.best_flight(state, merit)
    side = fly.turn.hand.name.lower() if fly.turn else "right"
    if not sortie.plays:
        text = (
            "You are 141. A jet faces a corner, so each hex it flies is to its left (L) or right (R). "
            "Pick the path R R R, then the turn Right, and fly."
        )
    elif _turns_left(jet.heading) == 1:
        text = (
            f"One more turn to the {side}. The figure under each turn is the chance that the die allows it."
        )
    else:
        text = (
            f"A turn is 60°, so you need {_turns_left(jet.heading)} more. Fly every hex to the {side} "
            f"and turn {side}: one hex the other way makes the roll harder."
        )
    return flying.after_any_lapse(sortie, Advice(text, fly))


def judge(sortie: Sortie) -> Verdict | None:
    jet, moves = flying.leader(sortie), flying.moves_made(sortie)
    if jet.heading == WEST:
        return Verdict(
            True,
            "You are facing the MiGs. Every move goes like that: altitude, path, turn, then throttle. "
            "Turning costs speed, and the next lesson is about paying for it.",
        )
    spare = MOVES - moves - _turns_left(jet.heading)
    if spare >= 0 or sortie.state.move:
        return None
    failed = sum(isinstance(e, TurnTried) and e.jet == LEADER and not e.made for e in sortie.events)
    cause = f"You gambled on the die and lost {counted(failed, 'turn')}. " if failed else ""
    return Verdict(
        False,
        f"{cause}Too few moves are left to come round. It takes three turns the same way: "
        "fly every hex to that side, and pick the turn that shows 100%.",
    )


TURNING = exercise(
    slug="turning",
    title="Fly and turn",
    summary="Pick a path, roll to turn, and bring your jet round.",
    goal=f"MiGs are far behind you. Turn round to face west, within {MOVES} moves.",
    rule="turning",
    # This low, a veteran's hard turn cannot fail. The MiGs' radar sets off his warning, so he stays aware.
    ours=("a-4m", at("GG14", "1.2", EAST, 18), at("DD12", "1.2", EAST, 18)),
    theirs=("mig-19b", at("F16", "1.3", EAST, 12), at("D18", "1.3", EAST, 12)),
    advise=advise,
    judge=judge,
)
