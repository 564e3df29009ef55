"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import Context
from games.boards.dogfight import wording
from rules.dogfight.board import Pose
from rules.dogfight.choices import deciding_unit
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.stacking import Surroundings
from rules.dogfight.state import Phase, State


def decider(state: State) -> Context:
    number, units = deciding_unit(state), state.scenario.units
    own = state.counters[number].pose
    return {
        "unit": units[number],
        "traits": wording.traits(units[number].traits),
        "situation": _situation(state),
        "contacts": [
            (units[other], _call(own, pose), state.counters[other].flipped)
            for other, pose in enumerate(state.poses)
            if pose and other != number
        ],
    }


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
