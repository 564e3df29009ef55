"""Lesson 2: paying for turns with height and afterburner."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import EAST, LEADER, Sortie, at, exercise
from games.boards.jet_duel.wording import itemised
from rules.jet_duel.actions import BURNER, Action, Fire, Vertical
from rules.jet_duel.energy import points_after, throttles
from rules.jet_duel.events import SpeedChanged, TurnTried
from rules.jet_duel.units import Hand

TURNS, MOVES = 2, 5


def _turns_owed(sortie: Sortie) -> int:
    made = sum(isinstance(e, TurnTried) and e.jet == LEADER and e.made for e in sortie.events)
    return max(0, TURNS - made)


def advise(sortie: Sortie) -> Advice[Action]:
    state, jet, owed = sortie.state, flying.leader(sortie), _turns_owed(sortie)
    if move := state.move:
        if BURNER not in throttles(state, jet, move):
            return Advice("The afterburner has no fuel left. Hold the throttle.", flying.easy_throttle(state))
        dry, lit = (
            points_after(jet, move, throttle) for throttle in (flying.easy_throttle(state).throttle, BURNER)
        )
        text = (
            f"Without afterburner you end this move on {dry:g} speed points, and with it on {lit:g}. "
            f"Light it: you have fuel for {jet.fuel} moves."
        )
        return Advice(text, Fire(BURNER))

    def merit(plan: flying.Plan) -> tuple[float, bool, int]:
        as_needed = plan.turn_chance if owed else not plan.fly.turn
        return as_needed, plan.fly.vertical is Vertical.DIVE, plan.hexes_into_turn

    fly = flying.best_flight(state, merit)
    if not sortie.plays:
        text = (
            f"You have {jet.points:g} speed points, and below 9 you slow to airspeed 2. "
            "A Phantom's hard turn costs 9, but each step you dive earns 2.5. So dive as you turn right."
        )
    elif owed:
        text = (
            f"You have {jet.points:g} points and must still turn {'once' if owed == 1 else 'twice'}. "
            "Dive as you turn. The bar below shows what each choice would leave you."
        )
    else:
        text = (
            f"Now win speed back. Airspeed 4 starts at 21 points and you have {jet.points:g}: "
            "dive, with no turn, so that nothing drags you back."
        )
    return flying.after_any_lapse(sortie, Advice(text, fly))


def judge(sortie: Sortie) -> Verdict | None:
    jet, owed = flying.leader(sortie), _turns_owed(sortie)
    if jet.id == sortie.state.mover.id and sortie.state.move:
        return None
    if jet.airspeed == 2:
        last = [e for e in sortie.events if isinstance(e, SpeedChanged) and e.jet == LEADER][-1]
        return Verdict(
            False,
            f"You fell from {last.before:g} speed points to {last.after:g}: {itemised(last.changes)}. "
            "At airspeed 2 you turn worse and missiles hit more often. "
            "Dive as you turn, and use afterburner.",
        )
    if jet.airspeed == 4 and not owed:
        return Verdict(
            True,
            "You turned twice and came out faster than you went in. Height is speed in the bank: "
            "dive to pay for a turn, and climb to save up when you have speed to spare.",
        )
    if flying.moves_made(sortie) < MOVES:
        return None
    lack = "without making two turns" if owed else f"on {jet.points:g} speed points, short of 21"
    return Verdict(
        False, f"Your moves ran out {lack}. Make two diving turns, then dive straight, all on afterburner."
    )


ENERGY = exercise(
    slug="energy",
    title="Energy",
    summary="Pay for your turns with height and afterburner.",
    goal=f"Turn twice and reach airspeed 4 within {MOVES} moves, never slowing to airspeed 2.",
    rule="energy",
    # From here, one level turn without afterburner ends at airspeed 2, and so do two turns with it.
    ours=("f-4e", at("KK12", "2.1", EAST, 14, Hand.RIGHT), at("HH10", "2.1", EAST, 14)),
    theirs=("mig-19b", at("F16", "2.1", EAST, 12), at("D18", "2.1", EAST, 12)),
    advise=advise,
    judge=judge,
)
