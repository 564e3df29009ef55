"""How the site connects to SQLite or PostgreSQL, and how it knows that one is out of service."""

import errno
import sqlite3
from pathlib import Path
from typing import Any

from django.db import OperationalError

from jetduel_site.environment import database_at

SQLITE_PATIENCE = 20
"""The seconds that a write waits for SQLite's lock."""
SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
POSTGRESQL_OUTAGES = ("08", "25006", "53", "57", "58")
"""SQLSTATE prefixes for a lost connection, a read-only server, a full disk, a shutdown and failed I/O."""


def database_settings(url: str, data: Path) -> dict[str, Any]:
    """Return Django's settings for the database at the URL, or for a SQLite file in the data folder."""
    database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": data / "jetduel.sqlite3"}
    if url:
        database = database_at(url)
    if database["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE takes the write lock up front, which stands in for select_for_update.
        # FULL makes an acknowledged move survive a power cut. On macOS it does so only with fullfsync.
        database["CONN_MAX_AGE"] = None
        database["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": SQLITE_PATIENCE,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        }
    else:
        database["CONN_HEALTH_CHECKS"] = True
        database["OPTIONS"] = {
            # Without these two, a query would wait for minutes on a server that has gone silent.
            "connect_timeout": 3,
            "tcp_user_timeout": 5000,
            **database.get("OPTIONS", {}),
            "pool": {
                "min_size": 2,
                "max_size": 16,
                "timeout": 10,
                # The pool doubles its wait between attempts, so it is made to give up early and start afresh.
                "reconnect_timeout": 2,
                "reconnect_failed": lambda pool: pool.check(),
            },
        }
    return database


def outage_behind(error: BaseException | None) -> BaseException | None:
    """Return the failure of the database or the disk that led to this error, if there was one.

    A faulty query is no outage, although SQLite and PostgreSQL report some with the same class of error.
    """
    while error and not _is_outage(error):
        error = error.__cause__ or error.__context__
    return error


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if code := getattr(error.__cause__, "sqlite_errorcode", 0):
        # The low byte of an extended code is its primary code.
        return code & 0xFF in SQLITE_OUTAGES
    if state := getattr(error.__cause__, "sqlstate", None):
        return bool(state.startswith(POSTGRESQL_OUTAGES))
    # An error has no code when no server answered.
    return isinstance(error, OperationalError)
