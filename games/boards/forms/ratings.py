"""The form that edits an aircraft's or a missile's ratings, built from the limits that the rules declare."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms
from msgspec import inspect

from games.boards.contract.workshop import Kind
from games.boards.forms.checked import CheckedForm
from games.boards.forms.fields import whole_numbers
from games.boards.forms.rating_fields import Numbers, OneOf, Tick, Whole
from games.players.names import one_line
from rules.core.contract import InvalidData, Json
from rules.core.data import dump, load
from rules.core.faults import Path
from rules.core.shapes import shape_of

LOOKS = ("name", "short_name", "family")
"""The fields of a design that have no effect on play."""
SEQUENCES = (inspect.TupleType, inspect.VarTupleType)


@dataclass(frozen=True)
class Rating:
    """One value in a design's data, which one field sets."""

    path: tuple[str, ...]
    shape: Any
    optional: bool

    @property
    def is_part(self) -> bool:
        return isinstance(self.shape, inspect.StructType)

    @property
    def name(self) -> str:
        """The form field's name. The field for a carried missile is named after the load that holds it."""
        return "-".join(self.path[:-1] if self.is_part and self.path[1:] else self.path)

    def label(self, kind: Kind) -> str:
        return kind.labels.get(self.name) or self.name.replace("-", ": ").replace("_", " ").capitalize()

    def of(self, data: Any) -> Any:
        for key in self.path:
            data = (data or {}).get(key)
        return data


@cache
def _ratings(kind: Kind) -> list[Rating]:
    def inside(shape: inspect.Type, path: tuple[str, ...], optional: bool) -> Iterator[Rating]:
        if isinstance(shape, inspect.UnionType):
            shape, optional = next(it for it in shape.types if not isinstance(it, inspect.NoneType)), True
        if isinstance(shape, inspect.StructType) and not (kind.carries and shape.cls is kind.carries.struct):
            for field in shape.fields:
                if path or field.name not in ("slug", kind.marks):
                    yield from inside(field.type, (*path, field.name), optional)
        elif isinstance(shape, inspect.DictType) and isinstance(shape.key_type, inspect.EnumType):
            for key in shape.key_type.cls:
                yield Rating((*path, key.value), shape.value_type, True)
        else:
            yield Rating(path, shape, optional)

    return list(inside(shape_of(kind.struct), (), False))


def ratings_of(kind: Kind, data: Json) -> dict[str, str]:
    """Return every rating of an aircraft as text, by the label that its form gives it."""

    def in_words(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, dict) and kind.carries:
            return kind.carries.describe(value)
        if isinstance(value, list) and value:
            return (" / " if isinstance(value[0], list) else " ").join(map(in_words, value))
        return "none" if value in (None, []) else str(value)

    return {each.label(kind): in_words(each.of(data)) for each in _ratings(kind) if each.path[0] not in LOOKS}


def carried_by(kind: Kind, data: Json) -> dict[str, Json]:
    """Return the parts that a design carries, such as its missiles, by name."""
    return {part["name"]: part for each in _ratings(kind) if each.is_part and (part := each.of(data))}


class RatingsForm(CheckedForm):
    """Edits a design. A valid form has the new data in `ratings`."""

    def __init__(self, kind: Kind, before: Json, parts: Mapping[str, Json], data: Any = None) -> None:
        """Build a field for each stored rating in `before`. `parts` holds the weapons on offer, by name."""
        super().__init__(data)
        self.kind, self.before, self.leaves = kind, before, _ratings(kind)
        self.parts = carried_by(kind, before) | dict(parts)
        for rating in self.leaves:
            field, value = kind.field_for(rating.name) or self._field(rating), rating.of(before)
            field.label = rating.label(kind)
            field.initial = value["name"] if isinstance(value, dict) else value
            self.fields[rating.name] = field

    def _field(self, rating: Rating) -> forms.Field:
        shape, required = rating.shape, rating.path[-1] not in self.kind.may_be_blank
        if rating.is_part:
            return OneOf({"": "none", **{name: name for name in sorted(self.parts)}}, required=False)
        if isinstance(shape, inspect.BoolType):
            return Tick(required=False)
        if isinstance(shape, inspect.IntType):
            return Whole(**whole_numbers(shape.ge, shape.le), required=required and not rating.optional)
        if isinstance(shape, inspect.EnumType | inspect.LiteralType):
            values = (
                shape.values if isinstance(shape, inspect.LiteralType) else [each.value for each in shape.cls]
            )
            return OneOf({str(value): str(value) for value in values})
        if isinstance(shape, SEQUENCES):
            item = getattr(shape, "item_type", None)
            return Numbers(isinstance(item, (*SEQUENCES, inspect.StructType)), required=False)
        return forms.CharField(max_length=shape.max_length, required=required)

    def field_at(self, path: Path) -> str:
        return "-".join(step for step in path if isinstance(step, str))

    def clean(self) -> None:
        if self.errors:
            return
        data: Json = {key: self.before[key] for key in ("slug", self.kind.marks) if key in self.before}
        for rating in self.leaves:
            path, value = rating.path, self._value(self.cleaned_data[rating.name], rating.shape)
            if value is None and isinstance(rating.shape, inspect.VarTupleType) and not rating.optional:
                value = []
            if value is not None:
                (data.setdefault(path[0], {}) if len(path) > 1 else data)[path[-1]] = value
        try:
            data = dump(load(self.kind.completed(data), self.kind.struct))
            self.ratings = self.kind.marked(data, self.before)
        except InvalidData as error:
            self.blame(error)

    def _value(self, value: Any, shape: Any) -> Any:
        if isinstance(shape, inspect.StructType):
            return self.parts.get(value)
        if isinstance(shape, inspect.LiteralType):
            return next(each for each in shape.values if str(each) == value)
        return one_line(value) or None if isinstance(value, str) else value
