"""The charts and scenarios that ship as TOML. `charts.py` and `scenario.py` list their fields."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from rules.core.contract import InvalidData, Json
from rules.core.data import dump, expanded, load_written, look_up, read_catalogue, read_scenarios, read_toml
from rules.spitfire.charts import Chart
from rules.spitfire.scenario import Mission, Scenario

DATA = files("rules.spitfire") / "data"


@cache
def aircraft() -> Mapping[str, Chart]:
    return read_catalogue(DATA / "charts.toml", Chart)


@cache
def scenarios() -> Mapping[str, Scenario]:
    return read_scenarios(DATA / "scenarios", read_scenario, _rank)


def _rank(scenario: Scenario) -> tuple[bool, int]:
    """List scenarios in the rulebook's order, with those that use its experimental rules last."""
    return scenario.corner_facing or scenario.inter_altitude, list(Mission).index(scenario.mission)


def read_scenario(toml: str) -> Scenario:
    return scenario_from(read_toml(toml))


def scenario_from(table: Json) -> Scenario:
    """Build a scenario from a file's data, in which forces name their aircraft by slug."""
    return load_written(expanded(table, "forces", _equipped), Scenario)


def _equipped(force: Json) -> Json:
    """Replace a force's aircraft slug with the chart. Ratings that the force overrides leave `stated`."""
    if not isinstance(slug := force.get("aircraft"), str):
        return force
    stock, changes = dump(look_up(aircraft(), slug, "aircraft")), force.get("chart", {})
    if not isinstance(changes, dict):
        raise InvalidData("`chart` must be a table of ratings")
    stock["stated"] = [rating for rating in stock["stated"] if rating not in changes]
    return {key: value for key, value in force.items() if key != "chart"} | {"aircraft": stock | changes}
