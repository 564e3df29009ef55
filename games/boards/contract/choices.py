"""A decision as the panel offers it: groups of picks, their previews, and standing orders."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypedDict, cast

from django.urls import reverse

from rules.core.contract import IllegalAction

Words = tuple[str, ...]


@cache
def rule_url(ruleset: str, rule: str) -> str:
    return f"{reverse('reference:rules', args=[ruleset])}#{rule}"


@dataclass(frozen=True)
class Pick:
    """A radio button. A player picks one in each group, and their words, in order, spell the action."""

    word: str
    label: str
    minor: bool = False
    """A minor pick is folded away until the player asks for it."""


@dataclass(frozen=True)
class Group:
    title: str
    picks: Sequence[Pick]
    note: str = ""
    more: str = ""
    """The heading under which the minor picks are folded."""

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

    `Choices.offer` sets the first four keys. A button that the rules forbid has only `why`, the reason, and
    `link`, the address of the rule.
    """

    hint: str
    preferred: bool
    action: str
    question: str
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
    ) -> None:
        """Allow `word` to be picked once the words `before` it have been picked in the earlier groups.

        `hint` is a short note on the button, and a `preferred` button is preselected. If the word is the last
        of the action, the page asks any `question`, and sends any `action` in place of the words.
        """
        offer = ("hint", hint), ("preferred", preferred), ("action", action), ("question", question)
        self.tree.setdefault("/".join(before), {})[word] = cast(Offer, {key: it for key, it in offer if it})

    def bar(self, before: Words, word: str, why: IllegalAction) -> None:
        """Show `word` as forbidden after the words `before` it, with the reason and a link to the rule."""
        link = rule_url(self.ruleset, why.rule)
        self.tree.setdefault("/".join(before), {})[word] = {"why": why.why, "link": link}

    def show(self, words: Words, template: str, view: Hashable) -> None:
        """Preview a choice: while the picks begin with `words`, show `template`, drawn from `view`.

        `view` is the template's data. Equal views of one template are sent to the page only once.
        """
        self._previews.setdefault(template, {}).setdefault(view, []).append("/".join(words))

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
