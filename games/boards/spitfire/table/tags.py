"""The label beside each aircraft, which tells how it stands to the one that is deciding."""

from games.boards.contract import Tag
from games.boards.drawing.hexmap import centre, clock_position
from games.boards.phrases import counted, signed
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import angle
from rules.spitfire.board import hex_name
from rules.spitfire.state import Attitude, Plane, State

ASPECTS = ("nose on", "nose on", "side on", "side on", "side on", "tail on", "tail on")
"""Which end of an aircraft a viewer sees, by how many hours of the clock he is from its nose."""


def tag(state: State, plane: Plane, mover: Plane | None) -> Tag:
    viewer = None if mover is plane else mover
    above = plane.level - viewer.level if viewer else 0
    figures = [wording.height(above) if viewer else f"level {plane.level}", f"speed {plane.speed}"]
    if plane.attitude is not Attitude.LEVEL:
        figures.append(plane.attitude)
    return Tag(
        wording.name(state.scenario, plane.id),
        " · ".join(figures),
        f"{counted(plane.hits, 'hit')} taken" if plane.hits else "",
        f"top speed {state.chart(plane).top_speed(plane.hits)}" if plane.hits else "",
        height=signed(above, "±0") if viewer else "",
        bearing=range_and_aspect(state, viewer, plane) if viewer else "",
        notation=f"{plane.id} {hex_name(plane.hex)}",
    )


def range_and_aspect(state: State, viewer: Plane, other: Plane) -> str:
    """Say where an aircraft is and which end of it the viewer sees, as in "6 hexes, 7 o'clock, nose on"."""
    where = wording.direction(state.scenario, viewer, other.hex)
    if viewer.hex == other.hex:
        return where
    hour = clock_position(centre(other.hex), angle(state.scenario, other.facing), centre(viewer.hex))
    return f"{where}, {ASPECTS[min(hour, 12 - hour)]}"
