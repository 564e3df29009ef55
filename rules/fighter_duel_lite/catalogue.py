"""The scenarios that ship as TOML. `scenario.py` lists their fields."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from rules.core.data import load_written, read_toml
from rules.fighter_duel_lite.scenario import Scenario

FOLDER = files("rules.fighter_duel_lite") / "scenarios"


@cache
def scenarios() -> Mapping[str, Scenario]:
    """The smallest fights first, and those with fixed positions last."""
    found = {
        file.name.removesuffix(".toml"): read_scenario(file.read_text("utf-8"))
        for file in FOLDER.iterdir()
        if file.name.endswith(".toml")
    }

    def rank(slug: str) -> tuple[bool, int, str]:
        return bool(found[slug].flights[0].placements), len(found[slug].roster()), slug

    return {slug: found[slug] for slug in sorted(found, key=rank)}


def read_scenario(toml: str) -> Scenario:
    return load_written(read_toml(toml), Scenario)
