"""The Watch page: live games as small boards, and one of them featured."""

from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.boards.registry import PRESENTERS
from games.play.live import watchers as presence
from games.play.live.pushes import table_topic
from games.play.lobby.listings import SHOWN, Filters, games_to_watch, listings, paged
from games.play.lobby.my_games import games_of
from games.play.models import Game
from games.play.views.lobby import quick_game
from games.players.guests import player_of

LIVELY = timedelta(minutes=2)
CANDIDATES = 100


def featured(games: QuerySet[Game]) -> Game | None:
    """Return the most watched game with a recent move. Ties go to league, then rated, then longer games."""
    lively = games.filter(updated__gte=timezone.now() - LIVELY).order_by("-updated")
    watchers = presence.watchers()
    return max(
        lively.only("arranged", "rated", "seq")[:CANDIDATES],
        key=lambda game: (watchers[table_topic(game.id)], game.arranged, game.rated, game.seq),
        default=None,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    """Show the Watch page. A post opens the featured game, or starts a computer game if there is none."""
    player = player_of(request)
    viewer = player.pk if player else None
    if request.method == "POST":
        game = featured(games_to_watch().exclude(pk__in=games_of(viewer)))
        return redirect(game or quick_game(request, "watch"))
    filters = Filters(request.GET)
    games = filters.narrow(games_to_watch())
    first = featured(games)
    others = games.exclude(pk=first.pk) if first else games
    context = {
        "presenters": PRESENTERS.values(),
        "filters": filters,
        "featured": listings(games.filter(pk=first.pk), viewer) if first else [],
        "live": paged(others, viewer, request.GET.get("page", ""), 2 * SHOWN),
    }
    return render(request, "play/watched.html" if "lists" in request.GET else "play/watch.html", context)
