"""The whole site as one file that any later release can restore, on either database.

The file is gzipped JSON, a value to a line: a heading that lists the migrations, then each table's
columns and rows. Restoring builds the tables as they were, fills them, and migrates on from there.
"""

import gzip
import json
import os
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from games.hosting import sql

MARK, FORMAT = "jetduel backup", 1
END = {"end": True}
BATCH = 500


class BadBackup(Exception):
    pass


def _models_at(migrations: list[tuple[str, str]]) -> Apps:
    return MigrationLoader(None).project_state(migrations).apps


def _plain(value: object) -> str:
    """Return a value that JSON has no type for as text, which the field's `to_python` can read back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _lines() -> Iterator[object]:
    loader = MigrationLoader(connection)
    if not (migrations := sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)):
        raise BadBackup("There is no site to back up. Check JETDUEL_DATA and DATABASE_URL.")
    yield {"is": MARK, "format": FORMAT, "migrations": migrations, "secret_key": settings.SECRET_KEY}
    for model in _models_at(migrations).get_models(include_auto_created=True):
        columns = [field.attname for field in model._meta.concrete_fields]
        yield {"model": model._meta.label, "columns": columns}
        yield from model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    yield END


def back_up(file: Path) -> int:
    """Write a backup and return its count of database rows. The old file stays until the new is on disk."""
    if file.exists() and file.stat().st_size:
        try:
            next(_read(file))
        except BadBackup:
            raise BadBackup(f"{file} exists and is not a backup, so it was left alone.") from None
    rows = 0
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        with draft.open("wb") as raw:
            with gzip.open(raw, "wt", 6, encoding="utf-8") as text, sql.snapshot():
                for line in _lines():
                    text.write(json.dumps(line, default=_plain, separators=(",", ":")) + "\n")
                    rows += isinstance(line, tuple)
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(file)
    return rows


def _read(file: Path) -> Iterator[Any]:
    line = None
    try:
        with gzip.open(file, "rt", encoding="utf-8") as text:
            heading = json.loads(text.readline(1_000_000))
            if not isinstance(heading, dict) or heading.get("is") != MARK:
                raise BadBackup(f"{file} is not a Jet Duel backup.")
            yield heading
            for line in map(json.loads, text):
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise BadBackup(f"{file} is damaged, or is not a Jet Duel backup: {error}") from error
    if line != END:
        raise BadBackup(f"{file} ends too soon.")


def check(file: Path) -> dict[str, Any]:
    """Read the whole backup to check it, and return its heading."""
    lines = _read(file)
    heading: dict[str, Any] = next(lines)
    known = MigrationLoader(None).graph.nodes
    if heading["format"] != FORMAT or any(tuple(each) not in known for each in heading["migrations"]):
        raise BadBackup(f"{file} comes from a newer version of Jet Duel. Upgrade, and then restore it.")
    for _ in lines:
        pass
    return heading


def restore(file: Path, heading: dict[str, Any]) -> int:
    """Replace all that the database holds, and return the number of rows. The caller then migrates."""
    migrations = [(app, name) for app, name in heading["migrations"]]
    sql.drop_tables()
    # Name only each app's last migration, since naming an earlier one would migrate back to it.
    MigrationExecutor(connection).migrate(list(dict(sorted(migrations)).items()))
    apps, rows = _models_at(migrations), 0
    # References are checked only at the commit, so the tables can come in any order.
    with transaction.atomic():
        for model, columns, batch in _batches(apps, islice(_read(file), 1, None)):
            model._base_manager.bulk_create(model(**dict(map(_value, columns, row))) for row in batch)
            rows += len(batch)
        sql.reset_sequences(list(apps.get_models(True)))
    (settings.DATA / "secret-key").write_text(heading["secret_key"])
    return rows


def _value(field: "models.Field[Any, Any]", value: object) -> tuple[str, object]:
    return field.attname, None if value is None else field.to_python(value)


def _batches(apps: Apps, lines: Iterator[Any]) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    model: Any = None
    columns: list[Any] = []
    batch: list[Any] = []
    for line in lines:
        if batch and (isinstance(line, dict) or len(batch) == BATCH):
            yield model, columns, batch
            batch = []
        if isinstance(line, list):
            batch.append(line)
        elif line != END:
            model = apps.get_model(line["model"])
            columns = [model._meta.get_field(name) for name in line["columns"]]
            for field in columns:
                # These are the migrations' own copies of the fields.
                field.auto_now = field.auto_now_add = False
