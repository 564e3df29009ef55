"""`/health`, which tells a monitor or a load balancer whether this server can take moves."""

import logging
import secrets
import time
from collections import deque

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.due.models import Job
from games.hosting import sql
from games.hosting.models import Probe
from games.hosting.starting_up import check_redis

RETRY_AFTER = {"Retry-After": "5"}
PROBE_BYTES = 64 * 1024
"""The size of the test write. It exceeds a move's, so it fails whenever the disk is too full for a move."""
PROBE_PATIENCE = 3
"""The seconds that a probe waits for SQLite's lock."""
PROBES_A_SECOND = 5
"""The most test writes in a second. Anyone can ask for `/health`, so extra requests get the last result."""

logger = logging.getLogger(__name__)

_probed_at: deque[float] = deque(maxlen=PROBES_A_SECOND)
_was_written = True


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Report on the database, Redis and due work. Only the database is needed to take moves."""
    try:
        oldest = Job.objects.order_by("due").values_list("due", flat=True).first()
    except DatabaseError:
        return _down()
    if not _takes_writes():
        return _down()
    try:
        check_redis()
        redis = "up" if settings.REDIS_URL else "unused"
    except CommandError:
        redis = "down"
    behind = max(0, int((timezone.now() - oldest).total_seconds())) if oldest else 0
    return JsonResponse({"database": "up", "redis": redis, "seconds_behind": behind})


def _down() -> HttpResponse:
    return JsonResponse({"database": "down"}, status=503, headers=RETRY_AFTER)


def _takes_writes() -> bool:
    """Return whether a test write succeeds. A locked, read-only or full database can still be read."""
    global _was_written
    now = time.monotonic()
    if len(_probed_at) < PROBES_A_SECOND or now - _probed_at[0] > 1:
        _probed_at.append(now)
        try:
            with sql.waiting_for_locks(PROBE_PATIENCE):
                Probe.objects.create(filler=secrets.token_bytes(PROBE_BYTES))
                Probe.objects.all().delete()
            _was_written = True
        except DatabaseError as error:
            logger.warning("The database takes no writes: %s", error)
            _was_written = False
    return _was_written
