"""What the table asks of a game's presenter."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Protocol

from django import forms
from django.urls import reverse

from games.boards.contract.debrief import Debrief
from games.boards.contract.lessons import Lesson
from games.boards.contract.reference import Reference
from rules.core.contract import AnyRuleset, Event, IllegalAction, Orders
from rules.core.records import Row

SIDE_COLOURS = ("Blue", "Red")

Context = Mapping[str, object]
Words = tuple[str, ...]


@cache
def rule_url(ruleset: str, rule: str) -> str:
    return f"{reverse('reference:rules', args=[ruleset])}#{rule}"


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
    """"quiet" for routine, "loud" for combat, "heading" for a new turn."""


@dataclass(frozen=True)
class Pick:
    """A radio button. An action is the words picked, one from each group, in order."""

    word: str
    label: str
    minor: bool = False
    """Tucked away until asked for."""


@dataclass(frozen=True)
class Group:
    title: str
    picks: Sequence[Pick]
    note: str = ""
    more: str = ""
    """Names the minor picks."""

    @property
    def minor_picks(self) -> list[Pick]:
        return [pick for pick in self.picks if pick.minor]


@dataclass(frozen=True)
class Exit:
    """An action outside the groups, as a button. With a question, it asks first."""

    action: str
    label: str
    question: str = ""
    prominent: bool = False


@dataclass
class Choices:
    """A decision with all its previews, so that choosing needs no request and no rule in JavaScript."""

    ruleset: str
    piece: str = ""
    """What the camera stays with, unless a preview names another. By default, the seat's namesake."""
    groups: list[Group] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    origin: str = "0 0"
    """The point of the map from which previews measure whatever they mark `data-from-origin`."""
    tree: dict[str, dict[str, dict[str, object]]] = field(default_factory=dict)
    """After the words picked so far, what each word of the next group would mean, if there is one."""
    _previews: dict[str, dict[Hashable, list[str]]] = field(default_factory=dict)

    def offer(
        self,
        before: Words,
        word: str,
        hint: str = "",
        preferred: bool = False,
        *,
        action: str = "",
        question: str = "",
    ) -> None:
        """`action` is sent in place of the words if this is their last. `question` is asked first."""
        offer = ("hint", hint), ("preferred", preferred), ("action", action), ("question", question)
        self.tree.setdefault("/".join(before), {})[word] = {name: it for name, it in offer if it}

    def bar(self, before: Words, word: str, why: IllegalAction) -> None:
        link = rule_url(self.ruleset, why.rule)
        self.tree.setdefault("/".join(before), {})[word] = {"why": why.why, "link": link}

    def show(self, words: Words, template: str, view: Hashable) -> None:
        """While the picks begin with these words, show this template. Equal views are sent once."""
        self._previews.setdefault(template, {}).setdefault(view, []).append("/".join(words))

    @property
    def previews(self) -> list[tuple[str, Hashable, str]]:
        """In the order of their templates' file names."""
        return [
            (template, view, "|".join(keys))
            for template, views in sorted(self._previews.items(), key=lambda each: each[0].rpartition("/")[2])
            for view, keys in views.items()
        ]


@dataclass(frozen=True)
class OrderMenu:
    """One standing order, as a menu of values and their labels. An order not yet given has the value ""."""

    name: str
    title: str
    values: Mapping[str, str]


class SetupForm(forms.Form):
    """Every option of a game, for people who set up their own fight."""

    def __init__(self, *args: Any, editing: Any = None, **options: Any) -> None:
        """`editing` is a stored scenario that the form changes. What the form has no field for is kept."""
        super().__init__(*args, **options)
        self.editing = editing

    def scenario(self) -> Any:
        """The scenario that a valid form describes."""
        raise NotImplementedError

    def _value(self, name: str) -> Any:
        """As given, or the field's default."""
        return self.cleaned_data.get(name, self.fields[name].initial)

    @classmethod
    def query_for(cls, scenario: Any) -> Mapping[str, str]:
        """The values that fill the form in with one of the game's own scenarios."""
        raise NotImplementedError


class Presenter(Protocol):
    folder: str
    """Of its templates. docs/adding-a-game.md lists them."""
    quick_scenario: str
    """What "Play the computer" starts."""
    overlay_names: Mapping[str, str]
    setup_form: type[SetupForm]
    """For setup.html, and for setup_previews.html, which updates it at each change."""
    lessons: Sequence[Lesson]
    reference: Reference

    def card(self, scenario: Any) -> Context:
        """For card.html and briefing.html."""

    def memory(self, scenario: Any) -> int:
        """How many earlier rows a frame draws on."""

    def progress(self, state: Any) -> str: ...

    def ground(self, state: Any) -> Context:
        """For ground.html and sky.html: whatever never changes during a game."""

    def frame(self, moments: Sequence[Moment]) -> Context:
        """For pieces.html, profile.html and sheets.html: the position at the last moment."""

    def thumbnail(self, state: Any) -> Context: ...

    def log(self, moment: Moment) -> Sequence[LogLine]: ...

    def animation(self, moment: Moment) -> Sequence[Context]:
        """Steps for static/js/animation.js, which lead from the previous frame to this one."""

    def debrief(self, moments: Sequence[Moment]) -> Debrief:
        """From every row of a game, finished or not. Undone rows are among them."""

    def choices(self, state: Any) -> Choices: ...

    def order_menus(self, state: Any, seat: str, orders: Orders) -> Sequence[OrderMenu]:
        """The standing orders that a seat can give now. Each menu holds the order in force, if any."""

    def decider(self, state: Any) -> Context:
        """For decider.html and contacts.html: who is deciding, and what they can see."""

    def overlays(self, state: Any, piece: str) -> Context:
        """`areas`: pairs of an overlay's name and an SVG path. An unknown `piece` means the mover."""
