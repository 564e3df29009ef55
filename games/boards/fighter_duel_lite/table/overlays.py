"""Areas that a player can switch on for any fighter."""

from games.boards.contract import Overlay
from games.boards.fighter_duel_lite.geometry import outline
from rules.core.hexes import Hex
from rules.fighter_duel_lite import reach
from rules.fighter_duel_lite.board import BOARD
from rules.fighter_duel_lite.state import Fighter, State

MOVES = Overlay("moves", "Moves", "own")
TAIL = Overlay("tail", "Tail", "weapon")
ENEMY_MOVES = Overlay("enemy-moves", "Enemy moves", "enemy")
SWITCHES = MOVES, TAIL, ENEMY_MOVES


def overlays(state: State, piece: str) -> dict[Overlay, str]:
    named = [fighter for fighter in state.flying if fighter.id == piece]
    for fighter in named or state.to_fly or state.flight(state.active):
        pose = fighter.pose
        areas = {
            MOVES: _moves(fighter),
            TAIL: {pose.hex.toward(pose.heading + bearing) for bearing in (2, 3, 4)},
            ENEMY_MOVES: {place for enemy in state.flight(1 - fighter.side) for place in _moves(enemy)},
        }
        return {overlay: outline(hexes & BOARD) for overlay, hexes in areas.items()}
    return {}


def _moves(fighter: Fighter) -> set[Hex]:
    return {end.hex for end in reach.endings(fighter.pose, fighter.skilled)}
