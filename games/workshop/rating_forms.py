"""A form for any kind's ratings, built from the limits that its rules declare."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from msgspec import inspect

from games.players.names import one_line
from games.workshop.kinds import MISSILES, NOT_RATINGS, Kind, families
from games.workshop.rating_fields import Numbers, OneOf, Tick, Whole
from rules.core.contract import InvalidData, Json
from rules.core.data import dump, load
from rules.core.faults import in_words, located, sentence
from rules.core.shapes import shape_of

Path = tuple[str, ...]
LOOKS = ("name", "short_name", "family")
"""These fields have no effect on play."""
SEQUENCES = (inspect.TupleType, inspect.VarTupleType)


def _without_none(shape: inspect.Type) -> tuple[inspect.Type, bool]:
    if isinstance(shape, inspect.UnionType):
        return next(each for each in shape.types if not isinstance(each, inspect.NoneType)), True
    return shape, False


def _leaves(shape: inspect.Type, path: Path = (), optional: bool = False) -> Iterator[tuple[Path, Any, bool]]:
    shape, nullable = _without_none(shape)
    if isinstance(shape, inspect.StructType) and not (path and shape.cls is MISSILES.struct):
        for field in shape.fields:
            if path or field.name not in NOT_RATINGS:
                yield from _leaves(field.type, (*path, field.name), optional or nullable)
    elif isinstance(shape, inspect.DictType) and isinstance(shape.key_type, inspect.EnumType):
        for key in shape.key_type.cls:
            yield (*path, key.value), shape.value_type, True
    else:
        yield path, shape, optional or nullable


def _at(data: Any, path: Path) -> Any:
    for key in path:
        data = (data or {}).get(key)
    return data


def name_of(path: Path) -> str:
    return "-".join(path).replace("-missile", "", len(path) > 1)


def _label(path: Path) -> str:
    return name_of(path).replace("-", ": ").replace("_", " ").capitalize().replace("Irst", "IRST")


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        traits = [value["guidance"], *(trait for trait in ("proven", "reliable") if value[trait])]
        return f"{value['name']} ({', '.join(traits)})"
    if isinstance(value, list) and value:
        return (" / " if isinstance(value[0], list) else " ").join(map(_in_words, value))
    return "none" if value in (None, []) else str(value)


def ratings_of(kind: Kind, data: Json) -> dict[str, str]:
    """Return every rating of an aircraft as text, by the label that its form gives it."""
    paths = (path for path, _, _ in _leaves(shape_of(kind.struct)) if path[0] not in LOOKS)
    return {_label(path): _in_words(_at(data, path)) for path in paths}


def carried_by(aircraft: Json) -> dict[str, Json]:
    """Return the missiles that an aircraft carries, by name."""
    loads = (value for value in aircraft.values() if isinstance(value, dict) and "missile" in value)
    return {each["missile"]["name"]: each["missile"] for each in loads}


class RatingsForm(forms.Form):
    def __init__(self, kind: Kind, before: Json, missiles: Mapping[str, Json], data: Any = None) -> None:
        """`missiles` are those that it can carry, by name."""
        super().__init__(data)
        self.kind, self.before = kind, before
        self.missiles = carried_by(before) | dict(missiles)
        self.leaves = list(_leaves(shape_of(kind.struct)))
        for path, shape, optional in self.leaves:
            field, value = self._field(path, shape, optional), _at(before, path)
            field.label = _label(path)
            field.initial = value["name"] if isinstance(value, dict) else value
            self.fields[name_of(path)] = field

    def _field(self, path: Path, shape: Any, optional: bool) -> forms.Field:
        if path == ("family",):
            return OneOf({family: family for family in families()}, help_text="Its silhouette.")
        if isinstance(shape, inspect.StructType):
            return OneOf({"": "none", **{name: name for name in sorted(self.missiles)}}, required=False)
        if isinstance(shape, inspect.BoolType):
            return Tick(required=False)
        if isinstance(shape, inspect.IntType):
            return Whole(shape.ge, shape.le, required=not optional and path[-1] not in ("loss", "loss_from"))
        if isinstance(shape, inspect.EnumType | inspect.LiteralType):
            values = (
                shape.values if isinstance(shape, inspect.LiteralType) else [each.value for each in shape.cls]
            )
            return OneOf({str(value): str(value) for value in values})
        if isinstance(shape, SEQUENCES):
            item = getattr(shape, "item_type", None)
            return Numbers(isinstance(item, (*SEQUENCES, inspect.StructType)), required=False)
        return forms.CharField(max_length=shape.max_length, required=path != ("armament",))

    def clean(self) -> None:
        if self.errors:
            return
        data: Json = {key: self.before[key] for key in NOT_RATINGS if key in self.before}
        for path, shape, optional in self.leaves:
            value = self._value(self.cleaned_data[name_of(path)], shape)
            if value is None and isinstance(shape, inspect.VarTupleType) and not optional:
                value = []
            if value is not None:
                (data.setdefault(path[0], {}) if len(path) > 1 else data)[path[-1]] = value
        for key in ("heat_seekers", "radar_missiles"):
            if "missile" not in data.get(key, {}):
                data.pop(key, None)
            elif "count" not in data[key]:
                raise forms.ValidationError({f"{key}-count": "Give a whole number from 1 to 8."})
        try:
            self.ratings = self.kind.marked(dump(load(data, self.kind.struct)), self.before)
        except InvalidData as error:
            why, where = located(error)
            name = "-".join(step for step in where if isinstance(step, str))
            self.add_error(*((name, sentence(why)) if name in self.fields else (None, in_words(error))))

    def _value(self, value: Any, shape: Any) -> Any:
        if isinstance(shape, inspect.StructType):
            return self.missiles.get(value)
        if isinstance(shape, inspect.LiteralType):
            return next(each for each in shape.values if str(each) == value)
        return one_line(value) or None if isinstance(value, str) else value
