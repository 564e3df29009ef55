"""What a move would bring. There are no dice, so the rules themselves are played out to see."""

from dataclasses import dataclass

from rules.core.contract import Event
from rules.fighter_duel_lite import combat, reach, sequence, victory
from rules.fighter_duel_lite.actions import Manoeuvre
from rules.fighter_duel_lite.events import Damaged, Engaged, Flew, HeldFire, Left
from rules.fighter_duel_lite.state import Fighter, State


@dataclass(frozen=True)
class Forecast:
    manoeuvre: Manoeuvre
    flew: Flew
    outcome: Event | None
    """`Left` or `Damaged`, if either happens."""
    after: State
    gain: int
    cost: int
    """Like `gain`, it counts the gunfire that this move adds."""

    @property
    def stays(self) -> bool:
        return not isinstance(self.outcome, Left)

    @property
    def attacks(self) -> bool:
        return isinstance(self.outcome, Damaged)

    @property
    def mover(self) -> Fighter:
        return self.after.fighter(self.flew.fighter)


def forecast(state: State, fighter: Fighter, manoeuvre: Manoeuvre) -> Forecast:
    """The manoeuvre must be legal."""
    step = sequence.fly(state, fighter, manoeuvre)
    flew, *rest = step.events
    assert isinstance(flew, Flew)
    won = [later - now for now, later in zip(_points(state), _points(step.state), strict=True)]
    gain, cost = max(won[fighter.side], 0), max(won[1 - fighter.side], 0)
    return Forecast(manoeuvre, flew, rest[0] if rest else None, step.state, gain, cost)


def gunfire_so_far(state: State) -> tuple[list[Engaged], list[HeldFire]]:
    """Leaves out the active flight's fighters that have yet to fly, since they cannot stay where they are."""
    settled = [fighter for fighter in state.flying if fighter.flown or fighter.side != state.active]
    return combat.gunfire(settled, state.active)


def _points(state: State) -> tuple[int, int]:
    return victory.award_engagements(state, gunfire_so_far(state)[0]).points


def threats(state: State, fighter: Fighter) -> list[tuple[Fighter, int]]:
    """The enemies whose next move could score against a fighter, each with the most that it could score."""
    enemies = state.flight(1 - fighter.side)
    return [(enemy, points) for enemy in enemies if (points := reach.threat(enemy, fighter))]
