"""Lesson 3: the visual arc, and why a pilot keeps an enemy in it."""

from functools import partial

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.decisions.heights import HEIGHTS
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import BANDIT, EAST, LEADER, Sortie, at, exercise
from games.boards.phrases import counted
from rules.jet_duel.actions import Action, Fly
from rules.jet_duel.arcs import Quadrant, in_visual_arc, offset, quadrant
from rules.jet_duel.awareness import sees, sighting_distance, sighting_limit
from rules.jet_duel.state import Jet, State

MOVES = 2
GOOD_ODDS = 0.7
"""A flight with at least this chance of keeping a MiG in sight is sound, even if its turn then fails."""


def _has_sight(state: State, jet: Jet) -> bool:
    return any(sees(state, jet, enemy) for enemy in state.enemies(jet))


def _chance_of_sight(state: State, plan: flying.Plan) -> float:
    return round(sum(end.chance for end in plan.ends if _has_sight(state, end.jet)), 1)


def _whereabouts(jet: Jet, other: Jet) -> str:
    left, right = offset(jet.hex, jet.heading, other.hex)
    side = "to your left" if left > right else "to your right"
    bearing = {
        Quadrant.OWN_HEX: "in your own hex",
        Quadrant.FRONTAL_ARC: "ahead" if left == right else f"ahead {side}",
        Quadrant.FRONT_QUARTER: f"out {side}",
        Quadrant.REAR_QUARTER: f"behind your {side.split()[-1]} wing",
        Quadrant.REAR_ARC: "behind you",
    }[quadrant(jet.hex, jet.heading, other.hex)]
    steps = other.altitude - jet.altitude
    height = (
        f"{counted(abs(steps), 'step')} {'above' if steps > 0 else 'below'}" if steps else "at your height"
    )
    return f"MiG lead is {bearing}, {height}"


def _why_unseen(state: State, jet: Jet, other: Jet) -> str:
    if in_visual_arc(jet, other.hex, other.altitude):
        return (
            f"With the difference in height he counts as {sighting_distance(state, jet, other)} hexes away, "
            f"and you can pick him out at {sighting_limit(state, jet, other)}."
        )
    if quadrant(jet.hex, jet.heading, other.hex) not in (Quadrant.FRONTAL_ARC, Quadrant.FRONT_QUARTER):
        return "A Hunter’s pilot sees only forward of his wings."
    if jet.bank:
        return "You are banked away from him, so your own jet is in the way."
    return "With wings level, your own nose hides him. Dive, or bank toward him by trying a turn."


def _remedy(fly: Fly) -> str:
    turn = f"turn {fly.turn.hand.name.lower()}" if fly.turn else "do not turn"
    return f"pick {HEIGHTS[fly.vertical].label}, keep him ahead, and {turn}"


def advise(sortie: Sortie) -> Advice[Action]:
    state, jet = sortie.state, flying.leader(sortie)
    bandit = state.jet(BANDIT)
    if state.move:
        text = (
            "He is in sight."
            if _has_sight(state, jet)
            else "You chose well and have lost sight of him even so, which does not count against you."
        )
        return Advice(f"{text} Leave the throttle at Cruise.", flying.easy_throttle(state))

    def merit(plan: flying.Plan) -> tuple[float, int]:
        return _chance_of_sight(state, plan), -abs(plan.hoped.jet.altitude - bandit.altitude)

    fly = flying.best_flight(state, merit)
    if sortie.plays:
        text = f"To see him, {_remedy(fly)}."
    else:
        text = (
            "Your nose will soon hide him, and a pilot who sees no enemy may lose a move. "
            "Pick Steep dive, which lets you see down."
        )
    return flying.after_any_lapse(sortie, Advice(f"{_whereabouts(jet, bandit)}. {text}", fly))


def judge(sortie: Sortie) -> Verdict | None:
    for play, plan in flying.flights_in(sortie)[-1:]:
        state, jet = play.before, play.after.jet(LEADER)
        chance = partial(_chance_of_sight, state)
        if not _has_sight(state, jet) and chance(plan) < min(
            GOOD_ODDS, max(map(chance, flying.plans(state)))
        ):
            bandit = state.jet(BANDIT)
            return Verdict(
                False, f"You lost sight: {_whereabouts(jet, bandit)}. {_why_unseen(state, jet, bandit)}"
            )
    if flying.moves_made(sortie) < MOVES:
        return None
    return Verdict(
        True,
        "You flew to keep him in sight. Where you point and bank decides what you see, and a pilot who sees "
        "nobody is the likeliest to lose a move. Sight, in the menu, draws any jet’s view.",
    )


SEEING = exercise(
    slug="seeing",
    title="Seeing",
    summary="Know your blind spots, and keep the enemy out of them.",
    goal=f"End each of your next {MOVES} moves with a MiG in sight.",
    rule="awareness",
    # The MiG is in sight now, and slips under the nose of a jet that flies straight and level.
    ours=("hunter", at("Z18", "3.1", EAST, 16), at("W20", "3.1", EAST, 16)),
    theirs=("mig-17c", at("EE16", "2.2", EAST, 14), at("YY6", "2.2", EAST, 14)),
    advise=advise,
    judge=judge,
)
