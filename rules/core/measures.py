"""The measures by which leagues compare the results of different games."""

from typing import Any, Protocol, runtime_checkable

from rules.core.abilities import USUAL_LEAD as USUAL_LEAD
from rules.core.abilities import abilities_of


@runtime_checkable
class Measured(Protocol):
    """The methods of `Abilities` that leagues use, as a type for a ruleset that has no base class."""

    def kills(self, state: Any) -> tuple[int, int]: ...

    def decisive_lead(self, scenario: Any) -> float: ...


def kills_in(ruleset: object, state: Any) -> tuple[int, int]:
    return abilities_of(ruleset).kills(state)


def decisive_lead(ruleset: object, scenario: Any) -> float:
    return abilities_of(ruleset).decisive_lead(scenario)
