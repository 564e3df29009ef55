"""What becomes of reports and replies when a player exports their data, joins an account or departs."""

from django.db.models import Q
from django.dispatch import receiver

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
    # A report that waited for this player must not go wider merely because they have left.
    waiting = player.consents.filter(Q(given=None) | Q(given=False)).values("report")
    Report.objects.filter(pk__in=waiting).update(audience=Audience.PRIVATE, club=None)
    for owned in (player.consents, player.replies, player.written):
        owned.all().delete()
