"""The options that a computer pilot weighs."""

from rules.jet_duel.actions import Action, Fire, Fly, Throttle, Weapon
from rules.jet_duel.board import OPEN_SKY
from rules.jet_duel.energy import points_after, throttles
from rules.jet_duel.firing import shots
from rules.jet_duel.flying import flight_options
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.state import Move, State
from rules.jet_duel.units import airspeed_at
from rules.jet_duel.victory import is_effective, scores

GUN_REACH = 2


def moves(state: State) -> list[tuple[Action, ...]]:
    return [(action,) for action in (_fires(state, state.move) if state.move else _flights(state))]


def _flights(state: State) -> list[Action]:
    """List the flights worth weighing.

    Far from enemies and edges, a flight that turns after a mixed path is left out, because each hex flown to
    the other side only makes the turn harder.
    """
    jet, options = state.mover, flight_options(state)
    if _must_fight_on(state):
        options = [each for each in options if isinstance(each, Fly)] or options
    close = any(jet.hex.distance(enemy.hex) <= jet.airspeed + GUN_REACH for enemy in state.enemies(jet))
    if close or jet.hex not in OPEN_SKY:
        return [*options]
    return [
        each
        for each in options
        if not (isinstance(each, Fly) and each.turn and "L" in each.path and "R" in each.path)
    ] or [*options]


def _must_fight_on(state: State) -> bool:
    """Say whether the active flight is combat effective and not ahead, so that it should not leave."""
    side, points = state.mover.side, scores(state)
    return is_effective(state, side) and points[side] <= points[1 - side]


def _fires(state: State, move: Move) -> list[Action]:
    """List the `Fire` actions worth weighing. Each guides if it can, and brakes only to lose airspeed."""
    jet, guide = state.mover, not guidance_bar(state, state.mover, move)
    settings: list[Throttle] = []
    airspeeds = set()
    for throttle in throttles(state, jet, move):
        airspeed = airspeed_at(points_after(jet, move, throttle))
        if not throttle.brakes or airspeed not in airspeeds:
            settings.append(throttle)
            airspeeds.add(airspeed)
    open_shots = shots(state, jet, move)
    if jet.radar_missiles > 1 and jet.missile("radar").reliable:
        open_shots = [shot for shot in open_shots if shot.weapon is not Weapon.RADAR_PAIR]
    return [Fire(throttle, shot, guide) for throttle in settings for shot in (None, *open_shots)]
