"""The Watch page: live games as small boards, and one of them featured."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.boards.registry import PRESENTERS
from games.play.lobby.listings import SHOWN, Filters, featured, games_to_watch, listings, paged
from games.play.lobby.my_games import games_of
from games.play.views.lobby import quick_game
from games.players.guests import player_of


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
