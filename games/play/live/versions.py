"""The version of each game that has a page open here, read for them all at once.

It answers the pages' heartbeats, which would otherwise cost a query each. It comes from the database and
never from pushes, since heartbeats are there to catch the pushes that were lost.
"""

import asyncio
import logging
import time

from channels.db import database_sync_to_async
from django.db import DatabaseError

from games.play.live import fan_out
from games.play.live.pushes import table_topic
from games.play.store import sql

EVERY_SECONDS = 2
STALE_SECONDS = 5

logger = logging.getLogger(__name__)

_versions: dict[str, int] = {}
_read_at = 0.0
_read = database_sync_to_async(sql.versions, thread_sensitive=False)


def is_current(game_id: str, version: int) -> bool:
    """Return whether `version` was up to date a few seconds ago, or False if that is not known."""
    return time.monotonic() - _read_at < STALE_SECONDS and version >= _versions.get(game_id, version + 1)


async def check_forever() -> None:
    global _versions, _read_at
    prefix = table_topic("")
    while True:
        began = time.monotonic()
        if ids := [topic.removeprefix(prefix) for topic in fan_out.pages if topic.startswith(prefix)]:
            try:
                _versions, _read_at = await _read(ids), began
            except DatabaseError as error:
                logger.warning("Could not read the games' versions: %s", error)
        await asyncio.sleep(EVERY_SECONDS)
