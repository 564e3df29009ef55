"""Lesson 5: locking on, launching and guiding."""

from games.boards.contract.lessons import Advice, Verdict
from games.boards.jet_duel.lessons import flying
from games.boards.jet_duel.lessons.exercise import BANDIT, EAST, LEADER, Sortie, at, exercise
from rules.jet_duel.actions import Action, Shot, Weapon
from rules.jet_duel.arcs import offset
from rules.jet_duel.events import Launched
from rules.jet_duel.launching import guidance_bar, launch_bar
from rules.jet_duel.state import State

UNLUCKY = Verdict(
    True,
    "Your launch was sound, and he slipped out of your radar arc through no fault of yours. "
    "A radar missile that is not guided misses, so expect him to try that.",
)


def _can_guide(state: State, plan: flying.Plan) -> float:
    return sum(end.chance for end in plan.ends if not guidance_bar(state, end.jet, end.move))


def advise(sortie: Sortie) -> Advice[Action]:
    state, jet = sortie.state, flying.leader(sortie)
    bandit = state.jet(BANDIT)
    if state.move and jet.launch:
        return Advice(
            "He is still on your radar. Pick Guide, and your Sparrows attack as this move ends. "
            "You may launch again as well, but need not.",
            flying.easy_throttle(state, guide=True),
        )
    if state.move:
        return Advice(
            "You have a lock. Pick “2 Sparrows”, since a pair hits more often than one. "
            "They attack at the end of your next move, so he gets to react first.",
            flying.easy_throttle(state, Shot(Weapon.RADAR_PAIR, BANDIT)),
        )

    def merit(plan: flying.Plan) -> tuple[float, bool, bool, int]:
        end = plan.hoped
        can_launch = not launch_bar(state, end.jet, end.move, "radar", bandit)
        works = _can_guide(state, plan) if jet.launch else can_launch
        inside_the_arc = min(offset(end.jet.hex, end.jet.heading, bandit.hex))
        return works, not plan.fly.turn, not end.jet.pitch, inside_the_arc

    text = (
        "Sparrows follow your radar, so end this move with MiG lead still ahead of you. "
        "Pick a hex for which the note says “Guide your Sparrow”."
        if jet.launch
        else "To lock on, start and end your move with MiG lead in your radar arc, a 60° wedge ahead. "
        "He is near its left edge, so pick a hex to your jet’s left, and No turn."
    )
    return Advice(text, flying.best_flight(state, merit))


def judge(sortie: Sortie) -> Verdict | None:
    state, jet = sortie.state, flying.leader(sortie)
    move = state.move if state.mover.id == LEADER else None
    if not flying.moves_made(sortie):
        why = move and launch_bar(state, jet, move, "radar", state.jet(BANDIT))
        return (
            Verdict(False, f"You cannot launch. {why} Stay level, fly to the left and do not turn.")
            if why
            else None
        )
    launch = next((event for event in sortie.events if isinstance(event, Launched)), None)
    if launch is None:
        return Verdict(False, "You had a lock and did not launch. Pick “2 Sparrows” before you commit.")
    if (launch.seeker, launch.target) != ("radar", BANDIT):
        return Verdict(
            False, "That heat-seeking missile needs no guiding. This lesson is about Sparrows, which do."
        )
    return _judge_guidance(sortie, paired=launch.paired)


def _judge_guidance(sortie: Sortie, paired: bool) -> Verdict | None:
    flights = flying.flights_in(sortie)
    if len(flights) < 2:
        # The missile can be gone before the learner's second flight only if the pilot lost awareness.
        return None if flying.leader(sortie).launch else UNLUCKY
    play, plan = flights[1]
    before, flown = play.before, play.after
    if flown.move and guidance_bar(flown, flown.mover, flown.move):
        if _can_guide(before, plan) >= max(_can_guide(before, other) for other in flying.plans(before)):
            return UNLUCKY
        return Verdict(
            False,
            "MiG lead is outside your radar arc, so your Sparrows will miss. "
            "After a launch, fly toward him and keep near his height.",
        )
    if flying.moves_made(sortie) < 2:
        return None
    if not (attack := flying.latest_attack(sortie)):
        return Verdict(
            False, "You let the Sparrows go, and unguided they miss. Pick Guide before you commit."
        )
    more = (
        "Heat seekers need no guiding, but most must be launched from behind."
        if paired
        else "A pair would have had a better chance."
    )
    return Verdict(True, f"You locked on, launched and guided. {flying.how_it_fell(attack)} {more}")


MISSILES = exercise(
    slug="missiles",
    title="Missiles",
    summary="Lock on, launch, and hold him on your radar.",
    goal="Launch Sparrows at MiG lead in this move, and guide them in the next.",
    rule="missiles",
    # The MiG is near the edge of the radar arc, and is flying away, so no move of his comes too close.
    ours=("f-4e", at("T20", "2.3", EAST, 16), at("Q23", "2.3", EAST, 16)),
    theirs=("mig-19b", at("DD16", "2.3", EAST, 16), at("II14", "2.3", EAST, 16)),
    advise=advise,
    judge=judge,
)
