"""Migrated databases with no data, which tests copy because migrating takes seconds.

They are kept in pytest's cache under a digest of the migrations, so all workers and later runs share them.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / ".pytest_cache" / "d" / "migrated"


def copy_migrated(target):
    """Write a migrated SQLite file."""

    def make(draft):
        migrate(f"sqlite:///{draft}")
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    shutil.copyfile(kept("sqlite3", make), target)


def migrate(url):
    with tempfile.TemporaryDirectory() as data:
        site = {"DJANGO_SETTINGS_MODULE": "tests.server_settings", "JETDUEL_DATA": data, "DATABASE_URL": url}
        subprocess.run(
            [sys.executable, ROOT / "manage.py", "migrate", "-v0"], env=os.environ | site, check=True
        )


def kept(kind, make):
    """Return the file of this kind for today's migrations. If there is none, `make` writes it to a path."""
    # The last two files decide which libraries' migrations there are.
    sources = sorted(ROOT.glob("games/*/migrations/*.py"))
    sources += [ROOT / "jetduel_site/settings.py", ROOT / "requirements.txt"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    file = KEPT / f"{digest[:16]}.{kind}"
    KEPT.mkdir(parents=True, exist_ok=True)
    # SQLite's lock, which every platform has, makes the other workers wait for the one that migrates.
    with closing(sqlite3.connect(KEPT / f"{kind}.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not file.exists():
            with tempfile.TemporaryDirectory(dir=KEPT) as folder:
                make(draft := Path(folder, "draft"))
                draft.replace(file)
    return file
