"""The sequence of play: a flight flies its fighters in any order, then confirms, and the guns fire."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.core.contract import Event, IllegalAction, Step
from rules.core.dice import Dice
from rules.fighter_duel_lite import combat, flight, victory
from rules.fighter_duel_lite.actions import Action, Confirm, Fly, Leave, Manoeuvre
from rules.fighter_duel_lite.board import deflection
from rules.fighter_duel_lite.events import Confirmed, Damaged, Departure, Ended, Flew, Left, RoundBegan
from rules.fighter_duel_lite.state import Fate, Fighter, State


def options(
    state: State, manoeuvres: Callable[[bool, int, int], Sequence[Manoeuvre]] = flight.manoeuvres
) -> list[Action]:
    """List the legal actions, using `manoeuvres`. One `Leave` stands for all moves that remove a fighter."""
    if state.ending:
        return []
    found: list[Action] = []
    for fighter in state.to_fly:
        pose = fighter.pose
        for manoeuvre in manoeuvres(fighter.skilled, pose.step, pose.energy):
            if stays_in(state, fighter, manoeuvre):
                found.append(Fly(fighter.id, manoeuvre))
        found.append(Leave(fighter.id))
    return found or [Confirm()]


def stays_in(state: State, fighter: Fighter, manoeuvre: Manoeuvre) -> bool:
    end = flight.pose_after(fighter.pose, manoeuvre)
    return not isinstance(combat.arrival(state, fighter, end), Departure)


def apply(state: State, action: Action, dice: Dice) -> Step[State]:
    if state.ending:
        raise IllegalAction("The game is over.", "ending")
    if isinstance(action, Confirm):
        return confirm(state)
    fighter = _mover(state, action.fighter)
    if isinstance(action, Leave):
        return leave(state, fighter, Departure.CHOICE)
    return fly(state, fighter, action.manoeuvre)


def _mover(state: State, name: str) -> Fighter:
    for fighter in state.fighters:
        if fighter.id == name and fighter.side == state.active:
            if fighter.fate:
                raise IllegalAction(f"{name} is out of the fight.", "sequence")
            if fighter.flown:
                raise IllegalAction(f"{name} has already flown this round.", "sequence")
            return fighter
    raise IllegalAction(f"{name} is not one of your fighters.", "sequence")


def fly(state: State, fighter: Fighter, manoeuvre: Manoeuvre) -> Step[State]:
    start = fighter.pose
    if refusal := flight.fault(fighter.skilled, start.step, start.energy, manoeuvre):
        raise refusal
    end = flight.pose_after(start, manoeuvre)
    changes = flight.energy_changes(start.energy, manoeuvre)
    flew = Flew(fighter.id, start, flight.route(start, manoeuvre), end, changes)
    met = combat.arrival(state, fighter, end)
    if isinstance(met, Departure):
        gone = leave(state, fighter, met)
        return Step(gone.state, (flew, *gone.events))
    state = state.with_fighter(replace(fighter, pose=end, flown=True, attacked=met is not None))
    if met is None:
        return Step(state, (flew,))
    angle = deflection(end.heading, met.pose.heading)
    hit = Damaged(fighter.id, met.id, 60 if angle else 0, combat.DAMAGE_POINTS[angle])
    state = state.with_fighter(replace(met, fate=Fate.DAMAGED))
    return Step(victory.award(state, fighter.side, hit.points), (flew, hit))


def leave(state: State, fighter: Fighter, cause: Departure) -> Step[State]:
    points = victory.leaving_points(state)
    state = victory.award(state.with_fighter(replace(fighter, fate=Fate.LEFT)), 1 - fighter.side, points)
    return Step(state, (Left(fighter.id, cause, points),))


def confirm(state: State) -> Step[State]:
    if waiting := state.to_fly:
        names = ", ".join(fighter.id for fighter in waiting)
        raise IllegalAction(f"Every fighter must fly each round. Still to fly: {names}.", "sequence")
    events: list[Event] = []
    # A flight with nobody left has nothing to choose, but its turn can still end the game.
    while not state.ending and not state.to_fly:
        state = _close_activations(state, events)
    return Step(state, tuple(events))


def _close_activations(state: State, events: list[Event]) -> State:
    engaged, held = combat.gunfire(state.flying, state.active)
    events += [Confirmed(state.active, tuple(held)), *engaged]
    state = victory.award_engagements(state, engaged)
    ending = victory.ending(state)
    rested = [replace(f, flown=False, attacked=False) if f.flown else f for f in state.fighters]
    state = replace(state, fighters=tuple(rested), gained=False, ending=ending)
    if ending:
        events.append(Ended(ending, state.active))
        return state
    if state.active == state.first:
        return replace(state, active=1 - state.active)
    events.append(RoundBegan(state.round + 1))
    return replace(state, active=state.first, round=state.round + 1)
