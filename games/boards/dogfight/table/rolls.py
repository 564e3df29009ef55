"""Names each roll and its outcome, for the planning board."""

from collections.abc import Iterator, Sequence

from games.boards.dogfight import wording
from rules.core.contract import Step
from rules.core.dice import Roll
from rules.core.rolls import Rolled
from rules.dogfight.events import Fought
from rules.dogfight.state import State


def rolls(before: State, step: Step[State], dice: Sequence[Roll]) -> Iterator[Rolled]:
    scenario = before.scenario
    for fought in step.events:
        if not (isinstance(fought, Fought) and fought.die):
            continue
        combat = fought.combat
        inflicted, suffered, flight_flips, enemy_flips = combat.outcome(fought.die)
        parts = {
            f"scores {wording.hits(inflicted)}": inflicted,
            f"takes {wording.hits(suffered)}": suffered,
            "runs low on ammunition": flight_flips and not (suffered or before.counters[combat.unit].flipped),
            "enemy runs low": enemy_flips and not (inflicted or before.counters[combat.enemy].flipped),
        }
        outcome = ", ".join(words for words, holds in parts.items() if holds) or "no hits"
        what = f"{wording.name(scenario, combat.unit)} meets {wording.called(scenario, combat.enemy)}"
        yield Rolled(what, outcome.capitalize(), scenario.units[combat.unit].side)
