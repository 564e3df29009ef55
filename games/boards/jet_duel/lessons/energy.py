"""Lesson 2: paying for turns with height and afterburner."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import EAST, LEADER, Sortie, at, exercise
from games.boards.jet_duel.wording import itemised
from games.boards.phrases import counted, halves
from rules.jet_duel.actions import BURNER, Action, Fire, Vertical
from rules.jet_duel.energy import throttles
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
            return Advice("The afterburner has no fuel left. Pick Cruise.", flying.easy_throttle(state))
        text = (
            f"Pick Afterburner, which leaves the most energy. You have fuel for {counted(jet.fuel, 'move')}."
        )
        return Advice(text, Fire(BURNER))

    def merit(plan: flying.Plan) -> tuple[float, bool, int]:
        as_needed = plan.turn_chance if owed else not plan.fly.turn
        return as_needed, plan.fly.vertical is Vertical.DIVE, plan.hexes_into_turn

    fly = flying.best_flight(state, merit)
    if not sortie.plays:
        text = (
            f"You have {halves(jet.points)} energy, and a hard turn costs 9. Pay for it: pick Dive, the hex "
            "marked “Far right” and Hard right, and set the Throttle menu to Afterburner."
        )
    elif owed:
        text = (
            f"Turn {'once' if owed == 1 else 'twice'} more, diving and on Afterburner. "
            "The bar shows the energy that each choice would leave."
        )
    else:
        text = (
            f"Speed 4 takes 21 energy, and you have {halves(jet.points)}. "
            "Pick Dive and No turn, and set the throttle to Afterburner."
        )
    return flying.after_any_lapse(sortie, Advice(text, fly, plan=Fire(BURNER)))


def judge(sortie: Sortie) -> Verdict | None:
    jet, owed = flying.leader(sortie), _turns_owed(sortie)
    if jet.id == sortie.state.mover.id and sortie.state.move:
        return None
    if jet.airspeed == 2:
        last = [e for e in sortie.events if isinstance(e, SpeedChanged) and e.jet == LEADER][-1]
        return Verdict(
            False,
            f"Your energy fell from {halves(last.before)} to {halves(last.after)}: {itemised(last.changes)}. "
            "At speed 2 you turn worse and missiles hit more often. "
            "Dive as you turn, and set the throttle to Afterburner.",
        )
    if jet.airspeed == 4 and not owed:
        return Verdict(
            True,
            "You turned twice and came out faster than you went in. Height is energy in the bank: "
            "dive to pay for a turn, and climb to save up when you have energy to spare.",
        )
    if flying.moves_made(sortie) < MOVES:
        return None
    lack = "without making two turns" if owed else f"with {halves(jet.points)} energy, short of 21"
    return Verdict(
        False, f"Your moves ran out {lack}. Make two diving turns, then dive straight, all on Afterburner."
    )


ENERGY = exercise(
    slug="energy",
    title="Energy",
    summary="Pay for your turns with height and afterburner.",
    goal=f"Turn twice and reach speed 4 within {MOVES} moves, never slowing to speed 2.",
    rule="energy",
    # From here, one level turn without afterburner ends at airspeed 2, and so do two turns with it.
    ours=("f-4e", at("KK12", "2.1", EAST, 14, Hand.RIGHT), at("HH10", "2.1", EAST, 14)),
    theirs=("mig-19b", at("F16", "2.1", EAST, 12), at("D18", "2.1", EAST, 12)),
    advise=advise,
    judge=judge,
)
