"""The stamp that tells one release's pages and static files from another's."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders


def static_folders() -> list[Path]:
    """Return the site's folder of static files, and then those of the installed apps."""
    return [
        Path(each.location) for finder in get_finders() for each in getattr(finder, "storages", {}).values()
    ]


@cache
def stamp() -> str:
    """Return a digest of every static file and of the site's templates.

    It depends on their contents alone, so every process of one release has the same stamp.
    """
    digest = hashlib.sha256()
    for folder in (*static_folders(), settings.ASSETS / "templates"):
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]
