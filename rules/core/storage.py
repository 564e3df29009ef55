"""The steps that every game shares in storing states, and in checking the events that it loads."""

from collections.abc import Container, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.contract import Event, Json
from rules.core.data import dump
from rules.core.faults import fault


def dump_without_scenario(state: Any) -> Json:
    """Return a state as JSON data without its `scenario` field, which a game stores only once."""
    data: Json = dump(replace(state, scenario=None))
    del data["scenario"]
    return data


def check_names(events: Sequence[Event], known: Container[object], a_piece: str, *fields: str) -> None:
    """Raise `InvalidData` if an event's `fields` name an unknown piece. `a_piece` words it, as in "a jet"."""
    for index, event in enumerate(events):
        for name in _names(event, fields):
            if name not in known:
                raise fault(f"The event names {a_piece} that is not in the scenario", index)


def _names(struct: Struct, fields: tuple[str, ...]) -> list[object]:
    """List the names in these fields. A field may hold a tuple of names, or of structs that have names."""
    names: list[object] = []
    for field in fields:
        if isinstance(value := getattr(struct, field, None), tuple):
            for each in value:
                names += _names(each, fields) if isinstance(each, Struct) else [each]
        elif value is not None:
            names.append(value)
    return names
