"""Lesson 4: the fire zone, and what makes a shot a good one."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import BANDIT, EAST, Sortie, at, exercise
from games.boards.jet_duel.wording import itemised, signed
from rules.core.modifiers import Modifiers
from rules.jet_duel.actions import Action, Shot, Weapon
from rules.jet_duel.gunfire import gun_modifiers, gun_target_bar
from rules.jet_duel.state import Jet, Move, State
from rules.jet_duel.units import Heading

GOOD_SHOT = 4
REMEDY = "Dive one step, end in a hex right behind him, and do not turn."


def _shot(state: State, jet: Jet, move: Move) -> Modifiers | None:
    bandit = state.jet(BANDIT)
    return None if gun_target_bar(state, jet, move, bandit) else gun_modifiers(state, jet, move, bandit)


def advise(sortie: Sortie) -> Advice[Action]:
    state = sortie.state
    if state.move:
        return Advice(
            "He is in your fire zone. The shot is a D10 plus the modifiers below: 8 or 9 is a near miss, "
            "and 10 or more takes him out of the fight. Fire.",
            flying.easy_throttle(state, Shot(Weapon.GUNS, BANDIT)),
        )

    def merit(plan: flying.Plan) -> int:
        shots = [_shot(state, end.jet, end.move) for end in plan.ends]
        return min(-GOOD_SHOT if shot is None else shot.total for shot in shots)

    return Advice(
        "Guns reach 2 hexes ahead and 1 step up or down. 821 is 2 steps below, and the sun is behind you. "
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
        return Verdict(
            False, "You had him and held your fire. Under Fire, pick Guns before you end the move."
        )
    if attack.modifiers.total < GOOD_SHOT:
        return _poor(attack.modifiers)
    return Verdict(
        True,
        f"You fired at {signed(attack.modifiers.total)}: close, from behind and out of the sun. "
        f"{flying.how_it_fell(attack)} "
        "If you must turn to get a shot, turn gently: a hard turn rules out guns.",
    )


def _poor(shot: Modifiers) -> Verdict:
    return Verdict(False, f"That shot comes to only {signed(shot.total)}: {itemised(shot.items)}. {REMEDY}")


GUNS = exercise(
    slug="guns",
    title="Guns",
    summary="Get close behind him, and make the burst count.",
    goal=f"Fire your cannon at 821 in this move, with modifiers of {signed(GOOD_SHOT)} or better.",
    rule="guns",
    # A shallow dive reaches the hexes behind the MiG, out of the sun, with no turn to roll for.
    ours=("hunter", at("Z18", "3.1", EAST, 16), at("W20", "3.1", EAST, 16)),
    theirs=("mig-17c", at("DD17", "2.3", EAST, 14), at("II16", "2.3", EAST, 14)),
    sun=Heading(EAST),
    advise=advise,
    judge=judge,
)
