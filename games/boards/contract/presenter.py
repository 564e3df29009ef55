"""The base class of every game's presenter."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, cast

from games.boards.contract.animation import AnimationStep
from games.boards.contract.choices import Choices, OrderMenu
from games.boards.contract.commentary import Commentator
from games.boards.contract.debrief import Debrief, ScoreSheet
from games.boards.contract.film import Happening, Move, Stage
from games.boards.contract.frames import Frame, Thumbnail
from games.boards.contract.lessons import Lesson
from games.boards.contract.moments import SIDE_COLOURS, LogLine, Moment
from games.boards.contract.reference import Reference
from games.boards.contract.table import Card, Decider, Ground, Mark, Overlay, Stakes
from games.boards.contract.workshop import Workshop
from games.boards.forms.setup import SetupForm
from rules.core.contract import Orders, ScenarioT, StateT, Step
from rules.core.dice import Roll
from rules.core.rolls import Rolled, each_die

SHARED = "boards/shared"


class Presenter(ABC, Generic[ScenarioT, StateT]):
    """Turns one game's scenarios, states and events into data for the site to draw."""

    quick_scenario: str
    """The slug of the scenario that "Play the computer" starts for anyone but a newcomer."""
    reference: Reference
    folder: str = SHARED
    """The folder of the game's own templates, if it has any."""
    sprite: str = ""
    """A static SVG file with a silhouette for each family, nose to the right, in place of the shared art."""
    overlay_switches: Sequence[Overlay] = ()
    key: Sequence[Mark] = ()
    """The game's own marks and words, which follow the shared ones in the table's key."""
    setup_form: type[SetupForm] | None = None
    """The form that setup.html draws, and that setup_previews.html updates at each change."""
    lessons: Sequence[Lesson] = ()
    first_fight: Lesson | None = None
    """A gentle game with a coach, which "Play the computer" starts for a newcomer."""
    workshop = Workshop()
    commentator: Commentator[StateT] = Commentator()
    """Gives the facts from which the coach explains a move."""

    @property
    def overlay_names(self) -> Mapping[str, str]:
        return {overlay.key: overlay.label for overlay in self.overlay_switches}

    @abstractmethod
    def card(self, scenario: ScenarioT) -> Card[ScenarioT]: ...

    @abstractmethod
    def progress(self, state: StateT) -> str:
        """Say how far the game has gone, such as "Turn 3 of 40"."""

    @abstractmethod
    def ground(self, state: StateT) -> Ground:
        """Describe the board, from the game's first state."""

    @abstractmethod
    def frame(self, moments: Sequence[Moment[ScenarioT, StateT]]) -> Frame:
        """Describe the position at the last of these moments."""

    @abstractmethod
    def thumbnail(self, state: StateT) -> Thumbnail: ...

    @abstractmethod
    def log(self, moment: Moment[ScenarioT, StateT]) -> Iterable[LogLine]:
        """Tell a moment's events in words, with every die that was rolled."""

    @abstractmethod
    def choices(self, state: StateT) -> Choices:
        """Lay out the decision that the game is waiting for."""

    @abstractmethod
    def decider(self, state: StateT) -> Decider: ...

    def unaided_choices(self, state: StateT) -> Choices:
        """Lay out the decision for a game without aids. The site then removes all odds, and notes of them.

        Override this if the odds also steer what is preselected or drawn, which would betray them.
        """
        return self.choices(state)

    def stakes(self, state: StateT) -> Stakes:
        """Say who is fighting and how they win. The names are asked for at every row, and the rest once."""
        return Stakes(SIDE_COLOURS, ("score more points than Red", "score more points than Blue"))

    def seat_name(self, scenario: ScenarioT, seat: str) -> str:
        """Return the plain name of the seat with this key, such as "MiG lead"."""
        return seat

    def memory(self, scenario: ScenarioT) -> int:
        """Return how many earlier rows `frame` needs, for its trails."""
        return 0

    def animation(self, moment: Moment[ScenarioT, StateT]) -> Sequence[AnimationStep]:
        """Return the steps that lead from the previous frame to this moment's."""
        return ()

    def rolls(self, before: StateT, step: Step[StateT], dice: Sequence[Roll]) -> Iterable[Rolled]:
        """Name a step's rolls and their outcomes in order, for the planning board. Every die must be counted.

        The default offers each face of each die as an outcome.
        """
        return each_die(before, step, dice)

    def stage(self, state: StateT) -> Stage:
        """Describe the sky for the 3D view, from the game's first state. The default suits `HexScale`."""
        projection = self.thumbnail(state).projection
        cell = 52 / projection.north
        return Stage(cell=cell, step=projection.step or cell)

    def happenings(self, moment: Moment[ScenarioT, StateT]) -> Iterable[Happening]:
        """Tell a moment's moves, shots and losses in order, for the 3D view, the scrubber and Tacview.

        The default has no shots. It counts each row as a turn, in which every piece flies to its place.
        """
        return [Move(moment.seq, piece.id, [piece.place]) for piece in self.frame([moment]).pieces]

    def debrief(self, moments: Sequence[Moment[ScenarioT, StateT]]) -> Debrief:
        """Explain a game, finished or not, from all of its rows. The default gives only the scores."""
        scores = moments[-1].ruleset.scores(moments[-1].state)
        return Debrief(
            (), [ScoreSheet([(total, "Points scored")] if total else [], total) for total in scores]
        )

    def order_menus(self, state: StateT, seat: str, orders: Orders) -> Sequence[OrderMenu]:
        """Return a menu for each standing order that a seat can give now, listing any value in force."""
        return ()

    def overlays(self, state: StateT, piece: str) -> Mapping[Overlay, str]:
        """Return the SVG path of each overlay of the piece with this ID, or of the mover if none has it."""
        return {}


AnyPresenter = Presenter[Any, Any]


class _Defaulted:
    def __init__(self, presenter: object) -> None:
        self.presenter = presenter

    def __getattr__(self, name: str) -> object:
        if hasattr(self.presenter, name):
            return getattr(self.presenter, name)
        default = getattr(Presenter, name)
        return partial(default, self) if callable(default) else default


def with_defaults(presenter: object) -> AnyPresenter:
    """Give a presenter that has no base class, as release 0.1.0 allowed, the defaults of `Presenter`."""
    return presenter if isinstance(presenter, Presenter) else cast(AnyPresenter, _Defaulted(presenter))
