"""Running the few queries that every move makes, which the ORM takes far longer to write than to run.

Only an app's `sql.py` passes SQL to `select` or `fetch`. Values pass through their fields as they do in the
ORM, but no signal is sent and no `save` is called.
"""

from collections.abc import Callable, Sequence
from datetime import UTC
from functools import cache, partial
from operator import methodcaller
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateTimeField, Field, JSONField, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Converter = Callable[[Any], Any]

QUICK_CONVERTERS: dict[type, Converter] = {
    BooleanField: bool,
    DateTimeField: methodcaller("replace", tzinfo=UTC),
    JSONField: msgspec.json.decode,
}
"""What replaces Django's converters for these fields, on a database for which it has any."""


def select(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    return rows


def fetch(model: type[M], condition: str, *parameters: Any) -> M | None:
    """Return the first object that meets a WHERE clause, or None."""
    rows = select(
        f"SELECT {columns(model, 't')} FROM {model._meta.db_table} t WHERE {condition}", *parameters
    )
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
    fields = [field for field in new._meta.concrete_fields if not field.primary_key]
    names, marks = ", ".join([f'"{field.column}"' for field in fields]), ", ".join(["%s"] * len(fields))
    _write(f"INSERT INTO {new._meta.db_table} ({names}) VALUES ({marks})", new, fields)


def update(stored: Model, names: Sequence[str]) -> None:
    meta = stored._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join([f'"{field.column}" = %s' for field in fields])
    _write(f'UPDATE {meta.db_table} SET {changes} WHERE "{meta.pk.column}" = %s', stored, [*fields, meta.pk])


def _write(sql: str, source: Model, fields: Sequence["Field[Any, Any]"]) -> None:
    connection, adding = connections[DEFAULT_DB_ALIAS], source._state.adding
    with connection.cursor() as cursor:
        cursor.execute(
            sql, [each.get_db_prep_save(each.pre_save(source, adding), connection) for each in fields]
        )
