"""Names each roll and its outcome, for the planning board."""

from collections.abc import Iterator, Sequence

from games.boards.mig_alley_ace.names import name_of
from games.boards.mig_alley_ace.wording import HEADINGS
from rules.core.contract import Event, Step
from rules.core.dice import Roll
from rules.core.rolls import Rolled
from rules.mig_alley_ace import events
from rules.mig_alley_ace.state import State

FIRES = {"out": "Goes out", "burns": "Burns on", "spreads": "Spreads"}


def rolls(before: State, step: Step[State], dice: Sequence[Roll]) -> Iterator[Rolled]:
    return (rolled for event in step.events for rolled in _rolls_in(before, event))


def _rolls_in(state: State, event: Event) -> Iterator[Rolled]:
    def of(plane: int, what: str, outcome: str, dice: int = 1) -> Rolled:
        return Rolled(f"{name_of(state, plane)}{what}", outcome, state.plane(plane).side, dice)

    match event:
        case events.BreakOffTried(plane, made=made):
            yield of(plane, "’s break-off", "Made" if made else "Failed", 2)
        case events.ControlChecked(plane, cause, kept=kept):
            yield of(plane, f"’s control in a {cause}", "Kept" if kept else "Lost")
        case events.RecoveryTried(plane, dice=dice, facing=facing, speed=speed):
            yield of(plane, "’s spin", "Recovers" if dice else "Spins on")
            if dice:
                yield of(plane, "’s new speed", f"Speed {speed}")
                yield of(plane, "’s new heading", HEADINGS[facing].capitalize())
        case events.FireChecked(plane, outcome=outcome):
            yield of(plane, "’s fire", FIRES[outcome])
        case events.SpotTried(plane, target, spotted=spotted):
            yield of(plane, f" looks for {name_of(state, target)}", "Spotted" if spotted else "Not seen", 2)
        case events.Fired(plane, target, damage=damage):
            yield of(plane, f" fires at {name_of(state, target)}", _damage(damage), 2)
        case events.TurretsFired(plane, target, damage_die=damage_die, damage=damage):
            yield of(plane, f" fires at {name_of(state, target)}", _damage(damage), 2 if damage_die else 1)
        case events.CriticalHit(plane, result=result):
            yield of(plane, "’s critical hit", result.capitalize())
        case events.Destroyed(plane, die=int(), ejected=ejected):
            yield of(plane, "’s pilot", "Ejects" if ejected else "Fails to eject")


def _damage(points: int) -> str:
    return f"{points} damage" if points else "Miss"
