"""What a type allows, read from its annotations, for reading the files that people write by hand."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import inspect

from rules.core.faults import Path

Shape = inspect.Type


@cache
def shape_of(kind: type) -> Shape:
    return inspect.type_info(kind)


def _alternatives(shape: Shape | None) -> list[Shape]:
    shapes = shape.types if isinstance(shape, inspect.UnionType) else [shape]
    return [each for each in shapes if each and not isinstance(each, inspect.NoneType)]


def _inside(shape: Shape | None, step: str | int) -> Shape | None:
    """Return the shape of a table's value or a list's item, or None if that is not certain."""
    match _alternatives(shape), step:
        case [inspect.StructType(fields=fields)], _:
            return next((each.type for n, each in enumerate(fields) if step in (n, each.encode_name)), None)
        case [inspect.DictType(value_type=inner)], str():
            return inner
        case [inspect.CollectionType(item_type=inner)], int():
            return inner
        case [inspect.TupleType(item_types=items)], int(index) if index < len(items):
            return items[index]
    return None


def shape_at(kind: type, path: Path) -> Shape | None:
    shape: Shape | None = shape_of(kind)
    for step in path:
        shape = _inside(shape, step)
    return shape


def _choices(shape: Shape) -> list[Any]:
    if isinstance(shape, inspect.EnumType):
        return [each.value for each in shape.cls]
    return list(shape.values) if isinstance(shape, inspect.LiteralType) else []


def keys_of(shape: Shape | None) -> list[str]:
    """List the keys that a table of this shape may have, if they are fixed."""
    match _alternatives(shape):
        case [inspect.StructType(fields=fields)]:
            return [each.encode_name for each in fields]
        case [inspect.DictType(key_type=key)]:
            return _choices(key)
    return []


def _span(least: float | None, most: float | None) -> str:
    if most is None:
        return f"at least {least} " if least else ""
    return f"{most} " if least == most else f"{least} to {most} " if least else f"at most {most} "


def _described(shape: Shape) -> str:
    match shape:
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(shape, inspect.IntType) else "a number"
            number += f" from {shape.ge} to {shape.le}" * (shape.ge is not None and shape.le is not None)
            return number + f" in steps of {shape.multiple_of}" * bool(shape.multiple_of)
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            length = _span(shape.min_length, shape.max_length)
            return f"text of {length}characters, in quotes" if length else "text in quotes"
        case inspect.CollectionType():
            return f"an array of {_span(shape.min_length, shape.max_length)}items"
        case inspect.TupleType():
            return f"an array of {len(shape.item_types)} items"
        case inspect.StructType(array_like=True):
            return f"an array of {' and '.join(keys_of(shape))}"
        case inspect.StructType() | inspect.DictType():
            return "a table (an object, in JSON)"
    return f"one of: {', '.join(map(str, choices))}" if (choices := _choices(shape)) else ""


def allowed(shape: Shape | None) -> str:
    """Say what a value of this shape may be, such as "true or false". It is empty if that is not known."""
    return ", or ".join(dict.fromkeys(filter(None, map(_described, _alternatives(shape)))))


def _folded(word: str) -> str:
    return " ".join(word.casefold().replace("_", " ").replace("-", " ").split()) or word


def spelled_as(word: str, words: Iterable[object]) -> str:
    """Return the item of `words` that matches `word` apart from case, spaces and hyphens, or else `word`."""
    folded = _folded(word)
    return next((each for each in words if isinstance(each, str) and _folded(each) == folded), word)


def respelled(data: Any, shape: Shape | None) -> Any:
    """Copy the data, with each choice spelled as its type spells it."""
    if shape is None:
        return data
    if isinstance(data, str):
        return spelled_as(data, [word for each in _alternatives(shape) for word in _choices(each)])
    if isinstance(data, list):
        return [respelled(item, _inside(shape, index)) for index, item in enumerate(data)]
    if isinstance(data, dict):
        return {key: respelled(value, _inside(shape, key)) for key, value in data.items()}
    return data
