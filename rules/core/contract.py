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
    """Something that happened, as data. Logs, animations and debriefs are drawn from these."""


class Seat(Struct, frozen=True):
    """What one player can hold. `key` is unique in its game and `side` is 0 or 1."""

    key: str
    side: int
    label: str
    rulebook_pilot: str = ""
    """One of `own_pilots`, if the rulebook gives this seat to that pilot in any game that it flies in."""
    warning: str = ""
    """What to tell a person who takes the seat anyway, in a game where `rulebook_pilot` holds another."""
    decides: bool = True
    """False if the seat never has a decision, so that a person who held it would have nothing to do."""


class Decision(Struct, frozen=True):
    seat: str
    side: int
    kind: str


class Result(Struct, frozen=True):
    """`winner` is a side, or None for a draw."""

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
    """A game. States are immutable, nothing is hidden, and one seat decides at a time."""

    slug: str
    title: str

    def scenarios(self) -> Mapping[str, ScenarioT]:
        """The scenarios that ship with the game, by slug, in the order to list them."""

    def read_scenario(self, toml: str) -> ScenarioT:
        """Read a scenario file, or raise `InvalidData`."""

    def scenario_title(self, scenario: ScenarioT) -> str: ...

    def side_names(self, scenario: ScenarioT) -> tuple[str, str]: ...

    def seats(self, scenario: ScenarioT) -> Sequence[Seat]: ...

    def own_pilots(self) -> "Mapping[str, Pilot]":
        """Computer pilots that come with this game's rulebook."""

    def seated(self, scenario: ScenarioT, pilots: Mapping[str, str]) -> ScenarioT:
        """The scenario as played when these seats go to these computer pilots, or `InvalidData`."""

    def setup(self, scenario: ScenarioT, dice: Dice) -> Step[StateT]:
        """Deploy, and run on to the first decision."""

    def decision(self, state: StateT) -> Decision | None:
        """Who must choose, and what. None exactly when there is a result."""

    def options(self, state: StateT) -> Sequence[ActionT]:
        """One action for each distinct outcome. Never empty before the result."""

    def apply(self, state: StateT, action: ActionT, dice: Dice) -> Step[StateT]:
        """Play an action and run on to the next decision, or raise `IllegalAction` before any roll."""

    def moves(self, state: StateT) -> Sequence[tuple[ActionT, ...]]:
        """What a computer pilot weighs: never empty, and without the plainly pointless where there are many.

        A move is one or more actions in a row by the deciding seat, of which only the last may roll.
        """

    def evaluate(self, state: StateT) -> float:
        """A quick estimate of side 0's final points less side 1's. A finished game keeps its winner ahead."""

    def standing_action(self, state: StateT, orders: Orders) -> ActionT | None:
        """The option that the deciding seat's orders choose, if any. Unknown orders choose none."""

    def scores(self, state: StateT) -> Scores:
        """Each side's points if the game ended now."""

    def result(self, state: StateT) -> Result | None: ...

    def losses(self, events: Sequence[Event]) -> Iterator[str]:
        """From all the events of a game, in order: the weapon or cause of each loss."""

    def format_action(self, action: ActionT) -> str: ...

    def parse_action(self, text: str) -> ActionT:
        """The inverse of `format_action`. Raises `UnreadableAction`."""

    def dump_scenario(self, scenario: ScenarioT) -> Json:
        """The scenario as JSON data that depends on no other file."""

    def load_scenario(self, data: Json) -> ScenarioT: ...

    def dump_state(self, state: StateT) -> Json:
        """The state as JSON data, without its scenario."""

    def load_state(self, data: Json, scenario: ScenarioT) -> StateT:
        """The inverse of `dump_state`. Like every `load_`, it raises `InvalidData`."""

    def load_events(self, data: Sequence[Json], scenario: ScenarioT) -> tuple[Event, ...]:
        """The inverse of `rules.core.data.dump` for this game's events."""


# A ruleset that has no base class offers its `Tactics` by following any of these four protocols.


class Forecasts(Protocol[StateT, ActionT]):
    def outcomes(self, state: StateT, action: ActionT) -> Sequence[tuple[float, StateT]]: ...

    def foreseen(self, state: StateT, random: Random) -> tuple[ActionT, ...] | None: ...


class Reckonings(Protocol[StateT, ActionT]):
    """What a ruleset may add where a rare result of many dice would swing a search that only samples them."""

    def reckon(self, state: StateT, action: ActionT) -> Sequence[tuple[float, StateT, ActionT]]:
        """Each result's chance, the position with it dealt, and the action that plays on from there.

        Nothing, for an action that can be sampled.
        """


class Foresight(Protocol):
    """What a ruleset may add if the sides take turns so quickly that one reply shows little."""

    rounds: int
    """How often both sides move in a search's line, in place of once. Its effort grows to match."""


class Insight(Protocol[SeenT]):
    """What a ruleset may add to make the searching pilots stronger."""

    def insight(self, state: SeenT) -> float:
        """Added to `evaluate`: advantages that take too many moves to tell for a search to see them."""


AnyRuleset = Ruleset[Any, Any, Any]

Pilot = Callable[[AnyRuleset, Any, Random], Choice[Any]]
"""Chooses for the deciding seat. It draws only on the generator it is given, never on the game's dice."""
