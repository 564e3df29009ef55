"""A review's finding as a puzzle: the player's tries at the position, and then the answer."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from games.boards.contract import Moment
from games.boards.registry import presenter_for
from games.coach.consulting import consult, position_at
from games.coach.explaining.readings import Reading
from games.coach.findings import Finding
from games.coach.models import Review
from games.coach.opinions import Opinion, unfinished, weigh
from games.play.computer.fair_play import IN_PLAY, is_in_play
from games.play.models import Game
from games.play.refusals import Conflict, Forbidden, Illegal, Missing
from games.players.limits import Limit
from rules.core.contract import IllegalAction, InvalidData, UnreadableAction
from rules.core.lines import Line, Scripted, play_line

TRIES = Limit(60, "steps of a review’s puzzles")
CLOSE = 0.02
"""Chances of winning count as equal within this, or within a third of the mistake's cost if that is less."""


class Mark(StrEnum):
    AS_GOOD = "as-good"
    BETTER = "better"
    NO_BETTER = "no-better"


def puzzle_at(game: Game, seq: int) -> tuple[Finding, list[Finding]]:
    """Return the finding at this row, and all of the review's findings."""
    review = Review.objects.filter(game=game, done=True).first()
    findings = review.findings if review else []
    if not (found := next((each for each in findings if each.seq == seq), None)):
        raise Missing("The ace’s review of this game has nothing to say about that moment.")
    if is_in_play(game, seq):
        raise Forbidden(IN_PLAY)
    return found, findings


def begun(game: Game, seq: int, state: Any, actions: Sequence[str]) -> list[Moment]:
    """Return the moments of a try that is not yet a whole move, or nothing once it is one."""
    ruleset = game.ruleset
    if not actions:
        raise Illegal("Choose a move first.", "notation")
    try:
        if unfinished(ruleset, state, tuple(map(ruleset.parse_action, actions))) is None:
            return []
    except UnreadableAction as error:
        raise Illegal(str(error), "notation") from error
    except IllegalAction as error:
        raise Illegal(error.why, error.rule) from error
    played = play_line(ruleset, state, Line(seq, tuple(map(Scripted, actions))))
    return [Moment(ruleset, game.scenario, each.row) for each in played]


def read(game: Game, state: Any, opinions: Sequence[Opinion]) -> list[Reading]:
    commentator = presenter_for(game.ruleset_slug).commentator
    return [Reading(game.ruleset, commentator, state, each) for each in opinions]


def weighed(game: Game, finding: Finding, state: Any, *tries: Sequence[str]) -> list[Reading]:
    """Have the ace judge the played move, the better move and any tries, all in one search."""
    try:
        opinions = consult(weigh, position_at(game, finding.seq), [finding.played, finding.better, *tries])
    except (IllegalAction, UnreadableAction) as error:
        raise Conflict(
            "The rules have been corrected since this review, and no longer allow its moves."
        ) from error
    return read(game, state, opinions)


def answer_to(game: Game, finding: Finding, state: Any) -> list[Reading]:
    """Return the played move and the better one. The ace looks again if no stored lines can be played."""
    try:
        return read(game, state, finding.opinions) if finding.opinions else weighed(game, finding, state)
    except InvalidData:
        return weighed(game, finding, state)


def mark_of(played: float, better: float, tried: float) -> Mark:
    """Mark a try by its chance of winning, against those of the played move and of the ace's."""
    close = max(0.0, min(CLOSE, (better - played) / 3))
    if tried >= better - close:
        return Mark.AS_GOOD
    return Mark.BETTER if tried > played + close else Mark.NO_BETTER
