"""Corrections to a game's rules, which let `verify` tell an old record from a forged one.

A ruleset lists its corrections, oldest first, in an optional attribute `corrections`. Every row notes how
many there were when it was played, so the list may only ever grow at its end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.contract import AnyRuleset


@dataclass(frozen=True)
class Correction:
    """A change after which the same action and dice can give a different result."""

    summary: str
    """Completes the sentence "The rules have changed since this game was played: ..."."""
    concerns: Callable[[Any], bool]
    """Given the state before an action, says whether the correction could change what follows."""
    at_setup: bool = False
    """The correction changes the set-up and nothing later. `concerns` is then given the state in row 0."""


def corrections_of(ruleset: AnyRuleset) -> Sequence[Correction]:
    corrections: Sequence[Correction] = getattr(ruleset, "corrections", ())
    return corrections


def revision_of(ruleset: AnyRuleset) -> int:
    """Return the number that marks a row as played under the present rules."""
    return len(corrections_of(ruleset))
