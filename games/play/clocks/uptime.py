"""The heartbeat: a regular write that advances `Uptime`. Any server that reaches the database can make it."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.due.work import Work
from games.play.models import Game, Status, Uptime

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)

QUICK, SLOW, STOPPED = (0.5, 3), (30, 90), (0, 0)
"""The heartbeat's paces, each as (seconds between beats, seconds of silence that count as an outage)."""


def beat(pace: tuple[float, float]) -> datetime:
    with transaction.atomic():
        uptime, _ = Uptime.objects.select_for_update().get_or_create(pk=1, defaults={"beat": LONG_AGO})
        now = timezone.now()
        uptime.seconds, uptime.beat, uptime.patience = uptime.at(now), now, pace[1]
        uptime.save()
    return now + timedelta(seconds=pace[0])


def _keep_beating(_key: str) -> datetime | None:
    """Beat at the pace that games need. Return the next beat's time, or None if no game has a deadline."""
    playing = Game.objects.filter(status=Status.PLAYING)
    if playing.filter(clock_data__type="live").exists():
        return beat(QUICK)
    timed = playing.filter(clock_state__isnull=False) | playing.filter(offers_data__has_key="claim")
    if timed.exists():
        return beat(SLOW)
    beat(STOPPED)
    return None


HEARTBEAT = Work("heartbeat", _keep_beating, lease=timedelta(seconds=2), by_servers=True)


def start_beating() -> None:
    HEARTBEAT.schedule("site")
