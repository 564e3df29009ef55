"""Running the few queries that every move makes, which the ORM takes far longer to write than to run.

Only an app's `sql.py` passes SQL to `select` or `fetch`. Values pass through their fields as they do in the
ORM, but no signal is sent and no `save` is called.

A query's parameters are either all in order, for `%s`, or all named, for `%(name)s`. Names are quicker on
SQLite, because Django searches a query for `%s` with a regular expression each time that it runs.
"""

from collections.abc import Callable, Sequence
from datetime import UTC
from functools import cache, lru_cache, partial
from operator import methodcaller
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateTimeField, Field, JSONField, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Converter = Callable[[Any], Any]
Fields = Sequence["Field[Any, Any]"]

QUICK_CONVERTERS: dict[type, Converter] = {
    BooleanField: bool,
    DateTimeField: methodcaller("replace", tzinfo=UTC),
    JSONField: msgspec.json.decode,
}
"""What replaces Django's converters for these fields, on a database for which it has any."""


def select(sql: str, *parameters: Any, **named: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, named or parameters)
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    return rows


def fetch(model: type[M], condition: str, *parameters: Any, **named: Any) -> M | None:
    """Return the first object that meets a WHERE clause, or None."""
    sql = f"SELECT {columns(model, 't')} FROM {model._meta.db_table} t WHERE {condition}"
    rows = select(sql, *parameters, **named)
    return instance(model, rows[0]) if rows else None


@cache
def columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def instance(model: type[M], row: Sequence[Any]) -> M:
    """Build an object from the values of its model's `columns`."""
    values = list(row)
    for index, convert in _converters(model):
        if values[index] is not None:
            values[index] = convert(values[index])
    # This builds the object as unpickling does, since the model's own `__init__` takes several times as long.
    built, state = model.__new__(model), ModelState()
    state.db, state.adding = DEFAULT_DB_ALIAS, False
    vars(built).update(zip(_attributes(model), values, strict=True), _state=state)
    return built


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _converters(model: type[Model]) -> list[tuple[int, Converter]]:
    found = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [(index, convert) for index, column in enumerate(found) for convert in _converters_of(column)]


def _converters_of(column: Any) -> list[Converter]:
    connection = connections[DEFAULT_DB_ALIAS]
    usual = *connection.ops.get_db_converters(column), *column.get_db_converters(connection)
    if usual and (quick := QUICK_CONVERTERS.get(type(column.field))):
        return [quick]
    return [partial(each, expression=column, connection=connection) for each in usual]


def insert(new: Model) -> None:
    """Insert the object's row. Unlike `save`, this does not set its ID."""
    _write(new, *_insertion(type(new)))


def update(stored: Model, names: Sequence[str]) -> None:
    _write(stored, *_change(type(stored), tuple(names)))


@cache
def _insertion(model: type[Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(f"%({field.name})s" for field in fields)
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", fields


@lru_cache(maxsize=256)
def _change(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    *changes, condition = (f'"{field.column}" = %({field.name})s' for field in (*fields, meta.pk))
    return f"UPDATE {meta.db_table} SET {', '.join(changes)} WHERE {condition}", [*fields, meta.pk]


def _write(source: Model, sql: str, fields: Fields) -> None:
    connection, adding = connections[DEFAULT_DB_ALIAS], source._state.adding
    values = {each.name: each.get_db_prep_save(each.pre_save(source, adding), connection) for each in fields}
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
