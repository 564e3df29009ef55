"""Names each roll and its outcome, for the planning board."""

from collections.abc import Iterator, Sequence

from games.boards.spitfire import wording
from rules.core.contract import Step
from rules.core.dice import Roll
from rules.core.rolls import Rolled
from rules.spitfire.charts import Gun
from rules.spitfire.events import Fired
from rules.spitfire.state import State


def rolls(before: State, step: Step[State], dice: Sequence[Roll]) -> Iterator[Rolled]:
    for shot in (each for each in step.events if isinstance(each, Fired)):
        firer, target = (wording.name(before.scenario, each) for each in (shot.plane, shot.target))
        what = f"{firer} fires {'astern ' * (shot.gun is Gun.REAR)}at {target}"
        yield Rolled(
            what, wording.hits(shot.damage) if shot.damage else "Miss", before.plane(shot.plane).side
        )
