"""The package's version, which the build reads from git.

setuptools-scm cannot number a repository that has no tags from its archives, so the commits are counted here.
"""

import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

SERIES = "0.1"
ARCHIVED = "$Format:%ct %h$"
"""`git archive` writes the commit's time and hash here."""
ROOT = Path(__file__).resolve().parent.parent


def _git(*arguments: str) -> str:
    # Naming the folder stops git from using some other repository that contains an unpacked archive.
    command = ["git", f"--git-dir={ROOT / '.git'}", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def version() -> str:
    """Return a version such as 0.1.412+20261227072231.g74ff694: the count of commits, then the latest commit.

    An archive has no history to count, so its versions begin 0.1.0 and are ordered by the commit's time.
    """
    count, commit = "0", ARCHIVED
    with suppress(OSError, subprocess.CalledProcessError):
        count, commit = (
            _git("rev-list", "--count", "HEAD"),
            _git("log", "-1", "--no-show-signature", "--format=%ct %h"),
        )
    if commit.startswith("$"):
        return f"{SERIES}.0+unknown"
    seconds, name = commit.split()
    return f"{SERIES}.{count}+{datetime.fromtimestamp(int(seconds), UTC):%Y%m%d%H%M%S}.g{name}"
