"""What a move would win and cost. The fight has no dice, so playing the move gives the exact answer."""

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
    """The move's `Left` or `Damaged` event, if it has either."""
    after: State
    gain: int
    cost: int
    """The points that the move gives the enemy. Both `cost` and `gain` include gunfire that it sets up."""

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
    """Play out a legal manoeuvre, to see what it would win and cost."""
    step = sequence.fly(state, fighter, manoeuvre)
    flew, *rest = step.events
    assert isinstance(flew, Flew)
    won = [later - now for now, later in zip(_points(state), _points(step.state), strict=True)]
    gain, cost = max(won[fighter.side], 0), max(won[1 - fighter.side], 0)
    return Forecast(manoeuvre, flew, rest[0] if rest else None, step.state, gain, cost)


def gunfire_so_far(state: State) -> tuple[list[Engaged], list[HeldFire]]:
    """Return the gunfire as things stand, leaving out fighters yet to fly, since they cannot stay put."""
    settled = [fighter for fighter in state.flying if fighter.flown or fighter.side != state.active]
    return combat.gunfire(settled, state.active)


def _points(state: State) -> tuple[int, int]:
    return victory.award_engagements(state, gunfire_so_far(state)[0]).points


def threats(state: State, fighter: Fighter) -> list[tuple[Fighter, int]]:
    """List the enemies whose next move could score against a fighter, each with its best score."""
    enemies = state.flight(1 - fighter.side)
    return [(enemy, points) for enemy in enemies if (points := reach.threat(enemy, fighter))]
