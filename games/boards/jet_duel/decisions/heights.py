"""The buttons that change a jet's height."""

from games.boards.contract import Pick
from games.boards.jet_duel.wording import VERTICALS, signed
from rules.jet_duel.actions import Vertical
from rules.jet_duel.altitude import PITCH, STEPS, altitude_after
from rules.jet_duel.routes import is_playable
from rules.jet_duel.state import Jet, State

HEIGHTS = {
    each: Pick(each, "Dive" if each is Vertical.LONG_DIVE else VERTICALS[each], arrow=slope)
    for each, slope in zip(Vertical, (45, 30, 15, 0, -15, -35), strict=True)
}


def steps_hint(jet: Jet, vertical: Vertical) -> str:
    """Write the steps that a change of height gains, or would gain if the jet were fast enough for it."""
    steps = (STEPS[4] | STEPS[jet.airspeed])[vertical]
    return signed(steps) if steps else ""


def barred_label(state: State, jet: Jet, vertical: Vertical) -> str:
    """Say in two words why a change of height is barred. A button with an arrow has no room for a hint."""
    if PITCH[vertical] * jet.pitch < 0:
        return "Level first"
    if vertical not in STEPS[jet.airspeed] or is_playable(state, altitude_after(jet, vertical)):
        return "Too slow"
    return "Too high" if STEPS[jet.airspeed][vertical] > 0 else "Too low"
