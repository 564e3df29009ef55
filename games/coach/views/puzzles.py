"""A mistake's page, on which the player tries the position again before the ace shows its answer."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.coach.explaining.readings import Reading
from games.coach.explaining.sentences import Named, compare, explain_mistake, explain_shortfall
from games.coach.puzzles import TRIES, Mark, answer_to, begun, mark_of, puzzle_at, weighed
from games.coach.reviews import own_first, try_better
from games.coach.showing import Stage
from games.coach.views.reviews import Mistake
from games.play.actions.moves import actions_in
from games.play.actions.transaction import find_game
from games.play.live import updates
from games.play.refusals import refuses_in_json
from games.play.store.rows import moments_of
from games.players.guests import enlist, player_of
from games.players.limits import address_of

HEADINGS = {
    Mark.AS_GOOD: "As good as the ace’s move",
    Mark.BETTER: "Better than in the game, but not the best",
    Mark.NO_BETTER: "No better than in the game",
}
GAMES_MOVE, PLAYED = "the game’s move", "Played in the game"


@require_safe
def finding(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    game = find_game(game_id)
    shown, findings = puzzle_at(game, seq)
    stage, findings = Stage(game, seq), own_first(game, findings, player_of(request))
    context = {
        "game": game,
        "folder": stage.presenter.folder,
        "ground": stage.presenter.ground(moments_of(game, 0, 0)[0].state),
        "parts": updates.frame_parts(game, stage.past),
        "mistake": Mistake.of(stage, shown),
        "findings": findings,
        "following": next(iter(findings[findings.index(shown) + 1 :]), None),
        "panel": stage.panel(request),
        "start": stage.frame(),
    }
    return render(request, "coach/finding.html", context)


@require_POST
@refuses_in_json
def attempt(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    """Mark the posted `move`. If it only begins a move, give the panel and the frame for its next part."""
    game = find_game(game_id)
    found, _ = puzzle_at(game, seq)
    _spend(request)
    stage, actions = Stage(game, seq), actions_in(request.POST.get("move", ""))
    if moments := begun(game, seq, stage.state, actions):
        return JsonResponse({"panel": stage.panel(request, moments), "html": stage.frame(moments)})
    played, better, tried = weighed(game, found, stage.state, actions)
    mark, heading, why = _verdict(played, better, tried)
    lines = [stage.line(tried, "Your try")]
    lines += [] if tried.move == played.move else [stage.line(played, PLAYED)]
    return JsonResponse({"mark": mark, "heading": heading, "why": why, "lines": lines})


@require_safe
@never_cache
@refuses_in_json
def answer(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    game = find_game(game_id)
    found, _ = puzzle_at(game, seq)
    _spend(request)
    stage = Stage(game, seq)
    played, better = answer_to(game, found, stage.state)
    lines = [stage.line(better, "The ace’s move"), stage.line(played, PLAYED)]
    why = explain_mistake(better, played).text.strip()
    return JsonResponse({"mark": "answer", "heading": "The ace’s answer", "why": why, "lines": lines})


@require_POST
def try_it(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    game = find_game(game_id)
    return redirect(try_better(game, puzzle_at(game, seq)[0], enlist(request)))


def _spend(request: HttpRequest) -> None:
    player = player_of(request)
    TRIES.spend(player.pk if player else address_of(request))


def _verdict(played: Reading, better: Reading, tried: Reading) -> tuple[Mark, str, str]:
    """Return a try's mark, its heading and the reason, which never tells of the ace's own move."""
    mark = mark_of(played.opinion.chance, better.opinion.chance, tried.opinion.chance)
    if tried.move == played.move:
        mark, heading = Mark.NO_BETTER, "That is the move from the game"
    else:
        heading = "That is the ace’s move" if tried.move == better.move else HEADINGS[mark]
    if mark is Mark.NO_BETTER:
        return mark, heading, explain_shortfall(tried, better).text.strip()
    why = compare(Named(tried, "your move", "your move"), Named(played, GAMES_MOVE, GAMES_MOVE))
    return mark, heading, why.text.strip()
