"""MiG Alley Ace's lesson: a marker placed now decides where the guns point later."""

from msgspec.structs import replace

from games.boards.contract.lessons import Advice, Attempt, Lesson, Verdict
from rules.mig_alley_ace import catalogue, events, gunfire, manoeuvres, sequence
from rules.mig_alley_ace.actions import Action, Fire, Mark
from rules.mig_alley_ace.chances import chances
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import Manoeuvre, Phase, State

LEARNER = 1
LAST_IMPULSE = 6


def _start() -> tuple[Scenario, State]:
    sabre = {"card": "f-86f", "at": [10, 12], "facing": "N", "altitude": 3, "speed": 6}
    target = {"card": "canberra", "at": [11, 9], "facing": "NE", "altitude": 3, "speed": 5}
    scenario = catalogue.scenario_from(
        {
            "title": "Flight school: The marker",
            "briefing": "A training flight, against an unarmed target.",
            "victory": {"turns": 1},
            "sides": [{"name": "Student", "aircraft": [sabre]}, {"name": "Target", "aircraft": [target]}],
        }
    )
    state = sequence.deployed(scenario)
    learner, bomber = state.planes
    bomber = replace(bomber, marker=manoeuvres.marker_for(bomber, Manoeuvre.LEFT, 0))
    return scenario, replace(state, planes=(learner, bomber), phase=Phase.MARK)


def _advise(attempt: Attempt[State, Action]) -> Advice[Action]:
    state = attempt.state
    if state.phase is Phase.ATTACK:
        return Advice(
            "The turn is done and he is dead ahead. Each of you rolls a die, and the more yours wins by, "
            "the more damage it does. Fire.",
            Fire(LEARNER, gunfire.shots(state, state.actor)[0].target.number),
        )
    if attempt.plays:
        best = max(chances(state), key=lambda each: each.shot)
        return Advice(
            "You can still get behind him. Shot is your chance to hit, so pick the highest.", best.action
        )
    return Advice(
        "His dashed arrow shows that he must fly straight for now. You too fly straight before you turn. "
        "Pick Level and Right, which shows the best Shot, to come out behind him.",
        Mark(LEARNER, Manoeuvre.RIGHT),
    )


def _is_wasted(attempt: Attempt[State, Action]) -> bool:
    """Say whether the learner's latest action was a manoeuvre that could lead to no shot."""
    return any(
        isinstance(play.action, Mark) and each.action == play.action and not each.shot
        for play in attempt.plays[-1:]
        for each in chances(play.before)
    )


def _judge(attempt: Attempt[State, Action]) -> Verdict | None:
    if any(isinstance(event, events.Fired) for event in attempt.events):
        return Verdict(True, "You read his marker, and turned for where he would be. The dice do the rest.")
    if _is_wasted(attempt):
        return Verdict(
            False, "That manoeuvre gives you no shot. Pick Level and Right, to come out behind him."
        )
    if attempt.state.clock > LAST_IMPULSE:
        return Verdict(
            False, "He got away without a shot fired. Turn right at once, stay level, and then fire."
        )
    return None


LESSONS = [
    Lesson(
        slug="marker",
        title="The marker",
        summary="Plan a turn ahead, and come out of it behind the enemy.",
        goal="Come out of your turn behind the Canberra, and fire.",
        rule="manoeuvres",
        start=_start,
        seats=("Blue",),
        advise=_advise,
        judge=_judge,
    )
]
