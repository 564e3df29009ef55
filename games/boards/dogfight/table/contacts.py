"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import Contact, Decider, Lookout
from games.boards.dogfight import wording
from rules.dogfight.board import Pose
from rules.dogfight.choices import deciding_unit
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.stacking import Surroundings
from rules.dogfight.state import Phase, State


def decider(state: State) -> Decider:
    number, contacts = deciding_unit(state), []
    own = state.scenario.units[number]
    for other, (unit, pose) in enumerate(zip(state.scenario.units, state.poses, strict=True)):
        if pose and other != number:
            call = _call(state.counters[number].pose, pose) + ", going home" * state.counters[other].flipped
            contacts.append(Contact(unit.name, unit.side, "(enemy) " * (unit.side != own.side) + call))
    lookouts = [Lookout("", contacts)]
    return Decider(own.name, wording.traits(own.traits), _situation(state), lookouts, look="df-deciding")


def _situation(state: State) -> str:
    units = state.scenario.units
    if state.phase is Phase.SET_UP:
        if units[state.active].side == ESCORTS:
            return "Set it up around the bombers, which fly to the right."
        return "Choose the height and the block at which it comes in."
    if state.attack:
        return f"{units[state.active].name} has met it head-on. Fire back?"
    if state.phase is Phase.BOMBER:
        return "The bombers have flown into it head-on. Fire?"
    pinned = " Pinned: it can attack only by reversing." if Surroundings.of(state).pinned else ""
    return f"In {wording.whereabouts(state.pose_of(state.active))}.{pinned}"


def _call(own: Pose | None, other: Pose) -> str:
    if own is None:
        return wording.whereabouts(other)
    ahead, above = (other.x - own.x) * own.heading, other.y - own.y
    along = f"{abs(ahead)} {'ahead' if ahead > 0 else 'behind'}" if ahead else "same column"
    height = f"{abs(above)} {'above' if above > 0 else 'below'}" if above else "same height"
    return f"{along}, {height}: {wording.whereabouts(other)}"
