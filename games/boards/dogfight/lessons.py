"""Dogfight's lessons. Each is one Interceptor Phase, judged on the moves and not on the dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.boards.contract.lessons import Advice, Attempt, Lesson, Verdict
from rules.dogfight.actions import Action, Move
from rules.dogfight.board import BACK, FORWARDS, LEFT, MIDDLE, RIGHT, Pose
from rules.dogfight.scenario import Bombers, Flight, Force, Scenario, Weather
from rules.dogfight.state import Counter, Phase, State


@dataclass(frozen=True)
class Pass:
    start: Pose
    end: Pose
    advice: str
    if_missed: str


def drill(
    title: str, passes: Sequence[Pass], escorts: Sequence[Pose], squadrons: int, praise: str, **about: str
) -> Lesson:
    """Make a lesson in which two flights each make one attack. `about` has slug, summary, goal and rule."""

    def start() -> tuple[Scenario, State]:
        scenario = Scenario(
            title=f"Flight school: {title}",
            briefing="A training flight of one turn.",
            notes="The position is our own invention.",
            ceiling=10,
            bombers=Bombers(aircraft="He 111", squadrons=squadrons),
            interceptors=Force(name="Your flights", flights=(Flight(aircraft="Hurricane"),) * 2),
            escorts=Force(name="The raid", flights=(Flight(aircraft="Bf 109"),) * 2),
        )
        poses = (*(each.start for each in passes), *escorts, *scenario.stations)
        return scenario, State(
            scenario=scenario,
            weather=Weather.NONE,
            approach=FORWARDS,
            phase=Phase.INTERCEPTOR,
            active=0,
            counters=tuple(map(Counter, poses)),
        )

    def advise(attempt: Attempt[State, Action]) -> Advice[Action]:
        due = passes[len(attempt.plays)]
        return Advice(due.advice, Move(due.end))

    def judge(attempt: Attempt[State, Action]) -> Verdict | None:
        for play, due in zip(attempt.plays, passes, strict=False):
            if play.action != Move(due.end):
                return Verdict(False, due.if_missed)
        return Verdict(True, praise) if len(attempt.plays) >= len(passes) else None

    return Lesson(title=title, start=start, seats=("Interceptors",), advise=advise, judge=judge, **about)


TWO_WAYS_IN = drill(
    slug="two-ways-in",
    summary="Read the side view, and attack bombers from astern and from ahead.",
    goal="Attack from dead astern, and then head-on.",
    rule="combat",
    title="Two ways in",
    passes=(
        Pass(
            Pose(4, 3, MIDDLE),
            Pose(6, 3, MIDDLE),
            "You see the sky from the side. To attack, end in the enemy’s block. Pick the bombers ahead "
            "of you and finish Level: flying just as they do makes a hit likelier.",
            "Hurricane A had to end in the block of the bombers ahead, finish Level and fire.",
        ),
        Pass(
            Pose(7, 4, LEFT, BACK),
            Pose(6, 4, MIDDLE, BACK),
            "Each box has three lanes, and you are in the far one. Pick the bombers in the middle lane and "
            "finish Level. Head-on you hit less often, but so do they.",
            "Hurricane B had to end in the high squadron’s block, finish Level and fire.",
        ),
    ),
    escorts=(Pose(9, 5, LEFT), Pose(9, 5, RIGHT)),
    squadrons=2,
    praise="One die serves both sides, so a high roll hurts you too. Astern hits hardest; head-on is safest.",
)

TIE_THEM_DOWN = drill(
    slug="pinning",
    summary="Pin an escort with one flight, so that another can strike.",
    goal="Fire on the near escort and then on the bombers, each from dead astern.",
    rule="pinning",
    title="Tie down the escort",
    passes=(
        Pass(
            Pose(3, 4, LEFT),
            Pose(5, 4, LEFT),
            "Bf 109 A can pounce on whoever attacks the bombers. Pick its block and finish Level, on its "
            "tail. Hit or miss, that pins it: it can then attack only by reversing.",
            "Hurricane A had to end Level in the block of Bf 109 A and fire, to keep it from the bombers.",
        ),
        Pass(
            Pose(5, 3, RIGHT),
            Pose(6, 3, MIDDLE),
            "The escort is busy, so the way is open. Pick the bombers’ block, and finish Level.",
            "Hurricane B had to end Level in the bombers’ block and fire, while the escort was pinned.",
        ),
    ),
    escorts=(Pose(5, 4, LEFT), Pose(9, 5, RIGHT)),
    squadrons=1,
    praise="Flights move in letter order, so plan the pair together: one takes the escort, one the bombers.",
)

LESSONS = (TWO_WAYS_IN, TIE_THEM_DOWN)
