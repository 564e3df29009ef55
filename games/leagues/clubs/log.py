"""The lock that orders every change to a club, and the log that its members read."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404

from games.leagues.models import Club, LogEntry, Member, Season


@contextmanager
def locked(club_id: int) -> Iterator[Club]:
    """Lock a club for one transaction, before any of its games. A club deleted meanwhile gives a 404."""
    with transaction.atomic():
        yield get_object_or_404(Club.objects.select_for_update(), pk=club_id)


def log(subject: Club | Season, by: Member | None, text: str) -> None:
    """Add a line to the club's log. `by` is None for something that the site did by itself."""
    if isinstance(subject, Season):
        LogEntry.objects.create(club_id=subject.club_id, actor=by, text=f"{subject.name}: {text}")
    else:
        LogEntry.objects.create(club=subject, actor=by, text=text)
