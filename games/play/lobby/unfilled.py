"""Games with empty seats: mailing those who are invited, and deleting a game that never fills."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.due.work import Work
from games.notices.mail import send_later, signed_in_link
from games.play.clocks.time_controls import Live, describe
from games.play.live import pushes
from games.play.models import Game, Invitation, Status
from games.play.signals import Before

GRACE = timedelta(minutes=2)
"""The wait before an invitation is mailed, since someone who answers at once needs no mail."""


def patience(game: Game) -> timedelta:
    """Return how long a game may wait for players. A live game waits less, as its host may have gone."""
    return timedelta(hours=1) if isinstance(game.control, Live) else timedelta(days=14)


def expire(game_id: str) -> None:
    with transaction.atomic():
        if game := Game.objects.select_for_update().filter(pk=game_id, status=Status.OPEN).first():
            game.delete()
            transaction.on_commit(lambda: pushes.to_reload(game_id), robust=True)


@transaction.atomic
def tell_the_invited(game_id: str) -> None:
    for invitation in Invitation.objects.filter(game=game_id).select_related("game__host", "reserved_for"):
        game, terms = invitation.game, describe(invitation.game.control).lower()
        if invitation.reserved_for:
            body = (
                f"{game.host} has kept you a seat in {game.title}, "
                f"a game of {game.ruleset.title} ({terms}).\n\n"
                f"Accept or decline: {signed_in_link(game.get_absolute_url())}\n"
            )
            subject = f"{game.host} challenges you"
            send_later(invitation.reserved_for, "invitation", subject, body, naming=[game.host_id])
    INVITED.cancel(game_id)


EXPIRY = Work("expiry", expire)
INVITED = Work("tell-the-invited", tell_the_invited)


def schedule_expiry(game: Game, before: Before | None, **signal: object) -> None:
    if before is None and game.status == Status.OPEN and not game.arranged:
        EXPIRY.schedule(game.id, timezone.now() + patience(game))
        if game.invitations.exclude(reserved_for=None).exists():
            INVITED.schedule(game.id, timezone.now() + GRACE)
    elif before and before.status == Status.OPEN != game.status:
        EXPIRY.cancel(game.id)
