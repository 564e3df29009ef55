"""Shot and risk. The fight has no dice, so a hit is either certain or impossible.

A hit is an attack or an engagement. Friends who have yet to fly are taken to be out of the way.
"""

from functools import cache
from typing import NamedTuple

from rules.core.abilities import Chances
from rules.fighter_duel_lite import combat, reach, sequence, victory
from rules.fighter_duel_lite.actions import Action, Fly, Leave, Manoeuvre
from rules.fighter_duel_lite.events import Damaged, Engaged, Flew, HeldFire, Left
from rules.fighter_duel_lite.state import Fighter, State


class Hit(NamedTuple):
    """Points that one fighter scores, or could score, against another."""

    firer: Fighter
    target: Fighter
    points: int


class Forecast(NamedTuple):
    """What a manoeuvre would win and risk. Its throttle changes neither."""

    manoeuvre: Manoeuvre
    flew: Flew
    after: State
    left: Left | None = None
    """Why the fighter would leave the game, if it would."""
    shot: Hit | None = None
    risk: Hit | None = None


def chances(state: State) -> list[Chances[Action]]:
    """Give each option's shot and risk, as 1 or 0. Those of `Confirm` are for the whole flight."""

    @cache
    def hits(name: str, climb: int, path: str, turn: int) -> tuple[bool, bool]:
        found = forecast(state, state.fighter(name), Manoeuvre(climb, path, turn))
        return bool(found.shot), bool(found.risk)

    def of(action: Action) -> tuple[bool, bool]:
        if isinstance(action, Fly):
            return hits(action.fighter, action.manoeuvre.climb, action.manoeuvre.path, action.manoeuvre.turn)
        if isinstance(action, Leave):
            return False, False
        own = state.flight(state.active)
        return any(engagement(state, each) for each in own), any(worst_threat(state, each) for each in own)

    return [Chances(action, *map(float, of(action))) for action in sequence.options(state)]


def forecast(state: State, fighter: Fighter, manoeuvre: Manoeuvre) -> Forecast:
    """Fly a legal manoeuvre, and see what follows. An enemy whom a friend already engages is no new shot."""
    step = sequence.fly(state, fighter, manoeuvre)
    flew, outcome, after = step.events[0], step.events[-1], step.state
    assert isinstance(flew, Flew)
    if isinstance(outcome, Left):
        return Forecast(manoeuvre, flew, after, outcome)
    mover = after.fighter(fighter.id)
    shot = engagement(after, mover)
    if isinstance(outcome, Damaged):
        shot = Hit(mover, state.fighter(outcome.target), outcome.points)
    elif shot and any(each.target == shot.target.id for each in gunfire_so_far(state)[0]):
        shot = None
    return Forecast(manoeuvre, flew, after, None, shot, worst_threat(after, mover))


def engagement(state: State, fighter: Fighter) -> Hit | None:
    """Return the engagement that a fighter of the active flight makes when its turn ends, if any."""
    for enemy in state.flight(1 - fighter.side):
        if combat.is_on_tail(fighter.pose, enemy.pose) and not combat.ban(fighter, enemy):
            return Hit(fighter, enemy, victory.ENGAGEMENT_POINTS)
    return None


def worst_threat(state: State, fighter: Fighter) -> Hit | None:
    """Return the best hit that any one enemy can make on a fighter that has flown, before it flies again."""
    friends = [each.pose for each in state.flight(fighter.side) if each.flown and each is not fighter]
    worst = None
    for enemy in state.flight(1 - fighter.side):
        if combat.is_on_tail(enemy.pose, fighter.pose):
            points = victory.ENGAGEMENT_POINTS
        elif (points := reach.threat(enemy, fighter, friends)) and not _enemy_flies_again(state):
            continue
        if points > (worst.points if worst else 0):
            worst = Hit(enemy, fighter, points)
    return worst


def _enemy_flies_again(state: State) -> bool:
    if state.to_fly:
        return state.round < state.scenario.rounds or state.active == state.first
    return not sequence.confirm(state).state.ending


def gunfire_so_far(state: State) -> tuple[list[Engaged], list[HeldFire]]:
    """Return the gunfire as things stand, leaving out fighters yet to fly, since they cannot stay put."""
    settled = [fighter for fighter in state.flying if fighter.flown or fighter.side != state.active]
    return combat.gunfire(settled, state.active)
