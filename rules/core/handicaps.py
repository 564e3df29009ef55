"""Handicaps, which some rulebooks use to balance a fight."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from rules.core.abilities import abilities_of


@runtime_checkable
class Handicapped(Protocol):
    """The methods of `Abilities` for handicaps, as a type for a ruleset that has no base class."""

    def handicaps(self, scenario: Any) -> Sequence[float]: ...

    def with_handicap(self, scenario: Any, points: float) -> Any: ...


def handicaps_for(ruleset: object, scenario: Any) -> Sequence[float]:
    return abilities_of(ruleset).handicaps(scenario)
