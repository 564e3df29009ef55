"""The cards, charts and scenarios that ship as TOML. docs/mig-alley-ace.md gives the format."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from rules.core.contract import Json
from rules.core.data import expanded, load_written, look_up, read_catalogue, read_scenarios, read_toml
from rules.mig_alley_ace.cards import Card
from rules.mig_alley_ace.scenario import Scenario

DATA = files("rules.mig_alley_ace") / "data"


@cache
def cards() -> Mapping[str, Card]:
    return read_catalogue(DATA / "cards.toml", Card)


@cache
def reconstructions() -> Json:
    return read_toml((DATA / "reconstructed.toml").read_text("utf-8"))


@cache
def scenarios() -> Mapping[str, Scenario]:
    return read_scenarios(DATA / "scenarios", read_scenario, lambda scenario: scenario.year or 0)


def read_scenario(toml: str) -> Scenario:
    return scenario_from(read_toml(toml))


def scenario_from(table: Json) -> Scenario:
    """Build a scenario from a file's data, which names cards by slug and may omit reconstructed tables."""
    table = {**reconstructions(), **table}
    if isinstance(table["victory"], dict):
        table["victory"] = {**reconstructions()["victory"], **table["victory"]}
    table = expanded(table, "sides", lambda side: expanded(side, "aircraft", _with_card))
    return load_written(table, Scenario)


def _with_card(entry: Json) -> Json:
    slug = entry.get("card")
    return {**entry, "card": look_up(cards(), slug, "card")} if isinstance(slug, str) else entry
