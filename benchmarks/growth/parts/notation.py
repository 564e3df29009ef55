"""Moves as text, in every game. The site refuses far shorter moves than these before they are parsed."""

from collections.abc import Iterator

from benchmarks.growth.measuring import Case
from rules.core.contract import UnreadableAction
from rules.registry import RULESETS

REPEATED = {"spaces": " ", "digits": "1", "words": "1 ", "letters": "l", "aircraft": " b1"}


def cases() -> Iterator[Case]:
    for slug, ruleset in RULESETS.items():
        for name, piece in REPEATED.items():
            yield Case(
                f"{slug}, {name}",
                lambda size, piece=piece: f"form{piece * size}!",
                ruleset.parse_action,
                size=100_000,
                refusals=(UnreadableAction,),
            )
