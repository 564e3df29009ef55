"""Starting a game: the briefing, and who flies what."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.boards.contract import SIDE_COLOURS
from games.boards.registry import presenter_for
from games.play.actions.transaction import find_game_at
from games.play.computer.fair_play import IN_PLAY, bar_on_forking, is_in_play
from games.play.lobby import new_games, rematches
from games.play.lobby.lineups import LineupForm, holders_for
from games.play.refusals import Forbidden, Illegal
from games.play.store.rows import row_at
from games.players.guests import enlist, name_of, player_of
from rules.core.contract import AnyRuleset, Json
from rules.registry import RULESETS


def ruleset_or_404(slug: str) -> AnyRuleset:
    if slug not in RULESETS:
        raise Http404
    return RULESETS[slug]


def from_scenario(request: HttpRequest, ruleset: str, slug: str) -> HttpResponse:
    rules = ruleset_or_404(ruleset)
    if slug not in rules.scenarios():
        raise Http404
    scenario = rules.scenarios()[slug]
    query = {**presenter_for(ruleset).setup_form.query_for(scenario), "edit": ""}
    change_url = reverse("play:design", args=[ruleset], query=query)
    return choose_seats(request, rules, scenario, more_context={"change_url": change_url})


def fork(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    game = find_game_at(game_id, seq)
    position = row_at(game, seq).state
    state = game.ruleset.load_state(position, game.scenario)
    if bar := bar_on_forking(game, state):
        raise Illegal(bar, "setup") if game.ruleset.result(state) else Forbidden(bar)
    if is_in_play(game, seq) or (game.imported and seq < game.seq and is_in_play(game, game.seq)):
        raise Forbidden(IN_PLAY)
    moment = presenter_for(game.ruleset_slug).progress(state)
    audience = "private" if game.private else "public" if game.listed else "unlisted"
    return choose_seats(request, game.ruleset, game.scenario, position, {"moment": moment}, audience)


def choose_seats(
    request: HttpRequest,
    ruleset: AnyRuleset,
    scenario: Any,
    position: Json | None = None,
    more_context: dict[str, object] | None = None,
    audience: str = "public",
) -> HttpResponse:
    """Show the briefing and the seats, or start the game. `audience` is who can watch by default."""
    data = request.POST if request.method == "POST" else None
    initial = {"name": name_of(request), "opponent": request.GET.get("opponent", ""), "audience": audience}
    form = LineupForm(ruleset, scenario, player_of(request), data, initial=initial)
    if form.is_valid():
        player = enlist(request, form.cleaned_data["name"])
        chosen, roles = form.cleaned_data, form.roles()
        audience = chosen["audience"] or audience
        holders = holders_for(
            ruleset, form.seats, roles, player, form.challenged, None if position else chosen["bid"]
        )
        try:
            game = new_games.start_game(
                player,
                ruleset,
                scenario,
                holders,
                mates=form.mates(roles),
                position=position,
                listed=audience != "unlisted",
                private=audience == "private",
                rated=chosen["rated"],
                clock=chosen["clock"],
            )
            return redirect(game)
        except Illegal as refusal:
            form.add_error(None, refusal.detail)
    presenter = presenter_for(ruleset.slug)
    context = {
        "form": form,
        "ruleset": ruleset,
        "scenario": scenario,
        "title": ruleset.scenario_title(scenario),
        "folder": presenter.folder,
        "card": presenter.card(scenario),
        "sides": list(zip(SIDE_COLOURS, ruleset.side_names(scenario), strict=True)),
        **(more_context or {}),
    }
    return render(request, "play/new.html", context, status=422 if form.errors else 200)


@require_POST
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    player = player_of(request)
    if player is None:
        raise Forbidden("Only those who played can ask for a rematch.")
    return redirect(rematches.rematch(game_id, player, "same_start" in request.POST, "swap" in request.POST))
