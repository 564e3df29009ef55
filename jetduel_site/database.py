"""How the site connects to SQLite or PostgreSQL."""

from pathlib import Path
from typing import Any

from jetduel_site.environment import database_at


def database_settings(url: str, data: Path) -> dict[str, Any]:
    """Return Django's settings for the database at the URL, or for a SQLite file in the data folder."""
    database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": data / "jetduel.sqlite3"}
    if url:
        database = database_at(url)
    if database["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE takes the write lock up front, which stands in for select_for_update.
        # FULL makes an acknowledged move survive a power cut.
        database["CONN_MAX_AGE"] = None
        database["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        database["CONN_HEALTH_CHECKS"] = True
        database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16, "timeout": 10}
    return database
