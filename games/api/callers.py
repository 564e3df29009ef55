"""Finding the caller of a route from their bearer token."""

from django.http import HttpRequest
from ninja.errors import AuthenticationError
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


def optional_caller(request: HttpRequest) -> Player | None:
    """Return the caller of a route that needs no token, or None if they sent none. A bad token is refused."""
    caller: Player | None = bearer(request)
    if caller is None and "Authorization" in request.headers:
        raise AuthenticationError
    return caller
