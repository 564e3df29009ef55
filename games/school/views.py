import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.boards.contract.lessons import Attempt, Lesson
from games.boards.registry import presenter_for
from games.boards.rendering import draw_thumbnail
from games.planning.picks import picks_for
from games.play.actions.moves import restorable
from games.play.actions.transaction import find_game
from games.play.models import Game, Status
from games.play.store.rows import moments_of
from games.players.guests import enlist, player_of
from games.school.marks import mark
from games.school.models import Pass
from games.school.syllabus import Entry, begin_lesson, courses_of, find_lesson


@require_safe
@never_cache
def lessons(request: HttpRequest) -> HttpResponse:
    courses = courses_of(player_of(request))
    # A course that is under way comes before one that is not begun.
    steps = [course.next_after() for course in sorted(courses, key=lambda course: not course.passes)]
    context = {
        "courses": [(course, [(entry, _picture(entry)) for entry in course.entries]) for course in courses],
        "next": next(filter(None, steps), None),
        "begun": any(course.passes for course in courses),
    }
    return render(request, "school/lessons.html", context)


def _picture(entry: Entry) -> str:
    presenter, (_, state) = presenter_for(entry.ruleset.slug), entry.lesson.start()
    return draw_thumbnail(presenter, state)


@require_POST
def begin(request: HttpRequest, ruleset: str, lesson: str) -> HttpResponse:
    _, entry = find_lesson(None, ruleset, lesson)
    return redirect(begin_lesson(enlist(request), entry.ruleset, entry.lesson))


@require_safe
@never_cache
def coach(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = find_game(game_id), player_of(request)
    viewer_id = viewer.pk if viewer else None
    course, entry = find_lesson(viewer, game.ruleset_slug, game.lesson)
    moments = moments_of(game)
    marks = mark(entry.lesson, moments, finished=game.status == Status.FINISHED)
    context = {
        "game": game,
        "course": course,
        "entry": entry,
        "marks": marks,
        "learning": bool(game.seats_of(viewer_id)),
        "next": course.next_after(entry.number),
    }
    if marks.verdict and marks.verdict.passed:
        Pass.objects.get_or_create(game=game)
    elif marks.verdict and game.awaits(viewer_id):
        back = restorable(game, moments[-1].row)
        context["may_undo"] = back is not None and not mark(entry.lesson, moments[: back + 1], False).verdict
    elif game.awaits(viewer_id):
        context |= _advice(game, entry.lesson, marks.attempt)
    return render(request, "school/coach.html", context)


def _advice(game: Game, lesson: Lesson, attempt: Attempt[Any, Any]) -> dict[str, object]:
    """Return the lesson's advice, with the picks and the plan that "Show me" makes in the panel."""
    advice, write = lesson.advise(attempt), game.ruleset.format_action
    choices = presenter_for(game.ruleset_slug).choices(attempt.state)
    picked = picks_for(game.ruleset, attempt.state, choices, [*map(write, (advice.action, *advice.then))])
    return {
        "advice": advice,
        "picked": picked,
        "words": json.dumps(picked.words),
        "plan": "" if advice.plan is None else write(advice.plan),
    }
