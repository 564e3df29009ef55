"""The shot and the risk of every option of a decision. docs/spitfire.md defines both."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.abilities import Chances
from rules.spitfire import combat, sequence
from rules.spitfire.actions import Action, Begin, Confirm, Fire, Steer
from rules.spitfire.combat import Shot
from rules.spitfire.flight import Flight, flight_of
from rules.spitfire.forecast import Forecast, Prospect
from rules.spitfire.preview import Strength, strength
from rules.spitfire.state import Aim, Plane, State


def chances(state: State) -> Sequence[Chances[Action]]:
    options, decision = sequence.options(state), sequence.decision(state)
    if decision is None or decision.kind == "form":
        return [Chances(option, 0, 0) for option in options]
    if decision.kind == "fire":
        shots = {Fire(shot.target.id): strength(state, shot).chance for shot in combat.undeclared(state)}
        risk, _ = danger_while_firing(state, combat.undeclared(state)[0].firer)
        return [
            Chances(each, shots.get(each, 0) if isinstance(each, Fire) else 0, risk.chance)
            for each in options
        ]
    forecast = Forecast(state, state.to_move()[0])
    return [
        Chances(option, best.shot.chance, best.risk.chance) if best else Chances(option, 0, 0)
        for option, best in ((option, _best_after(forecast, option)) for option in options)
    ]


def danger_while_firing(state: State, plane: Plane) -> tuple[Strength, Shot | None]:
    """Return the best shot at an aircraft in this Combat Phase, or after the enemy's move if that is next."""
    forecast, spoken_for = Forecast(state, plane), {(aim.firer, aim.gun) for aim in state.declared}
    now = forecast.strongest(
        shot
        for shot in combat.shots(state)
        if shot.target.id == plane.id
        if (shot.firer.id, shot.gun) not in spoken_for
        or Aim(shot.firer.id, shot.gun, plane.id) in state.declared
    )
    return max(now, forecast.threat(plane.hex, plane.level), key=lambda each: each[0].chance)


def _best_after(forecast: Forecast, option: Action) -> Prospect | None:
    match option, flight_of(forecast.state):
        case Begin() as begin, _:
            return forecast.best_after(begin)
        case Steer() as steer, Flight() as flight:
            onward = Flight(flight.state, flight.plane, replace(flight.plan, path=flight.steered(steer).path))
            return forecast.best_finish(onward)
        case Confirm() as confirm, Flight() as flight:
            return forecast.confirmed(flight, confirm)
    return None
