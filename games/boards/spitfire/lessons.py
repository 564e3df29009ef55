"""Spitfire's lesson: one move that ends in a shot."""

from functools import lru_cache

from games.boards.contract.lessons import Advice, Attempt, Lesson, Verdict
from games.boards.spitfire.decisions.path import appeal
from rules.core.dice import ScriptedDice
from rules.spitfire import catalogue, combat, events, sequence
from rules.spitfire.actions import Action, Begin, Confirm
from rules.spitfire.flight import flight_of
from rules.spitfire.forecast import Forecast, Prospect
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import State

LEARNER = "B1"
BOUNCE = Begin(11, dive=2)


def _start() -> tuple[Scenario, State]:
    scenario = catalogue.scenario_from(
        {
            "title": "Flight school: The bounce",
            "briefing": "A training flight, against a pilot who has not seen you.",
            "notes": "The position is our own invention.",
            "mission": "air-superiority",
            "period": 3,
            "forces": [
                {"name": "You", "aircraft": "spitfire-i", "hexes": ["2620"], "facing": "NE", "altitude": 12},
                {
                    "name": "Bandit",
                    "aircraft": "bf-109e-3",
                    "hexes": ["3721"],
                    "facing": "SE",
                    "altitude": 10,
                },
            ],
        }
    )
    return scenario, sequence.setup(scenario, ScriptedDice()).state


def _best_path(state: State) -> Prospect:
    flight = flight_of(state)
    assert flight is not None
    return max(Forecast(state, flight.plane).destinations(flight), key=appeal)


@lru_cache(maxsize=100)
def _can_get_a_shot(actions: tuple[Action, ...]) -> bool:
    """Say whether a move that begins with these actions can end in a shot. None of them rolls a die."""
    state = _start()[1]
    for action in actions:
        state = sequence.apply(state, action, ScriptedDice()).state
    return not flight_of(state) or bool(_best_path(state).attack)


def _advise(attempt: Attempt[State, Action]) -> Advice[Action]:
    flight = flight_of(attempt.state)
    if not flight:
        return Advice(
            "Guns fire only at your own level, and he is two levels below. Pick the dive of −2, at speed 11. "
            "“Shot” is your chance of a hit if you then take the best path.",
            BOUNCE,
        )
    if flight.is_complete:
        return Advice("Every point is spent. Finish the move, or press Undo to change it.", Confirm())
    first, *rest = _best_path(attempt.state).outcome.actions_from(flight)
    text = (
        "The last third of your move must point straight at him, and closer hits harder. "
        "Fly to a hex that has a Shot."
    )
    return Advice(text, first, tuple(rest))


def _judge(attempt: Attempt[State, Action]) -> Verdict | None:
    if not any(isinstance(event, events.Flew) for event in attempt.events):
        if _can_get_a_shot(tuple(play.action for play in attempt.plays)):
            return None
        return Verdict(False, "No path from here gives a shot. Dive two levels at speed 11, to reach his.")
    declared = [e.plane for e in attempt.events if isinstance(e, events.Fired | events.HeldFire)]
    if LEARNER in declared or any(shot.firer.id == LEARNER for shot in combat.shots(attempt.state)):
        return Verdict(
            True, "Same level, dead ahead, and held steady. Every attack in this game is made that way."
        )
    learner, bandit = attempt.state.planes
    if learner.level != bandit.level:
        return Verdict(
            False, f"You ended at level {learner.level}, and he is at {bandit.level}. Dive two levels."
        )
    return Verdict(
        False, "He was not dead ahead and in range for the last third of your move. Pick a hex with a Shot."
    )


LESSONS = [
    Lesson(
        slug="bounce",
        title="The bounce",
        summary="Dive to the enemy’s level, and line up in time to fire.",
        goal="End your move with a shot at the Bf 109.",
        rule="sighting",
        start=_start,
        seats=("Blue",),
        advise=_advise,
        judge=_judge,
    )
]
