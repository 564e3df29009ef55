"""All of this app's hand-written SQL: the locks, snapshots and changes of schema that the ORM lacks."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import connection, models, transaction

MIGRATION_LOCK = int.from_bytes(b"jetduel")


def _execute(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Make processes that start together on one PostgreSQL database take turns to migrate it."""
    if shared := connection.vendor == "postgresql":
        _execute(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
    yield
    # After an error the process exits, and closing its connection releases the lock.
    if shared:
        _execute(f"SELECT pg_advisory_unlock({MIGRATION_LOCK})")


@contextmanager
def waiting_for_locks(seconds: int) -> Iterator[None]:
    """Make SQLite wait only this long for its lock, inside the block."""
    if is_sqlite := connection.vendor == "sqlite":
        _execute(f"PRAGMA busy_timeout={1000 * seconds}")
    try:
        yield
    finally:
        if is_sqlite:
            _execute(f"PRAGMA busy_timeout={1000 * connection.settings_dict['OPTIONS']['timeout']}")


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as of one moment. On SQLite, `atomic` would take the write lock and stop all play."""
    _execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        _execute("ROLLBACK")


def is_in_use() -> bool:
    """Say whether the database holds a player, game or account. Its tables may not exist yet."""
    tables = {"players_player", "play_game", "auth_user"} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in tables)


def drop_tables() -> None:
    """Drop the site's own tables, and leave any others in the database."""
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    with connection.constraint_checks_disabled(), transaction.atomic():
        for table in ours.intersection(connection.introspection.table_names()):
            _execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def reset_sequences(restored: list[type[models.Model]]) -> None:
    """Make each table's next ID follow the highest one that it holds."""
    for statement in connection.ops.sequence_reset_sql(no_style(), restored):
        _execute(statement)
