from dataclasses import asdict, dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.boards.contract import SIDE_COLOURS, Choices
from games.boards.registry import presenter_for
from games.coach.findings import Finding
from games.coach.hints import hint_for
from games.coach.models import Review
from games.coach.picks import Picked, picks_for
from games.coach.reviews import request_review, try_better
from games.play.actions.transaction import find_game
from games.play.live import updates
from games.play.models import Game
from games.play.refusals import Missing, refuses_in_json
from games.play.store.recent_rows import history
from games.play.store.rows import moments_of, state_of
from games.players.guests import enlist, player_of
from games.players.limits import address_of


@require_POST
@refuses_in_json
def hint(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    game, player = find_game(game_id), player_of(request)
    move = hint_for(game, player.pk if player else None, seq)
    state = state_of(game)
    choices = presenter_for(game.ruleset_slug).choices(state)
    return JsonResponse(asdict(picks_for(game.ruleset, state, choices, move)))


@dataclass(frozen=True)
class Told:
    """One of the ace's findings, with the position and the words that the pages need to show it."""

    finding: Finding
    state: Any
    choices: Choices
    when: str
    seat: str
    colour: str
    played: Picked
    better: Picked


def _tell(game: Game, finding: Finding) -> Told:
    presenter, [moment] = presenter_for(game.ruleset_slug), moments_of(game, finding.seq, finding.seq)
    state = moment.state
    choices, decision = presenter.choices(state), game.ruleset.decision(state)
    assert decision is not None
    played, better = (
        picks_for(game.ruleset, state, choices, move) for move in (finding.played, finding.better)
    )
    when, colour = presenter.progress(state), SIDE_COLOURS[finding.side]
    return Told(finding, state, choices, when, decision.seat, colour, played, better)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """Show the review's card for the debrief. A post asks the ace to make the review."""
    game = find_game(game_id)
    if request.method == "POST":
        request_review(game, address_of(request))
        if not request.headers.get("HX-Request"):
            return redirect(reverse("play:debrief", args=[game.id], fragment="review"))
    found = Review.objects.filter(game=game).first()
    told = [_tell(game, finding) for finding in found.findings] if found and found.done else []
    return render(request, "coach/review.html", {"game": game, "review": found, "findings": told})


def _finding_at(game: Game, seq: int) -> tuple[Finding, list[Finding]]:
    found = Review.objects.filter(game=game, done=True).first()
    findings = found.findings if found else []
    for each in findings:
        if each.seq == seq:
            return each, findings
    raise Missing("The ace’s review of this game has nothing to say about that moment.")


@require_safe
def finding(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    game = find_game(game_id)
    shown, findings = _finding_at(game, seq)
    presenter, told = presenter_for(game.ruleset_slug), _tell(game, shown)
    context = {
        "game": game,
        "folder": presenter.folder,
        "ground": presenter.ground(moments_of(game, 0, 0)[0].state),
        "parts": updates.frame_parts(game, history(game, seq)),
        "told": told,
        "findings": findings,
        "picks": {"played": told.played.words, "better": told.better.words},
        "choices": told.choices,
        "decider": presenter.decider(told.state),
        # The decision's form reads these fields of a game. They are given as they were at that row.
        "game_then": {
            "id": game.id,
            "seq": seq,
            "deciding": told.seat,
            "deciding_seat": {"side": shown.side},
        },
    }
    return render(request, "coach/finding.html", context)


@require_POST
def try_it(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    game = find_game(game_id)
    return redirect(try_better(game, _finding_at(game, seq)[0], enlist(request)))
