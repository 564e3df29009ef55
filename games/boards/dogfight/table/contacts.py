"""The position in words, for the head of the panel and for those who cannot see the map."""

from games.boards.contract import Contact, Decider, Lookout
from games.boards.dogfight import wording
from rules.dogfight.choices import deciding_unit
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.state import Phase, State


def decider(state: State) -> Decider:
    scenario, number, contacts = state.scenario, deciding_unit(state), []
    own, here = scenario.units[number], state.counters[number].pose
    for other, (unit, pose) in enumerate(zip(scenario.units, state.poses, strict=True)):
        if pose and other != number:
            where = wording.from_the_bombers(scenario, pose)
            if here:
                where = f"{wording.bearing(here, pose)}, {wording.height(pose.y - here.y)}"
            call = f"{where}, {wording.FLYING[pose.pitch]}" + ", going home" * state.counters[other].flipped
            enemy = "(enemy) " * (unit.side != own.side)
            contacts.append(Contact(wording.name(scenario, other), unit.side, enemy + call))
    place = f"You are {wording.from_the_bombers(scenario, here)}." if here else ""
    return Decider(
        own.name,
        wording.traits(own.traits),
        _situation(state),
        [Lookout(place, contacts)],
        look="df-deciding",
    )


def _situation(state: State) -> str:
    unit = state.scenario.units[state.active]
    if state.phase is Phase.SET_UP:
        if unit.side == ESCORTS:
            return "Set it up near the bombers, which fly to the right."
        return "Choose where it comes in."
    if state.attack:
        return f"{unit.name} has met you head-on. Fire back?"
    if state.phase is Phase.BOMBER:
        return "The bombers have flown into you head-on. Fire?"
    pitch = state.pose_of(state.active).pitch
    return f"{wording.FLYING[pitch].capitalize()} · {wording.speed(pitch, unit.traits)}"
