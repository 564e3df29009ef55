"""Links that let someone back in to their player when the site cannot mail them."""

import secrets

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from games.players.models import Player, digest_of


def recovery_path(player: Player) -> str:
    """Return the path of a new recovery link.

    For an account, the link lets its owner set a new password, once. For a guest, it signs any browser in as
    that guest, until a newer link replaces it.
    """
    if user := player.user:
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        return reverse("account_reset_password_from_key", kwargs=key)
    secret = secrets.token_hex(20)
    player.key_digest = digest_of(secret)
    player.save(update_fields=["key_digest"])
    return reverse("players:resume", args=[player.pk, secret])


def guest_with_key(player_id: int, secret: str) -> Player | None:
    return Player.objects.filter(
        pk=player_id, key_digest=digest_of(secret), user=None, departed=False
    ).first()
