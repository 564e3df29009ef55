"""Who may see a private game. To anyone else it is exactly like a game that does not exist."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from games.play.models import Game, Status
from games.play.store import sql
from games.players.guests import player_of
from games.players.models import Player, bearer_of

NO_GAME = "hidden"
"""Stands in for the ID of a game that the visitor may not see. It is shorter than any real ID."""
BY_INVITATION = ("invitation", "join_game")
"""The routes that let an outsider in with an invitation's token, which `find_invitation` checks."""


def insiders(game: Game) -> frozenset[int]:
    """Return the IDs of the game's host, its players, and those for whom a seat is kept."""
    people = {game.host_id, *(seat.player_id for seat in game.seating)}
    if game.status == Status.OPEN:
        people.update(game.invitations.values_list("reserved_for", flat=True))
    return frozenset(filter(None, people))


def may_see(game: Game, player_id: int | None) -> bool:
    return not game.private or player_id in insiders(game)


class PrivateGameMiddleware(MiddlewareMixin):
    """Hides private games on every route that has a `game_id`, so that a new route cannot forget to."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], args: object, kwargs: dict[str, Any]
    ) -> None:
        game_id, route = kwargs.get("game_id", ""), request.resolver_match
        if not game_id.isalnum() or (route and route.url_name in BY_INVITATION):
            return
        if sql.is_private(game_id):
            caller, game = _caller(request), Game.objects.filter(pk=game_id).first()
            if game and not may_see(game, caller.pk if caller else None):
                kwargs["game_id"] = NO_GAME


def _caller(request: HttpRequest) -> Player | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return bearer_of(token) if scheme.lower() == "bearer" else player_of(request)
