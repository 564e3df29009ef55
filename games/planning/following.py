"""How a saved line stands to the real game. A line follows the game for as long as the game follows it."""

from contextlib import suppress
from enum import StrEnum
from typing import Any

from django.utils.functional import cached_property

from games.boards.contract import Moment
from games.boards.registry import presenter_for
from games.planning.courses import Act, Course
from games.play.models import Game, Status
from games.play.store.rows import moments_of
from rules.core.contract import IllegalAction, UnreadableAction
from rules.core.dice import ScriptedDice, ScriptMismatch
from rules.core.lines import MOST_ACTIONS

REACH = 2 * MOST_ACTIONS
"""A line that starts more rows back than this is left behind. The margin allows for undos."""


class Standing(StrEnum):
    AHEAD = "ahead"
    """The line starts from the present position."""
    PLAYED = "played"
    """The game has made all of the line's moves, with its outcomes."""
    LEFT = "left"
    """The game went another way."""
    PAST = "past"
    """The game is over, so every line stays where it began."""


class Follower:
    """Compares lines with one game, whose recent rows it reads only once."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def _moments(self) -> dict[int, Moment]:
        return {each.seq: each for each in moments_of(self.game, self.game.seq - REACH)}

    def followed(self, course: Course) -> tuple[Course, Standing]:
        """Return a course without the moves that have really been played, and how it stands."""
        game, acts = self.game, course.acts
        if game.status != Status.PLAYING:
            return course, Standing.PAST
        if course.start == game.seq:
            return course, Standing.AHEAD
        if course.start < game.seq - REACH:
            return course, Standing.LEFT
        # This holds the number of the line's actions that lead to each row that is on the line.
        reached = {course.start: 0}
        for seq in range(course.start + 1, game.seq + 1):
            undone_to = self._moments[seq].restores
            count = reached.get(seq - 1 if undone_to is None else undone_to)
            if count is not None and (undone_to is not None or count == len(acts)):
                reached[seq] = count
            elif count is not None and self._matches(seq, acts[count]):
                reached[seq] = count + 1
        if game.seq not in reached:
            return course, Standing.LEFT
        if reached[game.seq] == len(acts):
            return course, Standing.PLAYED
        return course.after(reached[game.seq], game.seq), Standing.AHEAD

    def _matches(self, seq: int, act: Act) -> bool:
        """Say whether a real row had the effect of a supposed action, however it was written or rolled."""
        ruleset, real = self.game.ruleset, self._moments[seq]
        before: Any = self._moments[seq - 1].state
        with suppress(IllegalAction, ScriptMismatch, UnreadableAction):
            dice = ScriptedDice(*(face for _, face in real.row.dice))
            step = ruleset.apply(before, ruleset.parse_action(act.row.action), dice)
            if step.state == real.state and not dice.remaining:
                rolled = presenter_for(self.game.ruleset_slug).rolls(before, step, real.row.dice)
                return [each.outcome for each in rolled] == [each.outcome.label for each in act.rolls]
        return False
