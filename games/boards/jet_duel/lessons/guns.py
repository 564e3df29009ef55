"""Lesson 4: the gun zone, and what makes a shot a good one."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import BANDIT, EAST, Sortie, at, exercise
from games.boards.phrases import percent
from rules.core.modifiers import Modifiers
from rules.jet_duel.actions import Action, Shot, Weapon
from rules.jet_duel.combat import odds
from rules.jet_duel.events import Outcome
from rules.jet_duel.gunfire import gun_modifiers, gun_target_bar
from rules.jet_duel.state import Jet, Move, State
from rules.jet_duel.units import Heading

GOOD_SHOT = 4
REMEDY = "Pick Dive, the hex with the highest Shot, and No turn."


def _chance(modifier: int) -> str:
    outcomes = odds(modifier, False)
    return percent(outcomes[Outcome.DAMAGED] + outcomes[Outcome.DOWNED])


def _shot(state: State, jet: Jet, move: Move) -> Modifiers | None:
    bandit = state.jet(BANDIT)
    return None if gun_target_bar(state, jet, move, bandit) else gun_modifiers(state, jet, move, bandit)


def advise(sortie: Sortie) -> Advice[Action]:
    state = sortie.state
    if state.move:
        return Advice(
            "He is in your gun zone. A hit puts him out of the fight, and a near miss stops him firing for a "
            "move. Guns is already picked, so press the gold button.",
            flying.easy_throttle(state, Shot(Weapon.GUNS, BANDIT)),
        )

    def merit(plan: flying.Plan) -> int:
        shots = [_shot(state, end.jet, end.move) for end in plan.ends]
        return min(-GOOD_SHOT if shot is None else shot.total for shot in shots)

    return Advice(
        "Guns reach 2 hexes ahead and 1 step up or down. The −2 on MiG lead’s label puts him 2 steps below. "
        + REMEDY,
        flying.best_flight(state, merit),
    )


def judge(sortie: Sortie) -> Verdict | None:
    state, jet = sortie.state, flying.leader(sortie)
    if state.move:
        shot = _shot(state, jet, state.move)
        if shot is None:
            why = gun_target_bar(state, jet, state.move, state.jet(BANDIT))
            return Verdict(False, f"You have no shot. {why} {REMEDY}")
        return None if shot.total >= GOOD_SHOT else _poor(shot)
    attack = flying.latest_attack(sortie)
    if attack is None:
        return Verdict(False, "You had him and held your fire. Pick Guns before you press the gold button.")
    if attack.modifiers.total < GOOD_SHOT:
        return _poor(attack.modifiers)
    return Verdict(
        True,
        f"You had {_chance(attack.modifiers.total)} to hit: close, from behind and out of the sun. "
        f"{flying.how_it_fell(attack)} "
        "If you must turn to get a shot, turn gently: a hard turn rules out guns.",
    )


def _poor(shot: Modifiers) -> Verdict:
    return Verdict(False, f"That shot has only {_chance(shot.total)} to hit. Get right behind him. {REMEDY}")


GUNS = exercise(
    slug="guns",
    title="Guns",
    summary="Get close behind him, and make the burst count.",
    goal=f"Fire your guns at MiG lead in this move, with a Shot of {_chance(GOOD_SHOT)} or more.",
    rule="guns",
    # A shallow dive reaches the hexes behind the MiG, out of the sun, with no turn to roll for.
    ours=("hunter", at("Z18", "3.1", EAST, 16), at("W20", "3.1", EAST, 16)),
    theirs=("mig-17c", at("DD17", "2.3", EAST, 14), at("II16", "2.3", EAST, 14)),
    sun=Heading(EAST),
    advise=advise,
    judge=judge,
)
