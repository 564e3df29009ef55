"""Scenarios as the TOML that ships with the games, and the checks that one can be played."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import tomli_w

from games.workshop.kinds import JETS, families, flown_in
from rules.core.contract import AnyRuleset, InvalidData, Json
from rules.core.dice import SeededDice
from rules.core.faults import in_words
from rules.core.record_files import decode_text

MOST_BYTES = 100_000


def slots(ruleset: str, data: Any) -> Iterator[Json]:
    """Each table in a scenario's data that holds an aircraft with ratings, in order."""
    if kind := flown_in(ruleset):
        if isinstance(data, dict) and isinstance(data.get(kind.place), dict):
            yield data
        elif isinstance(data, dict | list):
            for part in data.values() if isinstance(data, dict) else data:
                yield from slots(ruleset, part)


def checked(ruleset: AnyRuleset, data: Json) -> Json:
    """The data as it is stored, or `InvalidData`."""
    if re.search(r"\\x00|\\ud[89a-f]", ascii(data).replace("\\\\", "")):
        raise InvalidData("Text cannot hold a NUL character")
    data = ruleset.dump_scenario(ruleset.seated(ruleset.load_scenario(data), {}))
    if kind := flown_in(ruleset.slug):
        for slot in slots(ruleset.slug, data):
            aircraft = slot[kind.place]
            if aircraft["slug"] not in kind.stock():
                slugs = ", ".join(kind.stock())
                raise InvalidData(
                    f"The `slug` of the {aircraft['name']} names its picture. Choose from: {slugs}"
                )
            if kind is JETS:
                if aircraft["family"] not in families():
                    raise InvalidData(
                        f"The `family` of the {aircraft['name']} is one of: {', '.join(families())}"
                    )
                slot[kind.place] = kind.marked(aircraft, aircraft)
    ruleset.setup(ruleset.load_scenario(data), SeededDice(0))
    return data


def read_file(ruleset: AnyRuleset, file: bytes) -> Json:
    """Return the data of a scenario's file, or raise `InvalidData` in a player's words."""
    try:
        return checked(ruleset, ruleset.dump_scenario(ruleset.read_scenario(decode_text(file, MOST_BYTES))))
    except InvalidData as error:
        raise InvalidData(in_words(error)) from error


def write_file(ruleset: AnyRuleset, data: Json) -> str:
    """An aircraft just as the game ships it goes by its slug."""
    data = deepcopy(data)
    if kind := flown_in(ruleset.slug):
        for slot in list(slots(ruleset.slug, data)):
            if slot[kind.place] == kind.original(slug := slot[kind.place]["slug"]):
                slot[kind.place] = slug
    return tomli_w.dumps(_without_nulls(data))


def _without_nulls(data: Any) -> Any:
    """TOML has none. Whatever can be None is None when it is left out."""
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return [_without_nulls(each) for each in data] if isinstance(data, list) else data
