"""What becomes of lines and notepads when a player exports their data, joins an account or departs."""

from django.dispatch import receiver

from games.planning.courses import Course, unpacked
from games.planning.notepads import both
from games.players.models import Player
from games.players.signals import departing, exporting, merging


def exported(course: Course) -> dict[str, object]:
    """Return a course as a line of the `rules` library, with each action's dice."""
    actions = [[act.row.action, [face for _, face in act.row.dice]] for act in course.acts]
    return {"start": course.start, "actions": actions}


@receiver(exporting)
def export(player: Player, **signal: object) -> dict[str, object]:
    lines = [
        {"game": each.game_id, "letter": each.letter, **exported(unpacked(each.game, each.course))}
        for each in player.lines.select_related("game").iterator()
    ]
    return {"lines": lines, "notepads": list(player.notepads.values("game", "text"))}


@receiver(merging)
def merge(player: Player, account: Player, **signal: object) -> None:
    """Add the guest's notepad to the account's, in each game where both have one."""
    for pad in account.notepads.filter(game__in=player.notepads.values("game")):
        guests = player.notepads.get(game=pad.game_id)
        pad.text, pad.version, pad.tab = both(pad.text, guests.text), max(pad.version, guests.version) + 1, ""
        pad.shared = pad.shared and guests.shared
        pad.save()
        guests.delete()


@receiver(departing)
def forget(player: Player, **signal: object) -> None:
    player.lines.all().delete()
    player.notepads.all().delete()
