"""Reading and writing scenarios as TOML files, and checking that a scenario can be played."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import tomli_w

from games.text_files import ENCODINGS, NotText, decode
from games.workshop.designs import flown_in
from rules.core.contract import AnyRuleset, InvalidData, Json
from rules.core.dice import SeededDice
from rules.core.faults import Path, fault, in_words

MOST_BYTES = 100_000


def slots(ruleset: str, data: Any, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    """Yield the path and the contents of each dictionary in a scenario's data that holds a rated aircraft."""
    if kind := flown_in(ruleset):
        if isinstance(data, dict) and isinstance(data.get(kind.place), dict):
            yield path, data
        elif isinstance(data, dict | list):
            for step, part in data.items() if isinstance(data, dict) else enumerate(data):
                yield from slots(ruleset, part, (*path, step))


def checked(ruleset: AnyRuleset, data: Json) -> Json:
    """Return a scenario's data in the form to store, or raise `InvalidData` if it cannot be played."""
    if re.search(r"\\x00|\\ud[89a-f]", ascii(data).replace("\\\\", "")):
        raise InvalidData("Text cannot hold a NUL character")
    data = ruleset.dump_scenario(ruleset.seated(ruleset.load_scenario(data), {}))
    if kind := flown_in(ruleset.slug):
        for path, slot in slots(ruleset.slug, data):
            aircraft, place = slot[kind.place], (*path, kind.place)
            if aircraft["slug"] not in kind.stock():
                why = f"This names the aircraft's picture. Give one of: {', '.join(kind.stock())}"
                raise fault(why, *place, "slug")
            slot[kind.place] = kind.checked(aircraft, place)
    ruleset.setup(ruleset.load_scenario(data), SeededDice(0))
    return data


def read_text(ruleset: AnyRuleset, toml: str) -> Json:
    """Return the data of a scenario that is written in TOML, or raise `InvalidData`."""
    _check_size(toml)
    if not toml.strip():
        raise InvalidData("The file is empty")
    return checked(ruleset, ruleset.dump_scenario(ruleset.read_scenario(toml)))


def read_file(
    ruleset: AnyRuleset, file: bytes, encoding: str = "", warn: Callable[[str], object] | None = None
) -> Json:
    """Return the data of a scenario's file, or raise `InvalidData` in a player's words.

    If no encoding is given, `warn` receives a message when the file's letters may have been misread.
    """
    try:
        _check_size(file)
        decoded = decode(file, encoding)
        data = read_text(ruleset, decoded.text)
    except (InvalidData, NotText) as error:
        raise InvalidData(in_words(error)) from error
    if warn and not encoding and decoded.is_doubtful:
        warn(
            f"The file was read as {ENCODINGS[decoded.encoding]}. If any letters look wrong, "
            "correct them here, or import the file again and choose its encoding."
        )
    return data


def _check_size(file: bytes | str) -> None:
    if len(file) > MOST_BYTES:
        raise InvalidData(f"The file is too large. The limit is {MOST_BYTES // 1000} KB")


def write_file(ruleset: AnyRuleset, data: Json) -> str:
    """Return a scenario as TOML. An unaltered built-in aircraft is written as its slug alone."""
    # PostgreSQL does not keep the order of JSON's keys, so the ruleset puts them in order again.
    data = ruleset.dump_scenario(ruleset.load_scenario(data))
    if kind := flown_in(ruleset.slug):
        for _, slot in list(slots(ruleset.slug, data)):
            if slot[kind.place] == kind.original(slug := slot[kind.place]["slug"]):
                slot[kind.place] = slug
    return tomli_w.dumps(_without_nulls(data))


def _without_nulls(data: Any) -> Any:
    """Leave out every None, since TOML cannot hold one. A field that is left out reads back as None."""
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return [_without_nulls(each) for each in data] if isinstance(data, list) else data
