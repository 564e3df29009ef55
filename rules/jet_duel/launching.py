"""Locking on, launching and guiding."""

from rules.core.hexes import Hex
from rules.jet_duel.aircraft import Guidance
from rules.jet_duel.arcs import in_forward_hemisphere, in_radar_arc, in_rear_arc
from rules.jet_duel.awareness import radar_is_clear
from rules.jet_duel.gunfire import attack_bar, nearest
from rules.jet_duel.state import Jet, Move, Seeker, State

FRIENDLY_FIRE_RANGE = 14


def lock_limit(state: State, jet: Jet, target: Jet) -> int:
    aircraft = jet.aircraft
    good_radar = radar_is_clear(state.scenario, aircraft.radar, target.altitude) and (
        aircraft.radar > 3 or aircraft.crew == 2
    )
    return 12 - (2 if state.sky.hides_either(jet, target) else 0) - (0 if good_radar else 2)


def has_lock(state: State, jet: Jet, target: Jet) -> bool:
    """Say whether a target is in arc and range. A launch needs this both before and after the jet flies."""
    return in_radar_arc(jet, target.hex, target.altitude) and (
        jet.hex.distance(target.hex) <= lock_limit(state, jet, target)
    )


def locks(state: State, jet: Jet) -> tuple[int, ...]:
    if not (jet.heat_seekers or jet.radar_missiles):
        return ()
    return tuple([enemy.id for enemy in state.enemies(jet) if has_lock(state, jet, enemy)])


def launch_range(state: State, jet: Jet, guidance: Guidance, target: Jet) -> int:
    """Return the longest launch range, in hexes, of this class of missile. The lock has its own limit."""
    hidden = state.sky.hides_either(jet, target)
    if guidance in (Guidance.HN, Guidance.HW):
        return 4 if hidden else jet.level + 4
    return 6 if hidden and guidance is Guidance.HA else 12


def launcher_bar(state: State, jet: Jet, move: Move, seeker: Seeker) -> str | None:
    """Say why a jet that has flown cannot launch this kind of missile at anyone, if it cannot."""
    if not jet.missiles_left(seeker):
        return "The jet has no such missile to launch."
    if jet.bank:
        return "A launch needs level wings, so no turn may be tried."
    if jet.launch and jet.launch.seeker != seeker:
        return "A follow-on launch must use the same kind of missile."
    if why := attack_bar(jet, move):
        return why
    for friend in state.friends(jet):
        near = jet.hex.distance(friend.hex) <= FRIENDLY_FIRE_RANGE
        if near and in_radar_arc(jet, friend.hex, friend.altitude):
            return f"{friend.id} is in the line of fire."
    return None


def aspect_bar(guidance: Guidance, origin: Hex, target: Jet) -> str | None:
    if guidance is Guidance.RR and in_forward_hemisphere(target.hex, target.heading, origin):
        return "This missile must be launched from the target's rear hemisphere."
    if guidance in (Guidance.HN, Guidance.HW) and not in_rear_arc(target.hex, target.heading, origin):
        return "This missile must be launched from the target's rear arc."
    return None


def _envelope_bar(state: State, jet: Jet, move: Move, guidance: Guidance, target: Jet) -> str | None:
    if target.id not in move.locks:
        return "No lock: the target was out of arc or range before this move."
    if not has_lock(state, jet, target):
        return "No lock: the target is now out of arc or range."
    if why := aspect_bar(guidance, jet.hex, target):
        return why
    if jet.hex.distance(target.hex) > launch_range(state, jet, guidance, target):
        return "The target is beyond this missile's range."
    return None


def launch_targets(state: State, jet: Jet, move: Move, seeker: Seeker) -> list[Jet]:
    if not move.locks or launcher_bar(state, jet, move, seeker):
        return []
    guidance = jet.missile(seeker).guidance
    targets = [enemy for enemy in state.enemies(jet) if not _envelope_bar(state, jet, move, guidance, enemy)]
    if seeker == "heat":
        # The nearest target draws the seeker even if it may not be engaged.
        targets = nearest(jet, targets)
    elif jet.launch:
        targets = [target for target in targets if target.id == jet.launch.target]
    return [target for target in targets if target.id not in state.engaged]


def launch_bar(state: State, jet: Jet, move: Move, seeker: Seeker, target: Jet) -> str | None:
    if why := launcher_bar(state, jet, move, seeker):
        return why
    if why := _envelope_bar(state, jet, move, jet.missile(seeker).guidance, target):
        return why
    if target.id in state.engaged:
        return "The target is already under attack this turn."
    if any(each.id == target.id for each in launch_targets(state, jet, move, seeker)):
        return None
    if seeker == "heat":
        return "A heat seeker locks on to the nearer jet."
    return "A follow-on radar missile must have the same target."


def guidance_bar(state: State, jet: Jet, move: Move) -> str | None:
    if not jet.launch or jet.launch.seeker != "radar":
        return "There is no radar missile in flight to guide."
    target = state.jet(jet.launch.target)
    if target.fate:
        return "The missile's target has left the board."
    if not in_radar_arc(jet, target.hex, target.altitude):
        return "The missile's target is outside the radar arc."
    return attack_bar(jet, move)
