"""The moves that a computer pilot weighs, and what a position is worth in victory points."""

from rules.core.hexes import DIRECTIONS, length
from rules.fighter_duel_lite import combat, reach, sequence, victory
from rules.fighter_duel_lite.actions import Action
from rules.fighter_duel_lite.board import FAST, hexes_from_edge
from rules.fighter_duel_lite.state import Fighter, State

WIN = 2.0
FIGHTER = {False: 0.4, True: 0.7}
"""The points that a fighter may yet score, by whether its pilot is skilled."""
ENERGY = 0.025
SURE, AVOIDABLE = 0.8, 0.12
"""The share of a threat that counts if the attacker moves before his target, and if he moves after."""
PURSUIT = 0.05
"""The cost of each hex between a fighter of the active flight and the nearest enemy."""
EDGE = 0.04


def moves(state: State) -> list[tuple[Action, ...]]:
    return [(action,) for action in sequence.options(state, reach.useful_manoeuvres)]


def evaluate(state: State) -> float:
    if state.ending:
        return _final(state)
    own, enemies = state.flight(state.active), state.flight(1 - state.active)
    flown = [fighter for fighter in own if fighter.flown]
    if flown:
        state = victory.award_engagements(state, combat.gunfire(flown + enemies, state.active)[0])
    if len(flown) == len(own) and victory.ending(state):
        return _final(state)
    prospects = sum([_worth(f, enemies, state.active) - PURSUIT * _chase(f, enemies) for f in own])
    prospects -= sum([_worth(f, own, state.active) for f in enemies])
    return state.points[0] - state.points[1] + (-prospects if state.active else prospects)


def _final(state: State) -> float:
    lead = state.points[0] - state.points[1]
    return lead + WIN * ((lead > 0) - (lead < 0))


def _worth(fighter: Fighter, enemies: list[Fighter], active: int) -> float:
    pose, value = fighter.pose, FIGHTER[fighter.skilled]
    danger = 0.0
    for enemy in enemies:
        if points := reach.threat(enemy, fighter):
            loss = points + value if points > victory.ENGAGEMENT_POINTS else points
            moves_first = fighter.flown if fighter.side == active else not enemy.flown
            danger = max(danger, loss * (SURE if moves_first else AVOIDABLE))
    if reach.moves_left(pose, fighter.skilled) < reach.LOOKAHEAD:
        danger += 1.5 + value
    # Energy above `FAST` is hard to use, so it does not count.
    energy = min(pose.energy, FAST) + 3 * pose.step
    return value - danger + ENERGY * energy - EDGE * max(3 - hexes_from_edge(pose.hex), 0)


def _chase(fighter: Fighter, enemies: list[Fighter]) -> int:
    """Count the hexes to the nearest enemy from two hexes ahead of the fighter, so that heading matters."""
    place, (ahead_q, ahead_t) = fighter.pose.hex, DIRECTIONS[fighter.pose.heading]
    q, t = place.q + 2 * ahead_q, place.t + 2 * ahead_t
    return min([length(q - enemy.pose.hex.q, t - enemy.pose.hex.t) for enemy in enemies], default=0)
