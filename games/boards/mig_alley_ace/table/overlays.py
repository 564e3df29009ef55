"""An aircraft's field of fire, and the hexes from which it can be tailed."""

from games.boards.contract import Overlay
from games.boards.drawing.diagrams import hexes_within
from games.boards.drawing.hexmap import outline
from games.boards.mig_alley_ace.geometry import field_of_fire
from rules.core.hexes import in_arc
from rules.mig_alley_ace.state import State
from rules.mig_alley_ace.tailing import TAILING_RANGE

GUNS = Overlay("guns", "Guns", "weapon")
TAIL = Overlay("tailing", "Tail", "enemy")
SWITCHES = GUNS, TAIL


def overlays(state: State, piece: str) -> dict[Overlay, str]:
    mover = state.actor if state.queue else state.planes[0]
    plane = next((each for each in state.planes if str(each.number) == piece), mover)
    if plane.fate:
        return {}
    guns, turrets, astern = plane.card.guns, plane.card.turrets, (plane.facing + 3) % 6
    mounts = [] if not guns else [plane.facing] if guns.tail_attack is None else [plane.facing, astern]
    covered = {place for way in mounts for place in field_of_fire(state.scenario.gun_chart, plane.hex, way)}
    covered.update(hexes_within(plane.hex, turrets.reach) if turrets else ())
    tail = {place for place in hexes_within(plane.hex, TAILING_RANGE) if in_arc(plane.hex, astern, place)}
    return {GUNS: outline(covered), TAIL: outline(tail)}
