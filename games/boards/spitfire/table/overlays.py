"""An aircraft's field of fire, and where its next move could end."""

from games.boards.contract import Overlay
from games.boards.drawing.hexmap import outline
from games.boards.spitfire.table.contacts import deciding_plane
from rules.spitfire import preview, throttle
from rules.spitfire.board import MAP
from rules.spitfire.sighting import in_field
from rules.spitfire.state import State
from rules.spitfire.ways import Ways

GUNS = Overlay("guns", "Guns", "weapon")
REACH = Overlay("reach", "Reach", "own")
SWITCHES = GUNS, REACH


def overlays(state: State, piece: str) -> dict[Overlay, str]:
    plane = next((each for each in state.planes if each.id == piece), None) or deciding_plane(state)
    if plane.fate:
        return {}
    chart, ways = state.chart(plane), Ways(state, plane)
    covered = {
        place
        for place in MAP
        for gun in chart.guns
        if 0 < plane.hex.distance(place) <= chart.reach(gun)
        and in_field(gun, plane.hex, plane.facing, place, state.scenario.corner_facing)
    }
    ends = {place for begin in throttle.beginnings(chart, plane) for place in preview.reach(ways, begin)}
    return {GUNS: outline(covered), REACH: outline(ends & MAP)}
