from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.boards.registry import presenter_for
from games.boards.rendering import draw_thumbnail
from games.coach.picks import picks_for, picks_of
from games.play.actions.transaction import find_game
from games.play.models import Status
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
    marks = mark(entry.lesson, moments_of(game), finished=game.status == Status.FINISHED)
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
    elif not marks.verdict and game.awaits(viewer_id):
        state, advice = marks.attempt.state, entry.lesson.advise(marks.attempt)
        choices = presenter_for(game.ruleset_slug).choices(state)
        move = [game.ruleset.format_action(action) for action in (advice.action, *advice.then)]
        picks = picks_of(choices, picks_for(game.ruleset, state, choices, move).words)
        context |= {"advice": advice, "picks": picks}
    return render(request, "school/coach.html", context)
