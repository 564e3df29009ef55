"""Which seat decides, and what its options are."""

from rules.core.contract import Decision, Orders
from rules.dogfight.actions import Action, BreakOff, Deploy, Forfeit, Move, ReturnFire
from rules.dogfight.deployment import open_blocks
from rules.dogfight.encounters import attack_by, is_fire_asked, is_worth_holding, pending_combat
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.stacking import Surroundings
from rules.dogfight.state import Phase, State

SEATS = ("Interceptors", "Escorts")
RETURN_FIRE = "return-fire"
"""The name of the standing order for returning fire. Its value is "fire" or "hold"."""


def deciding_unit(state: State) -> int:
    return pending_combat(state).enemy if state.attack else state.active


def decision(state: State) -> Decision | None:
    if state.over:
        return None
    side = state.scenario.units[deciding_unit(state)].side
    kind = "deploy" if state.phase is Phase.SET_UP else "return fire" if is_fire_asked(state) else "move"
    return Decision(SEATS[side], side, kind)


def options(state: State) -> list[Action]:
    if state.over:
        return []
    if state.phase is Phase.SET_UP:
        return [Deploy(block) for block in open_blocks(state)]
    if is_fire_asked(state):
        return [ReturnFire(fires=True), ReturnFire(fires=False)]
    around = Surroundings.of(state)
    found: list[Action] = []
    for end in around.moves():
        found.append(Move(end))
        enemy = around.enemies.get(end.block)
        if enemy is not None and is_worth_holding(state, attack_by(state, end, enemy)):
            found.append(Move(end, hold_fire=True))
    return [*found, BreakOff(), Forfeit()] if around.side == ESCORTS else [*found, BreakOff()]


def standing_action(state: State, orders: Orders) -> Action | None:
    order = orders.get(RETURN_FIRE)
    return ReturnFire(order == "fire") if order in ("fire", "hold") and is_fire_asked(state) else None
