"""An advised action, as the picks on the panel that play it."""

from typing import Any

from games.boards.contract import Choices, Group, Pick, Words
from games.coach.picks import legal_picks
from games.play.actions.moves import JOINER
from rules.core.contract import AnyRuleset
from rules.core.dice import SeededDice

TRIALS = 8
"""Two spellings count as one action if they lead to the same state with this many sets of dice."""


def moves_on_offer(ruleset: AnyRuleset, choices: Choices) -> dict[Words, tuple[Any, ...]]:
    """The actions that each legal set of picks would play."""
    return {
        words: tuple(ruleset.parse_action(action.strip()) for action in text.split(JOINER))
        for words, text in legal_picks(choices)
    }


def picks_for(ruleset: AnyRuleset, state: Any, choices: Choices, *move: Any) -> list[tuple[Group, Pick]]:
    """One pick from each group, or none if the panel does not offer these actions that way."""
    offered = moves_on_offer(ruleset, choices)

    def outcome(actions: tuple[Any, ...], seed: int) -> Any:
        after, dice = state, SeededDice(seed)
        for action in actions:
            after = ruleset.apply(after, action, dice).state
        return after

    def comes_to_the_same(other: tuple[Any, ...]) -> bool:
        return all(outcome(other, seed) == outcome(move, seed) for seed in range(TRIALS))

    words = next((words for words, other in offered.items() if other == move), None) or next(
        (words for words, other in offered.items() if comes_to_the_same(other)), ()
    )
    return [
        (group, next(pick for pick in group.picks if pick.word == word))
        for group, word in zip(choices.groups, words, strict=False)
    ]
