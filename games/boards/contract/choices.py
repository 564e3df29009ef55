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
    """A radio button. An action is the words picked, one from each group, in order."""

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
    """A button for an action outside the groups. If it has a question, the page asks that first."""

    action: str
    label: str
    question: str = ""
    prominent: bool = False


class Offer(TypedDict, total=False):
    """What a word means, as static/js/decision.js reads it. A barred word has only `why` and `link`."""

    hint: str
    preferred: bool
    action: str
    question: str
    why: str
    link: str


@dataclass
class Choices:
    """A decision with all its previews, so that choosing needs no request and no rule in JavaScript."""

    ruleset: str
    piece: str = ""
    """The piece that the camera follows unless a preview names another. By default it has the seat's key."""
    groups: list[Group] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    origin: str = "0 0"
    """The point of the map from which previews measure whatever they mark `data-from-origin`."""
    tree: dict[str, dict[str, Offer]] = field(default_factory=dict)
    """For each run of words picked so far, this says what each word of the next group would mean."""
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
        """Offer a word after those `before` it.

        If it is the last word, the page asks any `question`, and sends any `action` in place of the words.
        """
        offer = ("hint", hint), ("preferred", preferred), ("action", action), ("question", question)
        self.tree.setdefault("/".join(before), {})[word] = cast(Offer, {key: it for key, it in offer if it})

    def bar(self, before: Words, word: str, why: IllegalAction) -> None:
        """Show a word as barred, with the reason and a link to the rule."""
        link = rule_url(self.ruleset, why.rule)
        self.tree.setdefault("/".join(before), {})[word] = {"why": why.why, "link": link}

    def show(self, words: Words, template: str, view: Hashable) -> None:
        """While the picks begin with these words, show this template. Equal views are sent once."""
        self._previews.setdefault(template, {}).setdefault(view, []).append("/".join(words))

    @property
    def previews(self) -> list[tuple[str, Hashable, str]]:
        """List each preview's template, view and picks, in the order of the templates' file names."""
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
