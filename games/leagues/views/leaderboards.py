from django.db.models import F
from django.db.models.lookups import LessThan
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.boards.registry import PRESENTERS
from games.leagues.ratings import store
from games.leagues.ratings.formula import PROVISIONAL_GAMES
from rules.registry import RULESETS

SHOWN = 100


@require_safe
def leaders(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in PRESENTERS:
        raise Http404
    latest = store.latest(store.changes_in(slug)).filter(player__departed=False, player__banned=False)
    provisional = LessThan(F("games"), PROVISIONAL_GAMES)
    best = latest.order_by(provisional, "-mu", "player").select_related("player")[:SHOWN]
    context = {
        "ruleset": RULESETS[slug],
        "rulesets": [RULESETS[each] for each in PRESENTERS],
        "leaders": [(change.player, change.rating) for change in best],
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "leagues/leaderboard.html", context)


@require_safe
def first_leaders(request: HttpRequest) -> HttpResponse:
    return redirect("leagues:leaderboard", next(iter(PRESENTERS)))
