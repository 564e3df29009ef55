"""Courses as static/js/planning/ receives them: in summary, move by move, and one position at a time."""

from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.text import capfirst

from games.boards.film.takes import has_film, take_of
from games.boards.film.tracks import tracks_of
from games.boards.phrases import halves, percent
from games.boards.registry import presenter_for
from games.boards.rendering import fragment
from games.planning.courses import Course, Move, unpacked
from games.planning.following import Follower
from games.planning.models import SavedLine
from games.planning.sandbox import Sandbox
from games.play.computer.fair_play import (
    is_copy_without_aids,
    is_in_play,
    positions_contested_by,
    shows_chances,
)
from games.play.live.updates import told
from games.play.models import Game, Status
from games.play.store.rows import moments_of, row_at
from games.play.telling import words_for
from rules.core.contract import Json
from rules.core.records import Ending
from rules.core.rolls import chance_of
from rules.pilots.judgement import win_chance


def likelihood(chance: float) -> str:
    """Write a line's chance, which can be far too small for whole percentages."""
    if chance >= 0.01:
        return f"{percent(chance)} likely"
    return (
        f"1 chance in {float(f'{1 / chance:.2g}'):,.0f}" if chance > 1e-6 else "under 1 chance in a million"
    )


class Shower:
    """Shows one game's courses to one visitor, with only the advice that the game allows."""

    def __init__(self, game: Game, viewer_id: int | None) -> None:
        self.game, self.viewer_id, self.presenter = game, viewer_id, presenter_for(game.ruleset_slug)
        self.follower = Follower(game)

    @cached_property
    def _shows_chances(self) -> bool:
        return shows_chances(self.game)

    @cached_property
    def has_aids(self) -> bool:
        game = self.game
        return (game.aids or game.status == Status.FINISHED) and not is_copy_without_aids(game)

    @cached_property
    def _contested(self) -> list[Json]:
        return positions_contested_by(self.viewer_id, self.game.ruleset_slug)

    def advises_on(self, course: Course) -> bool:
        """Say whether the computer may estimate who wins a course, which could retrace a rated game."""
        if not self._shows_chances or is_in_play(self.game, course.start):
            return False
        rows = (
            [row_at(self.game, course.start), *(each.row for each in course.acts)] if self._contested else []
        )
        return not any(row.state in self._contested for row in rows)

    def sandbox(self, seq: int) -> Sandbox:
        return Sandbox(self.game, seq, self.has_aids)

    def _chance(self, chance: float) -> str:
        return likelihood(chance) if self.has_aids else ""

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
        blues = win_chance(game.ruleset, end) if self.advises_on(course) else None
        return {
            "start": course.start,
            "keys": course.keys,
            "title": f"Move {index + 1}: " * bool(index) + capfirst(f"{words.who} {words.text}".strip()),
            "side": decision.side if decision else 0,
            "from": presenter.progress(start.state),
            "to": presenter.progress(end),
            "chance": self._chance(course.chance),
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
                "rolls": _rolls_of(move, self.has_aids),
                "takes": [take_of(self.presenter, sandbox.recent(moments[:end])) for end in ends],
            }
        rolls = [roll for move in course.moves for roll in move.rolls]
        counts = [sum(len(move.rolls) for move in course.moves[:end]) for end in range(len(course.moves) + 1)]
        return {
            "moves": moves,
            "chances": [self._chance(chance_of(rolls[:count])) for count in counts],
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
            panel = sandbox.panel(request, moments, is_trial=True)
        script = [step for moment in last for step in self.presenter.animation(moment)]
        return {"html": sandbox.frame(moments), "panel": panel, "script": script}

    def first_move(self, course: Course) -> dict[str, object]:
        """Return the picks and the settings that make a course's first move in the real panel."""
        move = course.moves[0]
        picked = self.sandbox(course.start).picks(move.text.split(";"))
        return {"words": picked.words, "label": picked.label, "then": move.then}


def _rolls_of(move: Move, has_aids: bool) -> list[dict[str, object]]:
    return [
        {
            "what": roll.what,
            "repeat": [each.what for each in move.rolls[:index]].count(roll.what),
            "side": roll.side,
            "chosen": roll.chosen,
            "outcomes": [(each.label, percent(each.chance) if has_aids else "") for each in roll.outcomes],
        }
        for index, roll in enumerate(move.rolls)
    ]
