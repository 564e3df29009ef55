"""The base class of every game's presenter."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from games.boards.contract.choices import Choices, OrderMenu
from games.boards.contract.debrief import Debrief
from games.boards.contract.lessons import Lesson
from games.boards.contract.moments import LogLine, Moment
from games.boards.contract.reference import Reference
from games.boards.contract.setup import SetupForm
from rules.core.contract import Orders, ScenarioT, StateT

Context = Mapping[str, object]


class Presenter(ABC, Generic[ScenarioT, StateT]):
    """Turns one game's scenarios, states and events into data for the site to draw."""

    folder: str
    """The folder of the game's own templates, which docs/adding-a-game.md lists."""
    quick_scenario: str
    """The slug of the scenario that "Play the computer" starts."""
    reference: Reference
    overlay_names: Mapping[str, str] = {}
    setup_form: type[SetupForm]
    """The form that setup.html draws, and that setup_previews.html updates at each change."""
    lessons: Sequence[Lesson] = ()

    @abstractmethod
    def card(self, scenario: ScenarioT) -> Context:
        """Describe a scenario, for its tile and its briefing."""

    @abstractmethod
    def progress(self, state: StateT) -> str:
        """Say how far the game has gone, such as "Turn 3 of 40"."""

    @abstractmethod
    def ground(self, state: StateT) -> Context:
        """Describe whatever never changes during a game, from its first state."""

    @abstractmethod
    def frame(self, moments: Sequence[Moment]) -> Context:
        """Describe the position at the last of these moments."""

    @abstractmethod
    def thumbnail(self, state: StateT) -> Context:
        """Describe a position as a small picture, for lists of games."""

    @abstractmethod
    def log(self, moment: Moment) -> Sequence[LogLine]:
        """Tell a moment's events in words, with every die that was rolled."""

    @abstractmethod
    def debrief(self, moments: Sequence[Moment]) -> Debrief:
        """Explain a game, finished or not, from all of its rows. Undone rows are among them."""

    @abstractmethod
    def choices(self, state: StateT) -> Choices:
        """Lay out the decision that the game is waiting for."""

    @abstractmethod
    def decider(self, state: StateT) -> Context:
        """Say who is deciding, and what they can see."""

    def memory(self, scenario: ScenarioT) -> int:
        """Return how many earlier rows `frame` needs, for its trails."""
        return 0

    def animation(self, moment: Moment) -> Sequence[Context]:
        """Return the steps that lead from the previous frame to this moment's."""
        return ()

    def order_menus(self, state: StateT, seat: str, orders: Orders) -> Sequence[OrderMenu]:
        """Return the standing orders that a seat can give now. Each menu holds any order in force."""
        return ()

    def overlays(self, state: StateT, piece: str) -> Context:
        """Return `areas`, which pairs overlays' names with SVG paths. An unknown `piece` means the mover."""
        return {"areas": []}


AnyPresenter = Presenter[Any, Any]
