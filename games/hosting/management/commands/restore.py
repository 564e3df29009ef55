from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from games.hosting import backups, sql
from games.hosting.starting_up import migrate


class Command(BaseCommand):
    help = "Bring a backup back, into SQLite or PostgreSQL. Stop every server and worker first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace a site that has players or games"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            heading = backups.check(Path(file))
            if sql.is_in_use():
                if not overwrite:
                    raise CommandError(
                        "This site already has players or games. To replace them, add --overwrite."
                    )
                aside = settings.DATA / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.backup"
                backups.back_up(aside)
                self.stdout.write(f"What was here is kept in {aside}.")
            rows = backups.restore(Path(file), heading)
        except (backups.BadBackup, OSError, DatabaseError) as error:
            raise CommandError(f"Cannot restore: {error}") from error
        migrate()
        self.stdout.write(f"Restored {rows} rows, and the secret key.")
