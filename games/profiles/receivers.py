"""Signal receivers that keep each player in step with their account and its email addresses."""

from itertools import count

from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed, user_signed_up
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.play.refusals import Conflict
from games.players.guests import SESSION_KEY
from games.players.identities import announce_ending
from games.players.locks import LEFT, lock_player, stays
from games.players.models import NAME_LENGTH, Player, account_named
from games.players.names import one_line
from games.players.signals import reachable
from games.profiles.departures import merge


# This also runs on signing up, because the confirmation mail needs the player before the first sign-in.
@receiver([user_signed_up, user_logged_in])
def seat_account(request: HttpRequest, user: User, **signal: object) -> None:
    """Put the account's player in the session, and give it any games that this browser played as a guest."""
    with transaction.atomic():
        present = lock_player(request.session.get(SESSION_KEY) or 0)
        guest = present if present and present.is_guest and not present.banned else None
        player = Player.objects.filter(user=user).first()
        if player is None:
            player = guest or Player()
            player.user, player.name, player.key_digest = user, _free_name(user.username), ""
            player.save()
        elif guest:
            if not stays(player.pk):
                raise Conflict(LEFT)
            merge(guest, player)
        if guest:
            announce_ending(guest.pk)
            reachable.send(Player, player=player)
    request.session[SESSION_KEY] = player.pk
    vars(request).pop("_player", None)
    # Drop the name or address that allauth notes here, since deleting an account cannot reach every session.
    for record in request.session.get("account_authentication_methods", ()):
        record.pop("username", None)
        record.pop("email", None)


@receiver(email_confirmed)
def note_confirmation(email_address: EmailAddress, **signal: object) -> None:
    if player := Player.objects.filter(user=email_address.user_id).first():
        reachable.send(Player, player=player)


@receiver(post_delete, sender=EmailAddress)
def forget_failure(instance: EmailAddress, **signal: object) -> None:
    Player.objects.filter(user=instance.user_id, failed_address=instance.email).update(failed_address="")


@receiver(post_save, sender=User)
def note_new_password(instance: User, update_fields: frozenset[str] | None, **signal: object) -> None:
    """Announce that sign-ins have ended, if the save could have changed the password or `is_active`."""
    if update_fields is None or update_fields & {"password", "is_active"}:
        announce_ending(Player.objects.filter(user=instance).values_list("pk", flat=True).first())


def _free_name(username: str) -> str:
    """Return the username, with a number added if a player has it. `createsuperuser` allows such a clash."""
    name = one_line(username)[:NAME_LENGTH]
    names = (f"{name[: NAME_LENGTH - 4]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if account_named(each) is None)
