"""Names each roll and its outcome, for the planning board."""

from collections.abc import Iterator, Sequence

from games.boards.dogfight import wording
from rules.core.contract import Step
from rules.core.dice import Roll
from rules.core.rolls import Rolled
from rules.dogfight.combat import Combat
from rules.dogfight.events import Approached, Fought
from rules.dogfight.scenario import INTERCEPTORS
from rules.dogfight.state import State


def rolls(before: State, step: Step[State], dice: Sequence[Roll]) -> Iterator[Rolled]:
    for event in step.events:
        match event:
            case Approached(int(), head_on):
                yield Rolled(
                    "The interceptors’ approach", "Head-on" if head_on else "From astern", INTERCEPTORS
                )
            case Fought(combat, int(die)):
                yield _combat(before, combat, die)


def _combat(before: State, combat: Combat, die: int) -> Rolled:
    scenario, (inflicted, suffered, flight_flips, enemy_flips) = before.scenario, combat.outcome(die)
    parts = {
        f"scores {wording.hits(inflicted)}": inflicted,
        f"takes {wording.hits(suffered)}": suffered,
        "runs low on ammunition": flight_flips and not (suffered or before.counters[combat.unit].flipped),
        "enemy runs low": enemy_flips and not (inflicted or before.counters[combat.enemy].flipped),
    }
    outcome = ", ".join(words for words, holds in parts.items() if holds) or "no hits"
    what = f"{wording.name(scenario, combat.unit)} meets {wording.called(scenario, combat.enemy)}"
    return Rolled(what, outcome.capitalize(), scenario.units[combat.unit].side)
