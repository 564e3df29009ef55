"""The first fight: a whole game against mild opponents, in which the coach explains each thing once."""

from random import Random

from games.boards.contract.lessons import FIRST_FIGHT, Advice, Lesson, Verdict
from games.boards.jet_duel.lessons.encounter import start
from games.boards.jet_duel.lessons.exercise import LEADER, WINGMAN, Sortie
from games.boards.jet_duel.lessons.flying import best_flight
from games.boards.jet_duel.lessons.tips import tip_for
from rules.jet_duel.actions import Action, Fly
from rules.jet_duel.chances import Foresight, chances
from rules.jet_duel.events import Attacked, Outcome
from rules.jet_duel.ruleset import BOOK, JetDuel
from rules.jet_duel.state import Fate, State
from rules.jet_duel.victory import scores
from rules.pilots.rookie import rookie

ONWARD = "A full fight is played the same way, against better pilots. The lessons teach the finer points."


def advise(sortie: Sortie) -> Advice[Action]:
    return Advice(tip_for(sortie), _sound_action(sortie.state))


def _sound_action(state: State) -> Action:
    """Return the way to the best shot, or else the flight that the rookie pilot would choose."""
    if state.move:
        return Foresight(state).best_ending(state.mover, state.move).fire
    odds = {each.action: (each.shot, -each.risk) for each in chances(state) if isinstance(each.action, Fly)}
    # A missile in flight gives every move the same shot, which says nothing about where to go.
    if len({shot for shot, _ in odds.values()}) > 1:
        return best_flight(state, lambda plan: odds[plan.fly])
    flight: Action = rookie(JetDuel(), state, Random(0)).action
    return flight


def _how_it_was_won(sortie: Sortie) -> str:
    hits = {Outcome.DAMAGED, Outcome.DOWNED}
    firers = {each.jet for each in sortie.events if isinstance(each, Attacked) and each.outcome in hits}
    if LEADER in firers:
        return "You hit a MiG, which ends the fight."
    return "Your wingman hit a MiG, which ends the fight." if WINGMAN in firers else "You won on points."


def judge(sortie: Sortie) -> Verdict | None:
    state = sortie.state
    if not state.over:
        return None
    (ours, theirs), fate = scores(state), state.jet(LEADER).fate
    if ours > theirs:
        return Verdict(True, f"{_how_it_was_won(sortie)} {ONWARD}")
    if fate is Fate.LEFT:
        return Verdict(False, "You flew off the edge of the board. Turn back as soon as the panel warns you.")
    if any(jet.fate for jet in state.jets if not jet.side):
        return Verdict(False, "The MiGs hit your flight. When one gets behind you, pick a hex with low Risk.")
    return Verdict(False, "You did not get ahead on points. Turn toward the MiGs, and look for a high Shot.")


FIGHT = Lesson(
    slug=FIRST_FIGHT,
    title="Your first fight",
    summary="Fly a whole game against novices, and learn each thing as it comes.",
    goal="Hit a MiG before they hit you.",
    rule="victory",
    start=start,
    seats=(str(LEADER),),
    pilot=BOOK,
    advise=advise,
    judge=judge,
)
