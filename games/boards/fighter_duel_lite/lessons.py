"""Fighter Duel Lite's lessons. Like a chess puzzle, each lesson is one turn with a solution."""

from collections.abc import Mapping

from games.boards.contract.lessons import Advice, Attempt, Lesson, Verdict
from games.boards.fighter_duel_lite import wording
from rules.core.dice import ScriptedDice
from rules.core.hexes import Hex
from rules.fighter_duel_lite import deployment, sequence
from rules.fighter_duel_lite.actions import Action, Confirm, Fly, parse_action
from rules.fighter_duel_lite.scenario import Flight, Placement, Scenario, Scenery, Silhouette, Skill
from rules.fighter_duel_lite.state import State

Pair = tuple[Placement, Placement]

END_TURN = "End your turn, and everyone who is just behind an enemy fires."
OTHER_WAY = "That works too. Now pick the move with the highest Shot."


def _after(state: State, action: Action) -> State:
    return sequence.apply(state, action, ScriptedDice()).state


def puzzle(
    title: str,
    ours: Pair,
    theirs: Pair,
    solution: Mapping[str, str],
    points: int,
    praise: str,
    hint: str,
    **about: str,
) -> Lesson:
    """Make a lesson in which the learner must score `points`. `about` is its slug, summary and rule.

    `solution` has the moves that do so, in notation and in order, each with the coach's words for it.
    """

    def start() -> tuple[Scenario, State]:
        def flight(name: str, aircraft: str, silhouette: Silhouette, placements: Pair) -> Flight:
            pilots = (Skill.SKILLED, Skill.UNSKILLED)
            return Flight(
                name=name, aircraft=aircraft, silhouette=silhouette, pilots=pilots, placements=placements
            )

        scenario = Scenario(
            title=f"Flight school: {title}",
            briefing="A training flight of one turn.",
            notes="The position is our own invention.",
            scenery=Scenery.PLAINS,
            first="blue",
            flights=(
                flight("Your flight", "Spitfire", Silhouette.SPITFIRE, ours),
                flight("Bandits", "Bf 109", Silhouette.BF_109, theirs),
            ),
        )
        return scenario, deployment.setup(scenario, ScriptedDice()).state

    steps = {parse_action(action): text for action, text in solution.items()}

    def way_on(state: State) -> Action | None:
        """Return an action from which the points can still be scored, preferring those of the solution."""
        flights = [each for each in sequence.options(state) if isinstance(each, Fly)]
        if not flights:
            return Confirm() if _after(state, Confirm()).points[0] >= points else None
        flights.sort(key=lambda each: each not in steps)
        return next((each for each in flights if way_on(_after(state, each))), None)

    def advise(attempt: Attempt[State, Action]) -> Advice[Action]:
        action = way_on(attempt.state)
        assert action is not None
        return Advice(END_TURN if action == Confirm() else steps.get(action, OTHER_WAY), action)

    def judge(attempt: Attempt[State, Action]) -> Verdict | None:
        for play in attempt.plays:
            if isinstance(play.action, Confirm):
                scored = play.after.points[0]
                if scored >= points:
                    return Verdict(True, praise)
                return Verdict(False, f"You scored {wording.points(scored)} of {points}. {hint}")
        if way_on(attempt.state):
            return None
        return Verdict(False, f"After that move you cannot reach {points} points. {hint}")

    goal = f"Score {points} points in one turn."
    return Lesson(title=title, goal=goal, start=start, seats=("Blue",), advise=advise, judge=judge, **about)


BOUNCE = puzzle(
    slug="bounce",
    summary="Fly a pair, attack one enemy and get on the other’s tail.",
    rule="attacks",
    title="The bounce",
    ours=(Placement(hex=Hex(-2, 0), heading="E"), Placement(hex=Hex(-3, 3), heading="E")),
    theirs=(Placement(hex=Hex(0, 0), heading="E", step=1), Placement(hex=Hex(0, 1), heading="NE")),
    solution={
        "B1 dive AA": "Every move is two hexes. Bf 109 lead is two hexes ahead of you and one step below. "
        "Pick Dive and fly straight: ending in his hex, on his heading, knocks him out for 3 points.",
        "B2 level AL left": "Your wingman cannot reach Bf 109 wing, but he can get behind him. Stay level, "
        "pick the hex marked “Shot 1 pt” and turn left. That puts the enemy in your gun zone.",
    },
    points=4,
    praise="You can score in two ways at an enemy’s height: end in his hex, or end just behind him.",
    hint="Dive your leader onto Bf 109 lead, and put your wingman just behind Bf 109 wing.",
)

WINGMAN_FIRST = puzzle(
    slug="order",
    summary="Choose the order of your fighters, and spend energy on a climb.",
    rule="sequence",
    title="Who flies first?",
    ours=(Placement(hex=Hex(-2, 1), heading="E", step=1), Placement(hex=Hex(0, 0), heading="E", step=1)),
    theirs=(Placement(hex=Hex(1, -1), heading="NE", step=1), Placement(hex=Hex(2, 0), heading="E", step=2)),
    solution={
        "B2 climb AA": "Your leader needs the hex that his wingman is in, so pick Wing first. "
        "Then pick Climb and fly straight. He has just enough energy to reach Bf 109 wing.",
        "B1 level AL left": "Now the hex behind Bf 109 lead is clear. "
        "Fly left into it, and turn left to face him.",
    },
    points=4,
    praise="You choose the order afresh in every round. Look at the whole flight before you move any of it.",
    hint="First climb your wingman onto Bf 109 wing. That clears the hex behind Bf 109 lead.",
)

LESSONS = (BOUNCE, WINGMAN_FIRST)
