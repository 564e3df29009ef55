"""Areas that a player can switch on for any flight."""

from collections.abc import Iterable

from games.boards.contract import Context
from games.boards.dogfight import wording
from games.boards.dogfight.decisions.forecast import moves_alone
from games.boards.dogfight.geometry import outline
from rules.dogfight.state import State

NAMES = {"moves": "Reach", "enemy-moves": "Enemy reach"}


def overlays(state: State, piece: str) -> Context:
    scenario = state.scenario
    named = (unit for unit in range(len(scenario.units)) if wording.piece(scenario, unit) == piece)
    unit = next(named, state.active)
    enemies = scenario.flights[1 - scenario.units[unit].side]
    return {"areas": [("moves", _reach(state, [unit])), ("enemy-moves", _reach(state, enemies))]}


def _reach(state: State, units: Iterable[int]) -> str:
    flying = [
        (unit, pose)
        for unit in units
        if (pose := state.counters[unit].pose)
        and not (state.counters[unit].flipped or state.scenario.units[unit].station)
    ]
    return outline(
        {end.block for unit, pose in flying for end in moves_alone(state, unit, pose, state.marker)}
    )
