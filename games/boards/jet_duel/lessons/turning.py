"""Lesson 1: height, path and turn."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.decisions.paths import path_name
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import EAST, LEADER, WEST, Sortie, at, exercise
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
        return Advice("Each move ends with the throttle. Leave it at Cruise.", flying.easy_throttle(state))

    def merit(plan: flying.Plan) -> tuple[int, float, int, int]:
        return (
            -_turns_left(plan.hoped.jet.heading),
            plan.turn_chance,
            plan.hexes_into_turn,
            plan.hoped.jet.bank,
        )

    fly = flying.best_flight(state, merit)
    side = fly.turn.hand.name.lower() if fly.turn else "right"
    owed, flights = _turns_left(jet.heading), flying.flights_in(sortie)
    how = f"Pick the hex marked “{path_name(fly.path)}”, then Hard {side}"
    if not flights:
        text = f"You fly Skyhawk lead, in the ring. {how}, and press the gold button."
    elif owed >= _turns_left(flights[-1][0].before.mover.heading):
        slip = "The die refused that turn" if jet.bank else "That move had no turn in it"
        text = f"{slip}, so no move is left to spare. {how}."
    elif owed == 1:
        text = f"One more turn to the {side}. Each turn’s button shows the roll that it needs, if any."
    else:
        text = f"Each turn is 60°, so you need {owed} more. {how}: any other hex makes the roll harder."
    return flying.after_any_lapse(sortie, Advice(text, fly))


def judge(sortie: Sortie) -> Verdict | None:
    jet, moves = flying.leader(sortie), flying.moves_made(sortie)
    if jet.heading == WEST:
        return Verdict(
            True,
            "You are facing the MiGs. Every move goes like that: height, hex and turn. "
            "Turning costs energy, and the next lesson is about paying for it.",
        )
    spare = MOVES - moves - _turns_left(jet.heading)
    if spare >= 0 or sortie.state.move:
        return None
    failed = sum(isinstance(e, TurnTried) and e.jet == LEADER and not e.made for e in sortie.events)
    cause = f"You gambled on the die and lost {counted(failed, 'turn')}. " if failed else ""
    return Verdict(
        False,
        f"{cause}Too few moves are left to come round. It takes three turns the same way: "
        "pick the farthest hex to that side, and the hard turn, which cannot fail.",
    )


TURNING = exercise(
    slug="turning",
    title="Fly and turn",
    summary="Pick a hex, roll to turn, and bring your jet round.",
    goal=f"Turn round to face the MiGs behind you, within {MOVES} moves.",
    rule="turning",
    # This low, a veteran's hard turn cannot fail. The MiGs' radar sets off his warning, so he stays aware.
    ours=("a-4m", at("GG14", "1.2", EAST, 18), at("DD12", "1.2", EAST, 18)),
    theirs=("mig-19b", at("F16", "1.3", EAST, 12), at("D18", "1.3", EAST, 12)),
    advise=advise,
    judge=judge,
)
