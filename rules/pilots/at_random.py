"""The `random` pilot, which is a yardstick for the others and a fuzzer for the rules."""

from random import Random
from typing import Any

from rules.core.contract import AnyRuleset, Choice


def at_random(ruleset: AnyRuleset, state: object, random: Random) -> Choice[Any]:
    return Choice(random.choice(ruleset.options(state)))
