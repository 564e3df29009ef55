"""The label beside each jet, which tells how it stands to the jet that is moving."""

from games.boards.contract.frames import Tag
from games.boards.drawing.hexmap import centre, clock_position
from games.boards.jet_duel import wording
from games.boards.jet_duel.geometry import angle
from games.boards.phrases import counted, halves, relative_height
from rules.jet_duel.arcs import Quadrant, quadrant
from rules.jet_duel.board import format_hex
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import format_altitude

ASPECTS = {
    Quadrant.FRONTAL_ARC: "nose on",
    Quadrant.FRONT_QUARTER: "side on",
    Quadrant.REAR_QUARTER: "side on",
    Quadrant.REAR_ARC: "tail on",
}


def tag(state: State, jet: Jet) -> Tag:
    mover, speed = state.mover, f"speed {jet.airspeed}"
    if state.over or jet is mover:
        height, bearing = "", ""
        figures = [wording.metres(jet.altitude), speed, *([wording.attitude(jet)] if jet.bank else [])]
    else:
        above = jet.altitude - mover.altitude
        height, bearing = wording.signed(above), range_and_aspect(mover, jet)
        figures = [relative_height(above, "step"), speed]
    return Tag(
        wording.jet_name(state.scenario, jet.id),
        " · ".join(figures),
        wording.condition(jet),
        f"energy {halves(jet.points)}",
        height=height,
        bearing=bearing,
        notation=f"{jet.id} {format_hex(jet.hex)} {format_altitude(jet.altitude)}",
    )


def range_and_aspect(viewer: Jet, other: Jet) -> str:
    """Say where a jet is and which end of it the viewer sees, as in "6 hexes, 7 o'clock, nose on"."""
    if viewer.hex == other.hex:
        return "same hex"
    hour = clock_position(centre(viewer.hex), angle(viewer.heading), centre(other.hex))
    aspect = ASPECTS[quadrant(other.hex, other.heading, viewer.hex)]
    return f"{counted(viewer.hex.distance(other.hex), 'hex')}, {hour} o’clock, {aspect}"
