"""Converting between typed values and the plain data of JSON and TOML."""

import re
import tomllib
from collections.abc import Callable, Mapping
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import msgspec

from rules.core.contract import InvalidData, Json
from rules.core.faults import AT_A_KEY, fault, located
from rules.core.shapes import allowed, keys_of, respelled, shape_at, shape_of, spelled_as

T = TypeVar("T")

_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){40}""")


def dump(value: object) -> Any:
    """Convert a value to dicts, lists and scalars only, so that the result is unchanged by a trip to JSON."""
    return msgspec.json.decode(msgspec.json.encode(value, order="deterministic"))


def load(data: object, kind: type[T]) -> T:
    """Convert plain data to a type, or raise `InvalidData` with the place and with what is allowed there."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise _explained(error, kind) from error


def load_written(data: object, kind: type[T]) -> T:
    """Load data that a person wrote, who may have spelled the choice "very-low" as "Very low"."""
    written: type = kind
    return load(respelled(data, shape_of(written)), kind)


def look_up(known: Mapping[str, T], slug: str, kind: str) -> T:
    """Find what a person named by its slug, in any case, or raise `InvalidData` with all the slugs."""
    if (spelled := spelled_as(slug, known)) not in known:
        raise InvalidData(f"There is no {kind} called {slug[:40]!r}. Choose from: {', '.join(known)}")
    return known[spelled]


def _explained(error: msgspec.ValidationError, kind: type) -> InvalidData:
    why, path = located(error)
    if error.__cause__:
        # A struct's own check raised this, in our words.
        return fault(why, *path)
    shape = shape_at(kind, path)
    if why.startswith("Object missing"):
        why = why.replace("Object", "There is a", 1)
    elif why.startswith("Object contains") or AT_A_KEY.search(str(error)):
        why = why.replace("Object contains", "There is an", 1).replace("Invalid enum value", "There is no", 1)
        why += f". The fields here are: {', '.join(keys)}" if (keys := keys_of(shape)) else ""
    elif "matching regex" in why:
        why = "This text is blank, or has a character that is not allowed there"
    elif wanted := allowed(shape):
        typed = why.removeprefix("Invalid enum value ")
        why = f"{typed} is not a choice. " * (typed != why) + f"Give {wanted}"
    return fault(why, *path)


def read_toml(text: str) -> Json:
    """Parse TOML or raise `InvalidData`. A byte-order mark, which Windows editors often add, is ignored."""
    # tomllib takes time and memory by the square of a dotted key's length.
    if _LONG_KEY.search(text):
        raise InvalidData("This TOML is nested too deeply")
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        raise InvalidData(f"This is not valid TOML: {error}") from error
    except RecursionError as error:
        raise InvalidData("This TOML is nested too deeply") from error


def toml_files(folder: Traversable) -> list[tuple[str, str]]:
    """Return the name, without ".toml", and the text of each TOML file in a folder, sorted by name."""
    found = [file for file in folder.iterdir() if file.name.endswith(".toml")]
    return sorted((file.name.removesuffix(".toml"), file.read_text("utf-8")) for file in found)


def read_scenarios(folder: Traversable, read: Callable[[str], T], rank: Callable[[T], Any]) -> dict[str, T]:
    """Read a folder's scenarios by slug, sorted by `rank` and then by the names of their files.

    A file's name is its slug. Two digits may come first to set the order, as in `01-first-contact.toml`.
    """
    found = [(re.sub(r"^[0-9]{2}-", "", name), read(text)) for name, text in toml_files(folder)]
    return dict(sorted(found, key=lambda item: rank(item[1])))


def read_catalogue(file: Traversable, kind: type[T]) -> dict[str, T]:
    """Read a TOML file that has a table for each slug. The slug becomes a field of the value."""
    tables = read_toml(file.read_text("utf-8"))
    return {slug: load({"slug": slug, **table}, kind) for slug, table in tables.items()}


def expanded(table: Json, key: str, expand: Callable[[Json], Json]) -> Json:
    """Copy a table, applying `expand` to each table listed under `key`. Bad shapes are left to `load`."""
    if not isinstance(items := table.get(key), list):
        return table
    return {**table, key: [expand(each) if isinstance(each, dict) else each for each in items]}
