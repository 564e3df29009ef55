"""Cases for each game's parser of moves. The site refuses moves of this length before parsing them."""

from collections.abc import Iterator

from benchmarks.growth.measurement import Case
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
