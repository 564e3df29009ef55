"""A computer pilot's choice as plain data. The pool's workers import this, so it must not use Django."""

from random import Random

from rules.core.contract import Json
from rules.pilots import pilot_named
from rules.registry import ruleset_named


def think(slug: str, scenario: Json, state: Json, pilot: str, seed: str) -> tuple[list[str], tuple[str, ...]]:
    """Return the actions of the pilot's move in notation, and the pilot's reasons."""
    ruleset = ruleset_named(slug)
    position = ruleset.load_state(state, ruleset.load_scenario(scenario))
    choice = pilot_named(ruleset, pilot)(ruleset, position, Random(seed))
    return [ruleset.format_action(action) for action in (choice.action, *choice.then)], choice.reasons
