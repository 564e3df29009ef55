"""The base class of a ruleset."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from importlib.resources.abc import Traversable
from operator import or_
from types import ModuleType
from typing import Any, cast

from rules.core.abilities import Abilities
from rules.core.contract import (
    SEATS,
    ActionT,
    Event,
    Json,
    Orders,
    Pilot,
    Result,
    Ruleset,
    ScenarioT,
    Seat,
    StateT,
)
from rules.core.data import dump, load, load_written, read_scenarios, read_toml
from rules.core.storage import dump_without_scenario


def events_in(module: ModuleType) -> Any:
    """Return the union of the `Event` classes that a module defines, for a ruleset's `event_type`."""
    return reduce(or_, [kind for kind in Event.__subclasses__() if kind.__module__ == module.__name__])


class BaseRuleset(Abilities[ScenarioT, StateT, ActionT], Ruleset[ScenarioT, StateT, ActionT]):
    """A `Ruleset` with a default for every method that most games would write alike.

    A game sets `slug`, `title` and the four attributes below. It writes `setup`, `decision`, `options`,
    `apply`, `scores`, `format_action` and `parse_action`. `Ruleset` says what each method must do.
    """

    scenario_type: type[ScenarioT]
    """A frozen msgspec Struct with a `title` field."""
    state_type: type[StateT]
    """A frozen msgspec Struct with a `scenario` field."""
    event_type: Any
    """The union of the game's `Event` classes."""
    scenario_folder: Traversable
    """The folder of the game's TOML scenarios. A game without one overrides `scenarios`."""

    def scenarios(self) -> Mapping[str, ScenarioT]:
        return self._shipped

    @cached_property
    def _shipped(self) -> Mapping[str, ScenarioT]:
        return read_scenarios(self.scenario_folder, self.read_scenario, self.scenario_rank)

    def scenario_rank(self, scenario: ScenarioT) -> Any:
        """Return the key that the folder's scenarios are sorted by. Ties go by the names of the files."""
        return 0

    def read_scenario(self, toml: str) -> ScenarioT:
        return load_written(read_toml(toml), self.scenario_type)

    def scenario_title(self, scenario: ScenarioT) -> str:
        return str(cast(Any, scenario).title)

    def side_names(self, scenario: ScenarioT) -> tuple[str, str]:
        return SEATS

    def seats(self, scenario: ScenarioT) -> Sequence[Seat]:
        return [Seat(key, side, self.seat_label(scenario, side)) for side, key in enumerate(SEATS)]

    def seat_label(self, scenario: ScenarioT, side: int) -> str:
        """Return the label of a side's seat, which says what it flies. Only the default `seats` uses this."""
        return self.side_names(scenario)[side]

    def own_pilots(self) -> Mapping[str, Pilot]:
        return {}

    def seated(self, scenario: ScenarioT, pilots: Mapping[str, str]) -> ScenarioT:
        return scenario

    def moves(self, state: StateT) -> Sequence[tuple[ActionT, ...]]:
        return [(action,) for action in self.options(state)]

    def evaluate(self, state: StateT) -> float:
        blue, red = self.scores(state)
        return blue - red

    def standing_action(self, state: StateT, orders: Orders) -> ActionT | None:
        return None

    def result(self, state: StateT) -> Result | None:
        """Give the win to the side with more points, once nobody has a decision."""
        return None if self.decision(state) else Result.from_scores(self.scores(state))

    def losses(self, events: Sequence[Event]) -> Iterator[str]:
        return iter(())

    def dump_scenario(self, scenario: ScenarioT) -> Json:
        return cast(Json, dump(scenario))

    def load_scenario(self, data: Json) -> ScenarioT:
        return load(data, self.scenario_type)

    def dump_state(self, state: StateT) -> Json:
        return dump_without_scenario(state)

    def load_state(self, data: Json, scenario: ScenarioT) -> StateT:
        state = load(load(data, Json) | {"scenario": scenario}, self.state_type)
        self.check_state(state)
        return state

    def check_state(self, state: StateT) -> None:
        """Raise `InvalidData` for a state that has the right types but cannot be played on from."""

    def load_events(self, data: Sequence[Json], scenario: ScenarioT) -> tuple[Event, ...]:
        events: tuple[Event, ...] = load(data, cast(Any, tuple)[self.event_type, ...])
        self.check_events(events, scenario)
        return events

    def check_events(self, events: Sequence[Event], scenario: ScenarioT) -> None:
        """Raise `InvalidData` for an event that has the right types but does not fit the scenario."""
