"""How the veteran and the ace judge a position: as the sum of the duels between each pair of enemies.

Prospects are counted in whole thousandths of a victory point, so that no choice depends on rounding.
"""

from functools import lru_cache

from rules.core.hexes import DIRECTIONS, Hex
from rules.fighter_duel_lite import combat, reach, victory
from rules.fighter_duel_lite.actions import Action, Confirm, Fly, Leave
from rules.fighter_duel_lite.ai.daring import chase
from rules.fighter_duel_lite.ai.evaluation import WIN, final_worth
from rules.fighter_duel_lite.ai.tables import DOOMED, POINT, Mark, hex_number, mark_of, tables
from rules.fighter_duel_lite.board import BOARD, FAST, Pose, deflection
from rules.fighter_duel_lite.flight import pose_after
from rules.fighter_duel_lite.state import Fighter, State

VICTORY_POINT = 1000
DUEL = 800
"""What a point of expected lead in a duel is worth. Other fighters may get in the way, so it is under 1."""
FIGHTER = {False: 300, True: 600}
"""What a fighter may yet score, by whether its pilot is skilled."""
PERIL, DOOM = 1000, 1500
"""The cost of the greatest peril from the edge, and the further cost of being sure to leave."""
ENERGY = 35
PURSUIT = 35
"""What `promising` takes off a move for each hex that is left between the fighter and the nearest enemy."""
ENDGAME = 2
"""With this many turns or fewer to follow, there is no time for a duel to develop."""

_NEXT_DOOR = frozenset(hex_number(*direction) for direction in DIRECTIONS)
_ON_BOARD = frozenset(hex_number(place.q, place.t) for place in BOARD)

Marked = list[tuple[Fighter, Mark]]


def judgement(state: State) -> float:
    """Return side 0's worth: the lead that it can expect, and a share of the bonus for winning."""
    if state.ending:
        return final_worth(state)
    own, enemies = _marked(state, state.active), _marked(state, 1 - state.active)
    flown = [(fighter, mark) for fighter, mark in own if fighter.flown]
    if any(mark[0] - other[0] in _NEXT_DOOR for _, mark in flown for _, other in enemies):
        settled = [fighter for fighter, _ in flown + enemies]
        state = victory.award_engagements(state, combat.gunfire(settled, state.active)[0])
    if len(flown) == len(own) and victory.ending(state):
        return final_worth(state)
    turns = turns_left(state)
    prospects = _prospects(own, enemies) if turns > ENDGAME else _last_shots(state, turns)
    blue, red = victory.scores(state)
    lead = blue - red + (-prospects if state.active else prospects) / VICTORY_POINT
    return lead + WIN * lead / (abs(lead) + 1 + turns / 10)


def turns_left(state: State) -> int:
    """Count the turns that may follow the active flight's. Once a flight has lost half, few are likely to."""
    turns = 2 * (state.scenario.rounds - state.round) + (state.active == state.first)
    if victory.has_lost_half(state, state.active):
        return min(turns, 1)
    return min(turns, 2) if victory.has_lost_half(state, 1 - state.active) else turns


def _prospects(own: Marked, enemies: Marked) -> int:
    total = 0
    for fighter, mark in own:
        pose = fighter.pose
        total += _alone(fighter.skilled, pose.step, pose.energy, mark)
        total += _against(mark, fighter.flown, enemies)
    return total - sum([_alone(f.skilled, f.pose.step, f.pose.energy, mark) for f, mark in enemies])


def _last_shots(state: State, turns: int) -> int:
    """Return the active flight's prospects in the last turns, when only hits and departures count."""
    own, enemies = state.flight(state.active), state.flight(1 - state.active)
    waiting = [fighter for fighter in own if not fighter.flown]
    points = sum([max([reach.threat(f, enemy) for f in waiting], default=0) for enemy in enemies])
    if turns:
        points -= sum([max([reach.threat(e, f) for e in enemies], default=0) for f in own if f.flown])
        points += sum([_must_leave(enemy) for enemy in enemies])
    points -= sum([_must_leave(fighter) for fighter in (own if turns == ENDGAME else waiting)])
    return VICTORY_POINT * points


def _must_leave(fighter: Fighter) -> bool:
    return mark_of(fighter)[3] == DOOMED and not reach.moves_left(fighter.pose, fighter.skilled, 1)


def promising(state: State) -> list[tuple[Action, ...]]:
    """List the next fighter's best move, and any other that knocks an enemy out.

    This weighs that fighter alone and builds no states, so it is much quicker than `judgement`.
    """
    if not (waiting := state.to_fly):
        return [(Confirm(),)]
    fighter, enemies, turns = waiting[0], _marked(state, 1 - state.active), turns_left(state)
    start, skilled, mark_at = fighter.pose, fighter.skilled, tables().mark
    taken = {(hex_number(f.pose.hex.q, f.pose.hex.t), f.pose.step): f for f in state.flying}
    found, hunted = [], [enemy for enemy, _ in enemies]
    for action, by_q, by_t, step, heading, energy in _flights(
        fighter.id, skilled, start.step, start.heading, start.energy
    ):
        q, t = start.hex.q + by_q, start.hex.t + by_t
        if (place := hex_number(q, t)) not in _ON_BOARD:
            continue
        mark, worth, left = mark_at(skilled, q, t, step, heading, energy), 0, enemies
        if met := taken.get((place, step)):
            points = combat.DAMAGE_POINTS.get(deflection(heading, met.pose.heading))
            if met.side == fighter.side or not points:
                continue
            worth = VICTORY_POINT * points + FIGHTER[met.skilled]
            left = [each for each in enemies if each[0] is not met]
        for enemy, other in left:
            if other[0] - place in _NEXT_DOOR and enemy.pose.step == step:
                end = Pose(Hex(q, t), step, heading, energy)
                mover = Fighter(fighter.id, fighter.side, skilled, end, attacked=bool(met))
                fires = combat.is_on_tail(end, enemy.pose) and not combat.ban(mover, enemy)
                worth += VICTORY_POINT * (fires - combat.is_on_tail(enemy.pose, end))
        if turns:
            worth += _alone(skilled, step, energy, mark) + _against(mark, True, left)
            worth -= PURSUIT * chase(q, t, heading, hunted)
        found.append((worth, bool(met), action))
    found.sort(key=lambda each: -each[0])
    best: list[Action] = [action for n, (_, knocks_out, action) in enumerate(found) if not n or knocks_out]
    return [(action,) for action in best or [Leave(fighter.id)]]


@lru_cache(maxsize=1024)
def _flights(
    name: str, skilled: bool, step: int, heading: int, energy: int
) -> list[tuple[Fly, int, int, int, int, int]]:
    """List a fighter's useful moves from 0, 0, each with its final q, t, step, heading and energy."""
    start, useful = Pose(Hex(0, 0), step, heading, energy), reach.useful_manoeuvres(skilled, step, energy)
    ends = [(Fly(name, each), pose_after(start, each)) for each in useful]
    return [(action, end.hex.q, end.hex.t, end.step, end.heading, end.energy) for action, end in ends]


def _marked(state: State, side: int) -> Marked:
    return [(fighter, mark_of(fighter)) for fighter in state.flight(side)]


def _alone(skilled: bool, step: int, energy: int, mark: Mark) -> int:
    """Return what a fighter is worth apart from the enemy."""
    peril = PERIL * mark[3] // DOOMED + DOOM * (mark[3] == DOOMED)
    return FIGHTER[skilled] + ENERGY * (min(energy, FAST) + 3 * step) - peril


def _against(mark: Mark, flown: bool, enemies: Marked) -> int:
    """Return what a fighter of the active flight can expect from its duels with all the enemies."""
    duel = tables().duel
    return DUEL * sum([-duel(other, mark) if flown else duel(mark, other) for _, other in enemies]) // POINT
