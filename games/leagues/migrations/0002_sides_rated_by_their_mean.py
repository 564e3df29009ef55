"""Has the ratings worked out again from each ruleset's first game with two people on a side."""

from typing import Any

from django.db import migrations
from django.db.models import Count
from django.utils import timezone


def schedule_ratings(apps: Any, editor: Any) -> None:
    seats = apps.get_model("play", "Seat").objects.filter(game__rated_result__isnull=False).order_by()
    teams = seats.values("game", "side").annotate(people=Count("player", distinct=True)).filter(people__gt=1)
    results = apps.get_model("leagues", "RatedResult").objects.filter(game__in=teams.values("game"))
    results.update(applied=False)
    for game_id in dict(results.values_list("ruleset_slug", "game")).values():
        apps.get_model("due", "Job").objects.get_or_create(
            kind="rating", key=game_id, defaults={"due": timezone.now()}
        )


class Migration(migrations.Migration):
    dependencies = [
        ("due", "0001_initial"),
        ("leagues", "0001_initial"),
        ("play", "0004_bids_and_team_mates"),
    ]

    operations = [migrations.RunPython(schedule_ratings, migrations.RunPython.noop)]
