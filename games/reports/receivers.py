"""What becomes of reports and replies when a player exports their data or departs, or a club closes."""

from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from games.leagues.models import Club
from games.planning.courses import unpacked
from games.planning.receivers import exported
from games.play.models import Game
from games.players.models import Player
from games.players.signals import departing, exporting, merging
from games.reports.models import Audience, Pinned, Report


def _pinned(game: Game, pinned: Pinned) -> dict[str, object]:
    variation = exported(unpacked(game, pinned.course)) if pinned.course else None
    return {"seq": pinned.seq, "text": pinned.text, "variation": variation, "created": pinned.created}


@receiver(exporting)
def export(player: Player, **signal: object) -> dict[str, object]:
    reports = [
        {name: getattr(report, name) for name in ("id", "game_id", "title", "audience", "created")}
        | {
            "notes": [
                _pinned(report.game, note)
                | {"heading": note.heading, "marks": note.marks, "camera": note.camera}
                for note in report.notes.all()
            ]
        }
        for report in player.written.select_related("game")
    ]
    replies = [
        {"report": reply.report_id} | _pinned(reply.report.game, reply)
        for reply in player.replies.select_related("report__game").iterator()
    ]
    consents = list(player.consents.values("report", "given"))
    return {"after_action_reports": reports, "replies": replies, "consents": consents}


@receiver(merging)
def merge(player: Player, account: Player, **signal: object) -> None:
    """Leave one answer where the guest and the account were both asked, and none on their own reports."""
    both = player, account
    player.consents.filter(report__in=account.consents.values("report")).delete()
    for each in both:
        each.consents.filter(report__author__in=both).delete()


@receiver(departing)
def forget(player: Player, **signal: object) -> None:
    """Delete what the player wrote. A refusal stands, so that leaving never makes a game public."""
    touched = (
        Q(author=player)
        | Q(pk__in=player.replies.values("report"))
        | Q(pk__in=player.consents.values("report"))
    )
    list(Report.objects.filter(touched).select_for_update().order_by("pk").values_list("pk"))
    # The author must choose to share again a report that was waiting for this player.
    waiting = player.consents.filter(given=None).values("report")
    Report.objects.filter(pk__in=waiting).update(audience=Audience.PRIVATE, club=None)
    player.consents.filter(Q(given=None) | Q(given=True)).delete()
    player.replies.all().delete()
    player.written.all().delete()


@receiver(pre_delete, sender=Club)
def club_closed(instance: Club, **signal: object) -> None:
    Report.objects.filter(club=instance, audience=Audience.CLUB).update(audience=Audience.PRIVATE)
