"""What the site, the pilots and the records ask of a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from rules.core.dice import Dice

ScenarioT = TypeVar("ScenarioT")
StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
SeenT = TypeVar("SeenT", contravariant=True)

Json = dict[str, Any]
Scores = tuple[float, float]
Orders = Mapping[str, str]
"""A seat's standing orders, by name. They are no part of the state, and can change at any time."""
SEATS = ("Blue", "Red")
"""The keys of the two seats, in a game that gives each side one."""


class IllegalAction(Exception):
    """The action can be read but not played here. `rule` is the slug of the rule that bars it."""

    def __init__(self, why: str, rule: str) -> None:
        super().__init__(why, rule)
        self.why = why
        self.rule = rule

    def __str__(self) -> str:
        return self.why


class UnreadableAction(ValueError):
    """The text is not in the ruleset's notation."""


class InvalidData(ValueError):
    """A scenario, state or record cannot be used. The message names the place and the cause."""


class Event(Struct, frozen=True, tag=True, tag_field="event"):
    """Something that happened, as data. Logs, animations and debriefs are drawn from events."""


class Seat(Struct, frozen=True):
    """A place at the table that one player can hold. `key` is unique in its game and `side` is 0 or 1."""

    key: str
    side: int
    label: str
    rulebook_pilot: str = ""
    """The name of a pilot in `own_pilots`, if the rulebook gives it this seat whenever it is in the game."""
    warning: str = ""
    """The warning for a person who takes this seat in a game where `rulebook_pilot` holds another seat."""
    decides: bool = True
    """False if the seat never has a decision, so that a person who held it would have nothing to do."""


class Decision(Struct, frozen=True):
    seat: str
    side: int
    kind: str


class Result(Struct, frozen=True):
    """How a game ended. `winner` is a side, or None for a draw."""

    winner: int | None
    scores: Scores

    @classmethod
    def from_scores(cls, scores: Scores) -> "Result":
        return cls(None if scores[0] == scores[1] else int(scores[1] > scores[0]), scores)


@dataclass(frozen=True, slots=True)
class Step(Generic[StateT]):
    state: StateT
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Choice(Generic[ActionT]):
    """A computer pilot's action, with its reasons in a player's words."""

    action: ActionT
    reasons: tuple[str, ...] = ()
    then: tuple[ActionT, ...] = ()
    """The rest of a move that takes several actions."""


class Ruleset(Protocol[ScenarioT, StateT, ActionT]):
    """A game. States are immutable, nothing is hidden, and one seat decides at a time.

    `rules.core.base.BaseRuleset` has defaults for most of these methods.
    """

    slug: str
    title: str

    def scenarios(self) -> Mapping[str, ScenarioT]:
        """Return the scenarios that ship with the game, by slug, in the order to list them."""

    def read_scenario(self, toml: str) -> ScenarioT:
        """Read a scenario file, or raise `InvalidData`."""

    def scenario_title(self, scenario: ScenarioT) -> str: ...

    def side_names(self, scenario: ScenarioT) -> tuple[str, str]: ...

    def seats(self, scenario: ScenarioT) -> Sequence[Seat]: ...

    def own_pilots(self) -> "Mapping[str, Pilot]":
        """Return the computer pilots that come with this game's rulebook, by name."""

    def seated(self, scenario: ScenarioT, pilots: Mapping[str, str]) -> ScenarioT:
        """Return the scenario adjusted for `pilots`, a pilot's name by seat, or raise `InvalidData`."""

    def setup(self, scenario: ScenarioT, dice: Dice) -> Step[StateT]:
        """Deploy both sides, and run on to the first decision."""

    def decision(self, state: StateT) -> Decision | None:
        """Say who must choose, and what. Return None exactly when the game has a result."""

    def options(self, state: StateT) -> Sequence[ActionT]:
        """List one action for each distinct outcome. The list is never empty before the result."""

    def apply(self, state: StateT, action: ActionT, dice: Dice) -> Step[StateT]:
        """Play an action and run on to the next decision, or raise `IllegalAction` before any roll."""

    def moves(self, state: StateT) -> Sequence[tuple[ActionT, ...]]:
        """List the moves for a computer pilot to weigh. Pointless moves may be left out, but never all moves.

        A move is one or more actions in a row by the deciding seat, of which only the last may roll.
        """

    def evaluate(self, state: StateT) -> float:
        """Quickly estimate side 0's final lead in points. In a finished game, the winner must be ahead."""

    def standing_action(self, state: StateT, orders: Orders) -> ActionT | None:
        """Return the option that the deciding seat's orders choose, if any. Unknown orders choose none."""

    def scores(self, state: StateT) -> Scores:
        """Return the points that each side would have if the game ended now."""

    def result(self, state: StateT) -> Result | None: ...

    def losses(self, events: Sequence[Event]) -> Iterator[str]:
        """Yield the weapon or cause of each loss, given all the events of a game in order."""

    def format_action(self, action: ActionT) -> str: ...

    def parse_action(self, text: str) -> ActionT:
        """Read an action as `format_action` writes it, or raise `UnreadableAction`."""

    def dump_scenario(self, scenario: ScenarioT) -> Json:
        """Return the scenario as JSON data that depends on no other file."""

    def load_scenario(self, data: Json) -> ScenarioT: ...

    def dump_state(self, state: StateT) -> Json:
        """Return the state as JSON data, without its scenario."""

    def load_state(self, data: Json, scenario: ScenarioT) -> StateT:
        """Read a state as `dump_state` gives it. Like every `load_` method, this raises `InvalidData`."""

    def load_events(self, data: Sequence[Json], scenario: ScenarioT) -> tuple[Event, ...]:
        """Read this game's events as `rules.core.data.dump` gives them."""


# A ruleset that has no base class offers its `Tactics` by following any of these four protocols.


class Forecasts(Protocol[StateT, ActionT]):
    def outcomes(self, state: StateT, action: ActionT) -> Sequence[tuple[float, StateT]]: ...

    def foreseen(self, state: StateT, random: Random) -> tuple[ActionT, ...] | None: ...


class Reckonings(Protocol[StateT, ActionT]):
    def reckon(self, state: StateT, action: ActionT) -> Sequence[tuple[float, StateT, ActionT]]: ...


class Foresight(Protocol):
    rounds: int


class Insight(Protocol[SeenT]):
    def insight(self, state: SeenT) -> float: ...


AnyRuleset = Ruleset[Any, Any, Any]

Pilot = Callable[[AnyRuleset, Any, Random], Choice[Any]]
"""A pilot chooses for the deciding seat. It draws only on the generator given, never on the game's dice."""
