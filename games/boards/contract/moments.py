"""A row of a game as a presenter receives it, and the lines of the log that the presenter makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from django.utils.functional import cached_property
from typing_extensions import TypeVar

from rules.core.contract import Event, Ruleset
from rules.core.records import Row

SIDE_COLOURS = ("Blue", "Red")

# These defaults let code that serves every game write a plain `Moment`.
ScenarioT = TypeVar("ScenarioT", default=Any)
StateT = TypeVar("StateT", default=Any)
EventT = TypeVar("EventT", bound=Event)


@dataclass
class Moment(Generic[ScenarioT, StateT]):
    """A row of a game, with its ruleset and scenario. Its state and events are decoded on first use."""

    ruleset: Ruleset[ScenarioT, StateT, Any]
    scenario: ScenarioT
    row: Row

    @property
    def seq(self) -> int:
        return self.row.seq

    @property
    def restores(self) -> int | None:
        return self.row.restores

    @cached_property
    def state(self) -> StateT:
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


def events_in(moments: Sequence[Moment], kind: type[EventT]) -> list[EventT]:
    """Return the events of one kind from the moments that still stand, in order."""
    return [event for moment in without_undone(moments) for event in moment.events if isinstance(event, kind)]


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
    """The tone is "quiet" for routine, "loud" for combat, and "heading" for a new turn.

    A "notice" is news that a player must not miss, such as a lost turn and its reason. Like a "loud" line, it
    is repeated beside the map until their next move.
    """
    joins: bool = False
    """The line continues the last one, if that has the same `who`, so that an aircraft's turn is one line.

    Its text follows after a comma, and its details are added. A "quiet" line that joins is folded into those.
    """
