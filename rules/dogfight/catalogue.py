"""The scenarios that ship with the game."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from rules.core.data import load_written, read_toml
from rules.dogfight.scenario import Scenario


def read_scenario(toml: str) -> Scenario:
    return load_written(read_toml(toml), Scenario)


@cache
def scenarios() -> Mapping[str, Scenario]:
    """A file's name is its place in the list and its slug, as in `01-first-contact.toml`."""
    found = [file for file in (files(__package__) / "scenarios").iterdir() if file.name.endswith(".toml")]
    return {
        file.name.removesuffix(".toml").partition("-")[2]: read_scenario(file.read_text("utf-8"))
        for file in sorted(found, key=lambda file: file.name)
    }
