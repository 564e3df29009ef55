"""The front page."""

from django.contrib.humanize.templatetags.humanize import apnumber
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.boards.registry import PRESENTERS, presenter_for
from games.play.lobby.lineups import LINEUPS, holders_for, roles_in
from games.play.lobby.listings import (
    SHOWN,
    Filters,
    challenges_to,
    games_to_watch,
    listings,
    open_games,
    paged,
)
from games.play.lobby.my_games import IS_FINISHED, games_of
from games.play.lobby.new_games import start_game
from games.play.models import Game, Status
from games.players.guests import enlist, player_of
from rules.registry import RULESETS

FLAGSHIP = next(iter(RULESETS.values()))


def _lists(request: HttpRequest) -> dict[str, object]:
    player, filters = player_of(request), Filters(request.GET)
    viewer = player.pk if player else None
    mine = listings(games_of(viewer).exclude(status=Status.FINISHED), viewer, 3 * SHOWN)
    others = games_to_watch().exclude(pk__in=[listing.game.pk for listing in mine])
    return {
        "filters": filters,
        "challenges": listings(challenges_to(viewer), viewer),
        "mine": sorted(mine, key=lambda listing: not listing.my_move)[:8],
        "finished": listings(games_of(viewer).filter(IS_FINISHED), viewer, max(0, 4 - len(mine))),
        "open": paged(filters.narrow(open_games(viewer)), viewer, request.GET.get("page", "")),
        "live": listings(filters.narrow(others), viewer, 4),
    }


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("game", "")
    ruleset = RULESETS[asked] if asked in PRESENTERS else FLAGSHIP
    presenter = presenter_for(ruleset.slug)
    context = {
        "presenters": PRESENTERS.values(),
        "rulesets": [RULESETS[slug] for slug in PRESENTERS],
        "other_games": apnumber(len(PRESENTERS) - 1),
        "ruleset": ruleset,
        "folder": presenter.folder,
        "has_setup": bool(presenter.setup_form),
        "designer": presenter.reference.designer,
        "cards": [(slug, presenter.card(each)) for slug, each in ruleset.scenarios().items()],
    }
    return render(request, "play/home.html", context | _lists(request))


@require_safe
@never_cache
def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "play/lists.html", _lists(request))


def quick_game(request: HttpRequest, lineup: str) -> Game:
    scenario = FLAGSHIP.scenarios()[presenter_for(FLAGSHIP.slug).quick_scenario]
    seats, player = FLAGSHIP.seats(scenario), enlist(request)
    roles = roles_in(LINEUPS[lineup], seats, side=0)
    return start_game(player, FLAGSHIP, scenario, holders_for(FLAGSHIP, seats, roles, player))


@require_POST
def quick(request: HttpRequest, lineup: str) -> HttpResponse:
    return redirect(quick_game(request, lineup))
