"""Areas that a player can switch on for any fighter."""

from games.boards.contract import Context
from games.boards.fighter_duel_lite.geometry import outline
from rules.core.hexes import Hex
from rules.fighter_duel_lite import reach
from rules.fighter_duel_lite.board import BOARD
from rules.fighter_duel_lite.state import Fighter, State

NAMES = {"moves": "Moves", "tail": "Tail", "enemy-moves": "Enemy moves"}


def overlays(state: State, piece: str) -> Context:
    named = [fighter for fighter in state.flying if fighter.id == piece]
    for fighter in named or state.to_fly or state.flight(state.active):
        pose = fighter.pose
        areas = {
            "moves": _moves(fighter),
            "tail": {pose.hex.toward(pose.heading + bearing) for bearing in (2, 3, 4)},
            "enemy-moves": {place for enemy in state.flight(1 - fighter.side) for place in _moves(enemy)},
        }
        return {"areas": [(name, outline(hexes & BOARD)) for name, hexes in areas.items()]}
    return {"areas": []}


def _moves(fighter: Fighter) -> set[Hex]:
    return {end.hex for end in reach.endings(fighter.pose, fighter.skilled)}
