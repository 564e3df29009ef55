"""Marking a lesson: replaying a game's rows until the lesson gives its verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.boards.contract import Moment, without_undone
from games.boards.contract.lessons import Attempt, Lesson, Play, Verdict
from rules.core.records import PLANNED, RESIGN, UNDO

UNFINISHED = Verdict(False, "The game ended before you met the goal.")


@dataclass(frozen=True)
class Marks:
    attempt: Attempt[Any, Any]
    """The attempt as it stood when the verdict was given, or as it stands now if there is no verdict yet."""
    verdict: Verdict | None
    played_on: bool = False
    """Whether the learner has acted since the verdict. An action chosen in advance does not count."""


def mark(lesson: Lesson, moments: Sequence[Moment], finished: bool) -> Marks:
    start, *later = without_undone(moments)
    actions = [moment for moment in later if moment.row.action not in (UNDO, RESIGN)]
    attempt: Attempt[Any, Any] = Attempt(start.state)
    for done, attempt in enumerate(_attempts(lesson, start, actions), 1):
        if verdict := lesson.judge(attempt):
            own = [each.row for each in actions[done:] if each.row.seat in lesson.seats]
            return Marks(attempt, verdict, any(PLANNED not in row.reasons for row in own))
    return Marks(attempt, UNFINISHED if finished else None)


def _attempts(lesson: Lesson, start: Moment, actions: Sequence[Moment]) -> Iterator[Attempt[Any, Any]]:
    attempt: Attempt[Any, Any] = Attempt(start.state)
    for moment in actions:
        plays = attempt.plays
        if moment.row.seat in lesson.seats:
            action = moment.ruleset.parse_action(moment.row.action)
            plays = (*plays, Play(attempt.state, action, moment.state, moment.events))
        attempt = Attempt(moment.state, plays, (*attempt.events, *moment.events))
        yield attempt
