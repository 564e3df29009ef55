"""The debrief's page, and its picture as a file."""

import re
from base64 import b64encode
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.play.actions.transaction import find_game
from games.play.lobby.rematches import took_part
from games.play.models import Status
from games.play.refusals import Missing
from games.play.store.debriefs import debrief_of
from games.players.guests import player_of

LINKED_GROUND = re.compile(rf'href="{settings.STATIC_URL}\w+/(art/ground/\w+\.webp)"')


@require_safe
@never_cache
def debrief(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = find_game(game_id), player_of(request)
    played = took_part(game, viewer.pk if viewer else None)
    context = {
        "game": game,
        "drawn": debrief_of(game),
        "live": game.status != Status.FINISHED,
        "may_rematch": played and game.status == Status.FINISHED and not game.lesson,
    }
    return render(request, "debrief/debrief.html", context)


@require_safe
@never_cache
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    if not (file := debrief_of(game).picture_file):
        raise Missing("This game has no picture.")
    return HttpResponse(
        LINKED_GROUND.sub(_embedded, file),
        content_type="image/svg+xml; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{game.ruleset_slug}-{game.id}.svg"'},
    )


def _embedded(link: re.Match[str]) -> str:
    """Return a link that holds the picture itself, since a saved file must open without the site."""
    picture = Path(str(finders.find(link[1]))).read_bytes()
    return f'href="data:image/webp;base64,{b64encode(picture).decode()}"'
