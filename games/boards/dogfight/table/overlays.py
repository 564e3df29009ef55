"""Areas that a player can switch on for any flight."""

from collections.abc import Iterable

from games.boards.contract import Overlay
from games.boards.dogfight import wording
from games.boards.dogfight.decisions.forecast import moves_alone
from games.boards.dogfight.geometry import outline
from rules.dogfight.state import State

REACH = Overlay("moves", "Reach", "own")
ENEMY_REACH = Overlay("enemy-moves", "Enemy reach", "enemy")
SWITCHES = REACH, ENEMY_REACH


def overlays(state: State, piece: str) -> dict[Overlay, str]:
    scenario = state.scenario
    named = (unit for unit in range(len(scenario.units)) if wording.piece(scenario, unit) == piece)
    unit = next(named, state.active)
    enemies = scenario.flights[1 - scenario.units[unit].side]
    return {REACH: _reach(state, [unit]), ENEMY_REACH: _reach(state, enemies)}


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
