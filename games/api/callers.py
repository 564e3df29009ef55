"""Finding the caller of a route from their bearer token."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from games.players.models import Player, bearer_of


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return bearer_of(token)


bearer = Bearer()


def caller_of(request: HttpRequest) -> Player:
    """Return the player who is calling a route that has `auth=bearer`."""
    player: Player = request.auth  # type: ignore[attr-defined]
    return player
