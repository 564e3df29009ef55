"""The debrief's page, and its picture as a file."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.boards.drawing.sprites import picture_address
from games.play.actions.transaction import find_game
from games.play.lobby.rematches import took_part
from games.play.models import Status
from games.play.refusals import Missing
from games.play.store.debriefs import debrief_of
from games.play.views.previews import of_a_game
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
        "unfolding": of_a_game(request, game, None),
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
        LINKED_GROUND.sub(lambda link: f'href="{picture_address(link[1])}"', file),
        content_type="image/svg+xml; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{game.ruleset_slug}-{game.id}.svg"'},
    )
