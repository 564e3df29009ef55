"""Lesson 6: the leader draws an enemy, and clears the wingman's line of fire."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.lessons.exercise import (
    BANDIT,
    EAST,
    LEADER,
    NORTH_EAST,
    WINGMAN,
    Sortie,
    at,
    exercise,
)
from games.boards.jet_duel.lessons.flying import Plan, best_flight, easy_throttle, moves_made, plans
from rules.jet_duel.actions import Action, Shot
from rules.jet_duel.arcs import offset
from rules.jet_duel.firing import shots
from rules.jet_duel.launching import launch_bar
from rules.jet_duel.state import Jet, Move, State

REMEDY = "Take Phantom lead far to his left, then fly Phantom wing to his right with no turn."


def _launches(state: State, jet: Jet, move: Move) -> list[Shot]:
    return [shot for shot in shots(state, jet, move) if shot.target == BANDIT]


def _works(state: State, plan: Plan) -> bool:
    return bool(_launches(state, plan.hoped.jet, plan.hoped.move))


def advise(sortie: Sortie) -> Advice[Action]:
    state, jet = sortie.state, sortie.state.mover
    if jet.id == LEADER and state.move:
        return Advice(
            "Pick Cruise, since an afterburner draws heat-seeking missiles. Your wingman moves next, "
            "before the MiGs can answer.",
            easy_throttle(state),
        )
    if state.move:
        return Advice(
            "Your leader is clear, and you have a lock from the MiG’s tail. Launch a Sidewinder: "
            "it homes on heat, so you need not guide it.",
            easy_throttle(state, _launches(state, jet, state.move)[0]),
        )
    if jet.id == WINGMAN:
        return Advice(
            "Now you fly Phantom wing. Pick a hex to his right that shows a Shot, and No turn. "
            "That keeps the MiG ahead of you, and your leader out of the line of fire.",
            best_flight(state, lambda plan: (_works(state, plan), min(plan.fly.path.count("R"), 2))),
        )
    wingman = state.jet(WINGMAN)

    def leftward(plan: Plan) -> int:
        return -offset(wingman.hex, wingman.heading, plan.hoped.jet.hex)[1]

    return Advice(
        "You fly both Phantoms, leader first. A MiG is on his tail, and your wingman cannot launch with a "
        "friend in the way. Pick the hex farthest to your leader’s left.",
        best_flight(state, leftward),
    )


def judge(sortie: Sortie) -> Verdict | None:
    state, wingman = sortie.state, sortie.state.jet(WINGMAN)
    if not moves_made(sortie):
        return None
    if wingman.launch:
        return Verdict(
            True,
            "Now the MiG must break off or risk the missile. That is a pair at work: one draws the "
            "enemy and the other shoots. Keep the leader ahead of the wingman and in his sight, "
            "or the wingman may lose a move.",
        )
    if state.mover.id != WINGMAN:
        return Verdict(False, "Your wingman had a lock and did not launch. Pick Sidewinder.")
    if not state.move:
        if any(_works(state, plan) for plan in plans(state)):
            return None
        return Verdict(False, f"Your leader is in the way wherever his wingman flies. {REMEDY}")
    if _launches(state, wingman, state.move):
        return None
    why = launch_bar(state, wingman, state.move, "heat", state.jet(BANDIT))
    return Verdict(False, f"Your wingman cannot launch. {why} {REMEDY}")


PAIR = exercise(
    slug="pair",
    title="Fighting as a pair",
    summary="One jet draws the enemy while the other shoots.",
    goal="Save your leader: have his wingman launch at MiG lead in this turn.",
    rule="missiles",
    # The MiG is between the two Phantoms, and both it and the leader are in the wingman's radar arc.
    ours=("f-4c", at("FF18", "3.2", NORTH_EAST, 18), at("V20", "3.2", EAST, 18)),
    theirs=("mig-19b", at("DD19", "3.2", EAST, 18), at("WW28", "3.2", EAST, 18)),
    learners=(LEADER, WINGMAN),
    advise=advise,
    judge=judge,
)
