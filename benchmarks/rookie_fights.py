"""Whether a ruleset's scenarios lead to fights. This plays `rookie` against itself, and prints a table.

python -m benchmarks.rookie_fights [RULESET [GAMES [SCENARIO ...]]]

Hits are counted from events that have a `damage` field. The games are those of `simulate --seed 1`.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from random import Random

from rules.core.dice import SeededDice
from rules.pilots.rookie import rookie
from rules.registry import ruleset_named
from rules.simulation import play_out


def main(slug: str, games: int, chosen: Sequence[str]) -> None:
    ruleset = ruleset_named(slug)
    print("| Scenario | Blue wins | Red wins | Draws | Games with hits |\n|---|---|---|---|---|")
    for name in chosen or ruleset.scenarios():
        scenario = ruleset.scenarios()[name]
        pilots = {seat.key: rookie for seat in ruleset.seats(scenario)}
        winners: Counter[int | None] = Counter()
        with_hits = 0
        for number in range(games):
            dice, random = SeededDice(f"dice 1 {number}"), Random(f"pilots 1 {number}")
            steps = [played.step for played in play_out(ruleset, scenario, pilots, dice, random)]
            result = ruleset.result(steps[-1].state)
            assert result is not None
            winners[result.winner] += 1
            with_hits += any(getattr(event, "damage", 0) for step in steps for event in step.events)
        print(f"| `{name}` | {winners[0]} | {winners[1]} | {winners[None]} | {with_hits} |", flush=True)


if __name__ == "__main__":
    for each in sys.argv[1:2] or ("mig-alley-ace", "spitfire"):
        main(each, int(sys.argv[2]) if sys.argv[2:] else 100, sys.argv[3:])
