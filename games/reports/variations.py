"""A variation is a copy of a line, with all of its states, and a card that sums it up."""

from typing import Any

from games.boards.phrases import percent
from games.planning import shelf
from games.planning.courses import Course, packed, unpacked
from games.planning.showing import Shower
from games.play.models import Game
from games.play.refusals import Illegal
from games.play.store.rehearsals import unrehearsed
from games.play.store.rows import moments_of
from games.reports.models import Note, Pinned, Reply, Report
from rules.pilots.judgement import win_chance

MOST_ACTIONS = 120


def lent(report: Report, variation_id: str) -> Course | None:
    """Return the variation of a note or a reply of this report, by its ID such as "note-KEY"."""
    kind, _, key = variation_id.partition("-")
    if kind not in ("note", "reply") or not (key.isascii() and key.isalnum()):
        return None
    pinned: Any = Note.objects if kind == "note" else Reply.objects
    stored = pinned.filter(report=report, key=key).values_list("course", flat=True).first()
    return unpacked(report.game, stored) if stored else None


def course_named(report: Report, player_id: int, line_id: str) -> Course:
    """Return one of the report's variations or of the player's lines, or raise a `Refusal`."""
    game = report.game
    course = lent(report, line_id) or unpacked(game, shelf.find_line(game, player_id, line_id).course)
    if (count := len(course.acts)) > MOST_ACTIONS:
        raise Illegal(f"A variation can have at most {MOST_ACTIONS} actions, and this line has {count}.")
    return course


def attach(
    pinned: Pinned,
    game: Game,
    course: Course,
    writer_id: int | None,
    judged: tuple[float, float] | None = None,
) -> None:
    """Give a note or a reply this variation. The ace may have `judged` the played move and the variation."""
    shower = Shower(game, writer_id)
    with unrehearsed(game, "This variation cannot be shown"):
        summary: dict[str, Any] = shower.summary(course)
        chances = judged or (shower.advises_on(course) and _outlooks(game, course, summary["side"]))
    card = {name: summary[name] for name in ("start", "title", "side", "from", "chance")}
    card["moves"] = len(course.moves)
    if chances:
        when = "before the dice" if judged else "at its end"
        card["measure"] = f"{summary['sides'][summary['side']]} to win {when}, by the computer’s estimate"
        card["bars"] = [[round(100 * each), percent(min(max(each, 0.01), 0.99))] for each in chances]
    pinned.course, pinned.variation = packed(game, course), card


def _outlooks(game: Game, course: Course, side: int) -> tuple[float, float]:
    """Return a side's chance of winning after as many real actions as the course has, and after it."""
    seq = min(course.start + len(course.acts), game.seq)
    real, supposed = moments_of(game, seq, seq)[0], course.moments(game)[-1]
    return abs(side - win_chance(game.ruleset, real.state)), abs(
        side - win_chance(game.ruleset, supposed.state)
    )
