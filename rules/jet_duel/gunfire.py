"""Who may be fired on by guns, and the modifiers."""

from rules.core.hexes import hexsides_between
from rules.core.modifiers import Modifiers, Rows
from rules.jet_duel.aircraft import Guns
from rules.jet_duel.arcs import front_hexes, in_fire_zone
from rules.jet_duel.scenario import Skill
from rules.jet_duel.stacking import is_claimed
from rules.jet_duel.state import Jet, Move, State
from rules.jet_duel.units import turned


def attack_bar(jet: Jet, move: Move) -> str | None:
    """Say why the jet can use neither guns nor missiles, if it cannot."""
    if jet.shaken:
        return "A near miss has shaken the pilot, who cannot fire, launch or guide this turn."
    return "A jet that was forced to stack cannot attack." if move.trapped else None


def guns_bar(jet: Jet, move: Move) -> str | None:
    """Say why a jet that has flown cannot fire its guns at anyone, if it cannot."""
    if not jet.bursts:
        return "This jet has no guns." if jet.aircraft.guns is Guns.NONE else "The guns are empty."
    if jet.launch:
        return "Guns cannot fire in the turn after a launch."
    if jet.bank and not move.gentle:
        return "Trying a hard turn rules out guns this turn."
    return attack_bar(jet, move)


def _aim_bar(state: State, jet: Jet, move: Move, target: Jet) -> str | None:
    if not in_fire_zone(jet, move.steps, target.hex, target.altitude):
        return "The target is outside the gun zone."
    if hexsides_between(jet.heading, target.heading) > 1:
        return "The target crosses too fast: guns need headings within 60 degrees."
    if is_claimed(state, target):
        return "The target is already under attack this turn."
    for friend in state.friends(jet):
        if friend.id < jet.id and friend.hex == target.hex and friend.altitude == target.altitude:
            return "A friend is stacked with the target."
    return None


def gun_targets(state: State, jet: Jet, move: Move) -> list[Jet]:
    """List the nearest of the enemies that the jet could fire on."""
    if guns_bar(jet, move):
        return []
    return nearest(jet, [enemy for enemy in state.enemies(jet) if not _aim_bar(state, jet, move, enemy)])


def gun_target_bar(state: State, jet: Jet, move: Move, target: Jet) -> str | None:
    if why := guns_bar(jet, move) or _aim_bar(state, jet, move, target):
        return why
    if all(each.id != target.id for each in gun_targets(state, jet, move)):
        return "Guns must fire at the nearer target."
    return None


def nearest(jet: Jet, targets: list[Jet]) -> list[Jet]:
    if len(targets) < 2:
        return targets
    least = min(jet.hex.distance(target.hex) for target in targets)
    return [target for target in targets if jet.hex.distance(target.hex) == least]


def gun_modifiers(state: State, firer: Jet, move: Move, target: Jet) -> Modifiers:
    """Return the modifiers to a gun attack. `firer` is the jet after its change of speed."""
    return Modifiers.that_apply(*gun_rows(state, firer, move, target))


def gun_rows(state: State, firer: Jet, move: Move, target: Jet) -> Rows:
    sun, aircraft = state.sky.sun, firer.aircraft
    ahead = front_hexes(target.hex, target.heading)
    nimbler = target.aircraft.turn_type < aircraft.turn_type or target.airspeed > firer.airspeed
    return (
        (+1, "same hex", firer.hex == target.hex),
        (+1, "same heading", firer.heading == target.heading),
        (+1, "veteran firer", firer.pilot is Skill.VETERAN),
        (+1, "target busy attacking", target.just_fired),
        (+1, "diving out of the sun", move.steps < 0 and firer.heading == sun),
        (
            +1,
            "target's path covered",
            any(in_fire_zone(firer, move.steps, h, target.altitude) for h in ahead),
        ),
        (-1, "green firer", firer.pilot is Skill.GREEN),
        (-1, "poor gunnery", aircraft.gunnery_penalty or aircraft.guns is Guns.EXTERNAL_CANNON),
        (-1, "veteran target", target.pilot is Skill.VETERAN),
        (-1, "target nimbler or faster", nimbler),
        (-1, "firer turned", move.turned),
        (-1, "firer under attack", firer.attacked),
        (-1, "climbing into the sun", move.steps > 0 and turned(firer.heading, 3) == sun),
    )
