"""What a ruleset adds to the contract once a correction has changed what a recorded action leads to."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from rules.core.contract import AnyRuleset


@runtime_checkable
class Corrected(Protocol):
    def earlier_editions(self) -> Sequence[AnyRuleset]:
        """Return the game as earlier releases played it, newest first. Only verification uses these."""


def editions(ruleset: AnyRuleset) -> Sequence[AnyRuleset]:
    """Return today's rules and then the earlier ones. A game that spans an upgrade has rows of both."""
    return (ruleset, *ruleset.earlier_editions()) if isinstance(ruleset, Corrected) else (ruleset,)
