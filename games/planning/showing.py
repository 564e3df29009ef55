"""Courses as static/js/planning/ receives them: in summary, move by move, and one position at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.http import HttpRequest
from django.utils.text import capfirst

from games.boards.contract import AnyPresenter, LogLine, Moment
from games.boards.film.takes import has_film, take_of
from games.boards.film.tracks import tracks_of
from games.boards.phrases import halves, percent
from games.boards.registry import presenter_for
from games.boards.rendering import fragment
from games.planning.courses import Course, Move, unpacked
from games.planning.following import Follower
from games.planning.models import SavedLine
from games.planning.sandbox import Sandbox, joined
from games.play.computer.fair_play import is_in_play, is_record_of_contest, shows_chances
from games.play.live.updates import told
from games.play.models import Game, Status
from games.play.store.rows import moments_of
from rules.core.records import Ending
from rules.core.rolls import chance_of
from rules.pilots.judgement import win_chance


def words_for(presenter: AnyPresenter, before: Moment, moments: Sequence[Moment]) -> list[LogLine]:
    """Tell a supposed move in the log's words, with no dice. A move that the log leaves out is named."""
    log = [each for moment in moments for each in presenter.log(moment)]
    told = list(joined(replace(each, dice=()) for each in log if each.tone != "quiet"))
    decision, action = before.ruleset.decision(before.state), moments[0].row.action
    side = decision.side if decision else None
    if told and told[0].tone != "heading" and told[0].side == side:
        return told
    routine = next((each for each in log[:1] if each.tone == "quiet" and each.side == side), None)
    return [
        replace(routine, dice=()) if routine else LogLine(action, presenter.decider(before.state).name, side),
        *told,
    ]


def rough_percent(chance: float) -> str:
    """Write a line's chance, which can be far too small for whole percentages."""
    if chance >= 0.01:
        return percent(chance)
    return f"1 in {float(f'{1 / chance:.2g}'):,.0f}" if chance > 1e-6 else "under 1 in a million"


class Shower:
    """Shows one game's courses to one visitor, with only the advice that the game allows."""

    def __init__(self, game: Game, viewer_id: int | None) -> None:
        self.game, self.viewer_id, self.presenter = game, viewer_id, presenter_for(game.ruleset_slug)
        self.follower = Follower(game)

    @cached_property
    def _shows_chances(self) -> bool:
        return shows_chances(self.game)

    def advises_from(self, seq: int) -> bool:
        """Say whether the computer may estimate who is winning, in a line from this row."""
        return self._shows_chances and not is_in_play(self.game, seq)

    def sandbox(self, seq: int) -> Sandbox:
        game = self.game
        return Sandbox(
            game, seq, (game.aids or game.status == Status.FINISHED) and not is_record_of_contest(game)
        )

    def saved(self, line: SavedLine) -> dict[str, object]:
        """Summarise a saved line, as far as it has not really been played."""
        course, standing = self.follower.followed(unpacked(self.game, line.course))
        is_own = line.owner_id == self.viewer_id
        return self.summary(course, line.branch) | {
            "id": str(line.pk),
            "name": f"Line {line.letter}",
            "owner": "" if is_own else line.owner.label,
            "own": is_own,
            "shared": line.shared,
            "standing": standing,
            "updated": line.updated.timestamp(),
        }

    def summary(self, course: Course, branch: str = "") -> dict[str, object]:
        """Return the figures that compare lines. The title tells the `branch` move, or else the first."""
        game, presenter, moments = self.game, self.presenter, course.moments(self.game)
        [start], end = moments_of(game, course.start, course.start), moments[-1].state
        index = course.keys.index(branch) if branch in course.keys else 0
        _, span = list(course.spans())[index]
        words = words_for(presenter, [start, *moments][span.start], moments[span])[0]
        decision = game.ruleset.decision(start.state)
        names, scores = presenter.stakes(end).names, game.ruleset.scores(end)
        blues = win_chance(game.ruleset, end) if self.advises_from(course.start) else None
        return {
            "start": course.start,
            "keys": course.keys,
            "title": f"Move {index + 1}: " * bool(index) + capfirst(f"{words.who} {words.text}".strip()),
            "side": decision.side if decision else 0,
            "from": presenter.progress(start.state),
            "to": presenter.progress(end),
            "chance": rough_percent(course.chance),
            "score": "–".join(map(halves, scores)),
            "sides": names,
            "winning": None if blues is None else [percent(blues), percent(1 - blues)],
        }

    def moves(self, course: Course, first: int = 0) -> dict[str, object]:
        """Describe a course's moves by key, from the one at index `first`, with the course's tracks."""
        sandbox, moments = self.sandbox(course.start), course.moments(self.game)
        is_filmed, moves = has_film(self.presenter, sandbox.past[-1]), {}
        for move, span in list(course.spans())[first:]:
            ends = range(span.start + 1, span.stop + 1) if is_filmed else ()
            words = words_for(self.presenter, [sandbox.past[-1], *moments][span.start], moments[span])
            moves[move.key] = {
                "text": move.text,
                "then": move.then,
                "words": fragment("planning/words.html", {"lines": words}),
                "rolls": _rolls_of(move),
                "takes": [take_of(self.presenter, sandbox.recent(moments[:end])) for end in ends],
            }
        rolls = [roll for move in course.moves for roll in move.rolls]
        counts = [sum(len(move.rolls) for move in course.moves[:end]) for end in range(len(course.moves) + 1)]
        return {
            "moves": moves,
            "chances": [rough_percent(chance_of(rolls[:count])) for count in counts],
            "tracks": tracks_of(self.presenter, sandbox.past, moments) if is_filmed else [],
        }

    def position(self, request: HttpRequest, course: Course) -> dict[str, object]:
        """Return the frame and the panel at the end of a course, and the animation of its last move."""
        sandbox, moments = self.sandbox(course.start), course.moments(self.game)
        last = moments[-len(course.moves[-1].acts) :] if course.moves else []
        if result := self.game.ruleset.result(sandbox.recent(moments)[-1].state):
            ending = Ending(
                None if result.winner is None else 1 if result.winner else 0, result.scores, "rules"
            )
            panel = fragment("planning/ending.html", {"verdict": told(ending), "is_real": not moments})
        else:
            panel = sandbox.panel(request, moments, "Try a move")
        script = [step for moment in last for step in self.presenter.animation(moment)]
        return {"html": sandbox.frame(moments), "panel": panel, "script": script}

    def first_move(self, course: Course) -> dict[str, object]:
        """Return the picks and the settings that make a course's first move in the real panel."""
        move = course.moves[0]
        picked = self.sandbox(course.start).picks(move.text.split(";"))
        return {"words": picked.words, "label": picked.label, "then": move.then}


def _rolls_of(move: Move) -> list[dict[str, object]]:
    return [
        {
            "what": roll.what,
            "side": roll.side,
            "chosen": roll.chosen,
            "outcomes": [(each.label, percent(each.chance)) for each in roll.outcomes],
        }
        for roll in move.rolls
    ]
