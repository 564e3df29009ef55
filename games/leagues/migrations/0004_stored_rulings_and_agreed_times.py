"""Copies corrected results to their games, and stops clocks that wait for an agreed time or a player."""

from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def copy_rulings(apps: Any, editor: Any) -> None:
    games = apps.get_model("play", "Game").objects
    legs = apps.get_model("leagues", "Leg").objects.exclude(how="").filter(game__status="finished")
    for game_id, ending, how, winner, scores in list(
        legs.values_list("game", "game__ending_data", "how", "winner", "scores")
    ):
        if (how, winner, scores) != (ending["reason"], ending["winner"], ending["scores"]):
            ruling = {"winner": winner, "scores": scores, "both_lose": winner is None and how == "forfeit"}
            games.filter(pk=game_id).update(ruling_data=ruling, version=F("version") + 1)
    # These were cut short when their tie was redrawn or their play-off was scrapped.
    discarded = games.filter(
        arranged=True, league_leg=None, ending_data__reason="ruling", ending_data__winner=None
    )
    discarded.update(ruling_data={"winner": None, "annulled": True}, version=F("version") + 1)


def hold_clocks(apps: Any, editor: Any) -> None:
    """Store a hold for each agreed time, and schedule the job that stops the clocks of the fixture's games.

    The moment of agreement was never stored, so a hold counts from the opening of its fixture.
    """
    unfinished = apps.get_model("leagues", "Match").objects.filter(legs__how="").distinct()
    empty = apps.get_model("play", "Seat").objects.filter(game__status="playing", player=None, pilot="")
    waiting = set(unfinished.filter(legs__game__seats__in=empty).values_list("pk", flat=True))
    for match in unfinished.filter(agreed=True).prefetch_related("round"):
        if (match.round.clock_data or {}).get("type") != "live":
            match.holds = [[match.opened.isoformat(), match.time.isoformat()]]
            match.save(update_fields=["holds"])
            waiting.add(match.pk)
    for match_id in waiting:
        apps.get_model("due", "Job").objects.get_or_create(
            kind="league-hold", key=str(match_id), defaults={"due": timezone.now()}
        )


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_holds_and_stopped_games"),
        ("play", "0005_rulings_and_decliners"),
    ]

    operations = [
        migrations.RunPython(copy_rulings, migrations.RunPython.noop),
        migrations.RunPython(hold_clocks, migrations.RunPython.noop),
    ]
