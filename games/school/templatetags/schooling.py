"""Tags for the front page and the table's header, so that `games.play` need not import the school."""

from typing import NamedTuple

from django import template

from games.boards.registry import presenter_for
from games.play.models import Game
from games.school.syllabus import first_fight_for

register = template.Library()
register.simple_tag(first_fight_for, name="first_fight")


class Heading(NamedTuple):
    number: int
    of: int
    goal: str


@register.simple_tag
def lesson_heading(game: Game) -> Heading | None:
    """Return what a lesson's header shows in place of the turn and the score. Other games have none."""
    lessons = presenter_for(game.ruleset_slug).lessons
    for number, lesson in enumerate(lessons, 1):
        if lesson.slug == game.lesson:
            return Heading(number, len(lessons), lesson.goal)
    return None
