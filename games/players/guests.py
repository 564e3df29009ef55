"""Finding and creating a visitor's player. A visitor gets one on first taking a seat."""

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.functional import SimpleLazyObject

from games.players import sql
from games.players.limits import NEW_BROWSERS, address_of
from games.players.locks import stays
from games.players.models import Player
from games.players.names import suggest_name

SESSION_KEY = "player"
RESEND_SECONDS = 60


def player_in(session: SessionBase) -> Player | None:
    """Return the session's player, or None if it has none or the account's sign-in is no longer valid."""
    player_id = session.get(SESSION_KEY)
    player = sql.player(player_id) if player_id else None
    if player and player.user_id:
        request = HttpRequest()
        request.session = session
        if get_user(request).pk != player.user_id:
            return None
    return player


def player_of(request: HttpRequest) -> Player | None:
    player_id = request.session.get(SESSION_KEY)
    if not player_id:
        return None
    player: Player | None = getattr(request, "_player", None)
    if player is None or player.pk != player_id:
        player = player_in(request.session)
        request._player = player  # type: ignore[attr-defined]
    return player


def name_of(request: HttpRequest) -> str:
    """Return the visitor's name, or suggest one if they have no player yet."""
    player = player_of(request)
    return player.name if player else suggest_name()


def enlist(request: HttpRequest, name: str = "") -> Player:
    """Return the visitor's player, creating one if need be. A guest takes the name, if one is given."""
    player = player_of(request)
    if player is None:
        player = _newcomer(request, name or suggest_name())
        request.session.cycle_key()
    elif name and name != player.name and player.is_guest:
        with transaction.atomic():
            if stays(player.pk):
                player.name = name
                player.save(update_fields=["name"])
    # Writing to the session each time also renews its cookie.
    request.session[SESSION_KEY] = player.pk
    return player


def _newcomer(request: HttpRequest, name: str) -> Player:
    """Create a guest, or return the one that this same form has just created.

    On a double click the browser drops the first answer, and with it the cookie that holds the seat.
    """
    NEW_BROWSERS.spend(address_of(request))
    player = Player.objects.create(name=name)
    if sender := _sender(request):
        first = cache.get_or_set(sender, player.pk, RESEND_SECONDS)
        if first != player.pk:
            player.delete()
            return Player.objects.get(pk=str(first))
    return player


def resent_by(request: HttpRequest) -> Player | None:
    """Sign in and return the guest that this same form created a moment ago, if it created one."""
    sender = _sender(request)
    return enlist(request) if sender and cache.get(sender) else None


def _sender(request: HttpRequest) -> str:
    form, cookie = request.POST.get("csrfmiddlewaretoken"), request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return f"newcomer:{salted_hmac('newcomer', f'{form} {cookie}').hexdigest()}" if form else ""


def visitor(request: HttpRequest) -> dict[str, object]:
    theme = request.COOKIES.get("theme")
    return {
        "visitor": SimpleLazyObject(lambda: player_of(request) if hasattr(request, "session") else None),
        "sends_mail": settings.SENDS_MAIL,
        "theme": theme if theme in ("light", "dark") else "",
    }
