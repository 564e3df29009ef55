"""What `serve` and `worker` do before they begin."""

import ctypes
import gc
import platform
import sys
import time
from contextlib import suppress
from threading import Thread

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connections
from django.urls import reverse
from redis import Redis, RedisError

from games.hosting import sql

M_ARENA_MAX = -8
"""The number of that setting in glibc's malloc.h."""
SECONDS_BETWEEN_TRIMS = 60


def migrate() -> None:
    try:
        with sql.migration_lock():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(
            f"Cannot use the database (DATABASE_URL, or else JETDUEL_DATA): {error}"
        ) from error
    connections.close_all()


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            with Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2) as redis:
                redis.ping()
        except (RedisError, ValueError) as error:
            raise CommandError(f"Cannot use REDIS_URL: {error}") from error


def allow_many_sockets() -> None:
    """Raise the limit on open files, which is usually 1,024, since every socket counts as one."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _trim_forever(glibc: ctypes.CDLL) -> None:
    """Give the heap's free pages back to the system. By itself, glibc returns only those at its very end."""
    while True:
        time.sleep(SECONDS_BETWEEN_TRIMS)
        glibc.malloc_trim(0)


def warm_up() -> None:
    if platform.libc_ver()[0] == "glibc":
        glibc = ctypes.CDLL(None)
        # Threads would otherwise get heaps of their own, and none could reuse what another has freed.
        glibc.mallopt(M_ARENA_MAX, 1)
        Thread(target=_trim_forever, args=[glibc], name="trim", daemon=True).start()
    # This imports every view, which the first visitor would otherwise wait for.
    reverse("play:home")
    # What is loaded by now lives for ever; collecting over it would only pause the sockets.
    gc.freeze()
    # Collect young objects in small lots, for short pauses, and old ones, such as sockets, seldom.
    gc.set_threshold(700, 2, 600)
    # A move gives up the interpreter at each query, and by default would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.001)
