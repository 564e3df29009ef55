"""A decision as the panel offers it: groups of picks, their previews, and standing orders."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypedDict, cast

from django.urls import reverse

from games.boards.phrases import percent
from rules.core.contract import IllegalAction

Words = tuple[str, ...]
DANGER = 0.05
"""The least risk that the table marks as dangerous. The figure is our own choice."""


@cache
def rule_url(ruleset: str, rule: str) -> str:
    return f"{reverse('reference:rules', args=[ruleset])}#{rule}"


class Odds(NamedTuple):
    """A choice's shot and risk, as a player reads them."""

    shot: str
    risk: str
    danger: bool = False
    """The risk is high enough to be hatched."""

    @classmethod
    def of(cls, shot: float, risk: float) -> "Odds":
        return cls(percent(shot), percent(risk), risk >= DANGER)


@dataclass(frozen=True)
class Pick:
    """A radio button. A player picks one in each group, and their words, in order, spell the action."""

    word: str
    label: str
    minor: bool = False
    """A minor pick is folded away until the player asks for it."""
    arrow: int | None = None
    """The slope of an arrow on the button, in degrees clockwise from level, for a climb or a dive."""
    plain: bool = False
    """A game without aids preselects this pick if it can, since the preferred one would betray the odds."""


@dataclass(frozen=True)
class Group:
    title: str
    picks: Sequence[Pick]
    note: str = ""
    more: str = ""
    """The heading under which the minor picks are folded."""
    on_map: bool = False
    """Every pick of this group can be made by a tap on the map, so a phone leaves out its buttons."""
    beside: bool = False
    """This group shares a row with the one before it."""
    aid: bool = False
    """The note tells of shot or risk, so a game without aids leaves it out."""

    @property
    def minor_picks(self) -> list[Pick]:
        return [pick for pick in self.picks if pick.minor]


@dataclass(frozen=True)
class Exit:
    """A button that plays an action without the radio buttons. Any `question` is asked first, to confirm."""

    action: str
    label: str
    question: str = ""
    prominent: bool = False


class Offer(TypedDict, total=False):
    """What static/js/decision.js shows and does for one radio button, given the picks before it.

    `Choices.offer` explains most of the keys. A button that the rules forbid has `why`, which is the reason,
    and `link`, which is the address of the rule.
    """

    hint: str
    preferred: bool
    action: str
    question: str
    label: str
    badge: str
    notation: str
    odds: Odds
    why: str
    link: str


@dataclass
class Choices:
    """A decision's buttons and all its previews, so that the page needs no request and knows no rule."""

    ruleset: str
    piece: str = ""
    """The ID of the piece that the camera follows, unless a preview names one. The default is the seat."""
    groups: list[Group] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    origin: str = "0 0"
    """The map point, as "x y", that is added to the position of a preview's `data-from-origin` elements."""
    tree: dict[str, dict[str, Offer]] = field(default_factory=dict)
    """The next group's offers by their words, for each series of words already picked, joined by "/"."""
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
        label: str = "",
        badge: str = "",
        notation: str = "",
        odds: Odds | None = None,
    ) -> None:
        """Allow `word` to be picked once the words `before` it have been picked in the earlier groups.

        `hint` is a short note on the button, and a `preferred` button is preselected. If the word is the last
        of the action, the page asks any `question`, and sends any `action` in place of the words.

        A `label` replaces the pick's own, and a `badge` is a word or two of caution, such as "no guns".
        `notation` is the rulebook's name for the choice. The map repeats the last `odds` among the picks.
        """
        offer = (
            *(("hint", hint), ("preferred", preferred), ("action", action), ("question", question)),
            *(("label", label), ("badge", badge), ("notation", notation), ("odds", odds)),
        )
        self.tree.setdefault("/".join(before), {})[word] = cast(Offer, {key: it for key, it in offer if it})

    def bar(self, before: Words, word: str, why: IllegalAction, hint: str = "", *, label: str = "") -> None:
        """Show `word` as forbidden after the words `before` it, with the reason and a link to the rule.

        `hint` gives the reason in two or three words, on the button itself.
        """
        offer = ("why", why.why), ("link", rule_url(self.ruleset, why.rule)), ("hint", hint), ("label", label)
        self.tree.setdefault("/".join(before), {})[word] = cast(Offer, {key: it for key, it in offer if it})

    def show(self, words: Words, template: str, view: Hashable) -> None:
        """Preview a choice: while the picks begin with `words`, show `template`, drawn from `view`.

        `view` is the template's data. Equal views of one template are sent to the page only once.
        """
        self._previews.setdefault(template, {}).setdefault(view, []).append("/".join(words))

    @property
    def rows(self) -> list[list[tuple[int, Group]]]:
        """List the groups with their indices, row by row."""
        rows: list[list[tuple[int, Group]]] = []
        for index, group in enumerate(self.groups):
            if not (group.beside and rows):
                rows.append([])
            rows[-1].append((index, group))
        return rows

    @property
    def forced_exit(self) -> Exit | None:
        """Return the exit that the commit button plays, if no pick is legal."""
        is_stuck = all("why" in offer for offer in self.tree.get("", {}).values())
        return self.exits[0] if is_stuck and self.exits else None

    @property
    def previews(self) -> list[tuple[str, Hashable, str]]:
        """List each preview's template, its view and the picks that show it, by the template's file name."""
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
