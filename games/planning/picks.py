"""Finding the radio buttons that a player would pick in the panel to make a given move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.boards.contract import Choices, Group, Pick, Words
from games.play.actions.moves import JOINER
from rules.core.contract import AnyRuleset, IllegalAction, UnreadableAction
from rules.core.dice import SeededDice


@dataclass(frozen=True)
class Picked:
    words: Words
    """The word of each radio button to pick. It is empty if a plain button makes the move, or none can."""
    label: str


def picks_for(ruleset: AnyRuleset, state: Any, choices: Choices, move: Sequence[str]) -> Picked:
    """Return the picks that have the same effect as a move, with a label for them.

    If the panel cannot make the whole move at once, the picks make as many of its first actions as they can,
    and the label lists the rest.
    """
    offers = [(text, Picked(words, _label(choices, words))) for words, text in legal_picks(choices)]
    offers += [(each.action, Picked((), each.label)) for each in choices.exits]
    for length in range(len(move), 0, -1):
        start = [action.strip() for action in move[:length]]
        rest = f", then {', '.join(move[length:])}" if move[length:] else ""
        if found := _offer_of(ruleset, state, start, offers):
            return Picked(found.words, found.label + rest)
    return Picked((), ", ".join(move))


def _offer_of(
    ruleset: AnyRuleset, state: Any, move: list[str], offers: list[tuple[str, Picked]]
) -> Picked | None:
    split = [([action.strip() for action in text.split(JOINER)], picked) for text, picked in offers]
    if same := next((picked for actions, picked in split if actions[: len(move)] == move), None):
        return same
    # One move can be written in several ways, such as the steps of a path in another order.
    effect = _effect(ruleset, state, move)
    alike = (picked for actions, picked in split if _effect(ruleset, state, actions[: len(move)]) == effect)
    return next(alike, None) if effect else None


def _effect(ruleset: AnyRuleset, state: Any, move: list[str]) -> list[Any] | None:
    """Return the states after a move with the lowest and the highest roll, or None if it is illegal.

    Both rolls are tried because two different moves can end alike when their roll fails.
    """
    effects = []
    try:
        for dice in (_SameFace(highest=False), _SameFace(highest=True)):
            after = state
            for action in move:
                after = ruleset.apply(after, ruleset.parse_action(action), dice).state
            effects.append(after)
    except (IllegalAction, UnreadableAction):
        return None
    return effects


class _SameFace:
    """Dice whose first roll is the highest or the lowest face, and whose later rolls are seeded.

    If every roll showed the same face, a game might never reach its next decision.
    """

    def __init__(self, highest: bool) -> None:
        self._highest = highest
        self._later: SeededDice | None = None

    def roll(self, sides: int) -> int:
        if self._later:
            return self._later.roll(sides)
        self._later = SeededDice(0)
        return sides if self._highest else 1


def legal_picks(choices: Choices, before: Words = ()) -> Iterator[tuple[Words, str]]:
    """Yield every legal set of picks, with the action that it sends."""
    for word, offer in choices.tree.get("/".join(before), {}).items():
        words = (*before, word)
        if "why" in offer:
            continue
        if len(words) < len(choices.groups) and choices.tree.get("/".join(words)):
            yield from legal_picks(choices, words)
        else:
            yield words, str(offer.get("action") or " ".join(filter(None, words)))


def picks_of(choices: Choices, words: Words) -> list[tuple[Group, Pick]]:
    """Pair each of these words with its group and its radio button."""
    return [
        (group, next((pick for pick in group.picks if pick.word == word), Pick(word, word)))
        for group, word in zip(choices.groups, words, strict=False)
    ]


def _label(choices: Choices, words: Words) -> str:
    return " · ".join(pick.label for _, pick in picks_of(choices, words))
