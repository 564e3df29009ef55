"""A row of a game as a presenter receives it, and the lines of the log that the presenter makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.core.contract import AnyRuleset, Event
from rules.core.records import Row

SIDE_COLOURS = ("Blue", "Red")


@dataclass
class Moment:
    """A row of a game. Its state and events are read only if they are wanted."""

    ruleset: AnyRuleset
    scenario: Any
    row: Row

    @property
    def seq(self) -> int:
        return self.row.seq

    @property
    def restores(self) -> int | None:
        return self.row.restores

    @cached_property
    def state(self) -> Any:
        return self.ruleset.load_state(self.row.state, self.scenario)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return self.ruleset.load_events(self.row.events, self.scenario)


def without_undone(moments: Sequence[Moment]) -> list[Moment]:
    """Return the moments that still stand, leaving out those that an undo took back."""
    kept: list[Moment] = []
    for moment in moments:
        restores = moment.restores
        while restores is not None and kept and kept[-1].seq > restores:
            kept.pop()
        kept.append(moment)
    return kept


@dataclass(frozen=True)
class LogLine:
    text: str
    who: str = ""
    side: int | None = None
    dice: Sequence[int] = ()
    after_dice: str = ""
    details: Sequence[str] = ()
    rule: str = ""
    tone: str = ""
    """The tone is "quiet" for routine, "loud" for combat, and "heading" for a new turn."""
