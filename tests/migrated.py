"""An empty, migrated SQLite database, which tests copy because migrating takes seconds.

It is kept in pytest's cache under a digest of the migrations, so all workers and later runs share it.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / ".pytest_cache" / "d" / "migrated"


def copy_migrated(target):
    shutil.copyfile(_migrated(), target)


@cache
def _migrated():
    # The other two files decide which libraries' migrations there are.
    sources = [
        *ROOT.glob("games/*/migrations/*.py"),
        ROOT / "jetduel_site/settings.py",
        ROOT / "requirements.txt",
    ]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()
    file = KEPT / f"{digest[:16]}.sqlite3"
    KEPT.mkdir(parents=True, exist_ok=True)
    # SQLite's lock makes the other workers wait for the one that migrates, on any platform.
    with closing(sqlite3.connect(KEPT / "lock", timeout=300)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not file.exists():
            _migrate(file)
    return file


def _migrate(file):
    with tempfile.TemporaryDirectory(dir=KEPT) as data:
        site = {"DJANGO_SETTINGS_MODULE": "jetduel_site.settings", "JETDUEL_DATA": data, "DATABASE_URL": ""}
        subprocess.run(
            [sys.executable, ROOT / "manage.py", "migrate", "-v0"], env=os.environ | site, check=True
        )
        with closing(sqlite3.connect(Path(data, "jetduel.sqlite3"))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        Path(data, "jetduel.sqlite3").replace(file)
