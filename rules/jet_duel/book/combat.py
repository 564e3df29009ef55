"""Whether to shoot, with what and at whom, and whether to guide."""

from msgspec import Struct

from rules.core.hexes import hexsides_between
from rules.jet_duel.actions import Fly, Shot, Weapon
from rules.jet_duel.aircraft import Guidance
from rules.jet_duel.arcs import Quadrant, is_up_sun, quadrant
from rules.jet_duel.book.speed import throttle_for
from rules.jet_duel.firing import throttled
from rules.jet_duel.flying import flown
from rules.jet_duel.gunfire import gun_modifiers, gun_targets
from rules.jet_duel.launching import launch_targets
from rules.jet_duel.routes import Route
from rules.jet_duel.scenario import Skill
from rules.jet_duel.state import Jet, Move, Seeker, State

HOPELESS = -3
"""Only a green pilot fires guns at this modifier or worse."""


class Aim(Struct, frozen=True):
    weapon: Weapon
    target: Jet
    tied: bool
    """True if another target was just as good."""

    @property
    def shot(self) -> Shot:
        return Shot(self.weapon, self.target.id)


def is_evading(state: State, jet: Jet) -> bool:
    """Say whether the pilot must evade, not attack: a missile at him is at its minimum range or beyond."""
    return any(
        launch.hex.distance(jet.hex) >= launcher.missile(launch.seeker).guidance.minimum_range
        for launcher, launch in state.launches_at(jet)
    )


def best_shot(state: State, jet: Jet, move: Move) -> Aim | None:
    """Choose the shot, if any, of a jet that has flown this move and has yet to set its throttle."""
    guns, missile = _gun_shot(state, jet, move), missile_shot(state, jet, move)
    if guns and missile and jet.hex.distance(missile.target.hex) <= jet.hex.distance(guns.target.hex):
        return missile
    return guns or missile


def attack_after(state: State, fly: Fly, route: Route) -> Shot | None:
    """Return the shot that the active pilot would take after this flight, if any turn succeeded."""
    aim = best_shot(state, *flown(state, fly, route, turn_made=True))
    return aim.shot if aim else None


def _gun_shot(state: State, jet: Jet, move: Move) -> Aim | None:
    targets = gun_targets(state, jet, move)
    if not targets or is_evading(state, jet):
        return None
    if jet.pilot is not Skill.GREEN:
        firer = throttled(jet, move, throttle_for(state, jet, move)[0])
        targets = [each for each in targets if gun_modifiers(state, firer, move, each).total > HOPELESS]
    return _aim(state, jet, Weapon.GUNS, targets)


def missile_shot(state: State, jet: Jet, move: Move) -> Aim | None:
    """Return the launch that the pilot would make if he had no gun shot."""
    if not move.locks or is_evading(state, jet):
        return None
    heat = _aim(state, jet, Weapon.HEAT, _far_enough(state, jet, move, "heat"))
    in_pairs = jet.radar_missiles > 1 and not jet.missile("radar").reliable
    weapon = Weapon.RADAR_PAIR if in_pairs else Weapon.RADAR
    radar = _aim(state, jet, weapon, _far_enough(state, jet, move, "radar"))
    if heat and (state.sky.hides(jet.hex, jet.altitude) or is_up_sun(state.sky, jet.hex, heat.target.hex)):
        return radar or heat
    return heat or radar


def _far_enough(state: State, jet: Jet, move: Move, seeker: Seeker) -> list[Jet]:
    """List the targets far enough off to launch at. If the nearest is too near, a heat seeker has none."""
    return [
        target
        for target in launch_targets(state, jet, move, seeker)
        if jet.hex.distance(target.hex) >= _shortest_launch(jet, jet.missile(seeker).guidance, target)
    ]


def _shortest_launch(jet: Jet, guidance: Guidance, target: Jet) -> int:
    aspect = quadrant(target.hex, target.heading, jet.hex)
    hexes = {Quadrant.REAR_ARC: 3, Quadrant.REAR_QUARTER: 5}.get(aspect, 8)
    return hexes - 1 if guidance in (Guidance.HW, Guidance.HA) else hexes


def _aim(state: State, jet: Jet, weapon: Weapon, targets: list[Jet]) -> Aim | None:
    if not targets:
        return None
    closest = min(hexsides_between(jet.heading, target.heading) for target in targets)
    best = [target for target in targets if hexsides_between(jet.heading, target.heading) == closest]
    # The awareness die settles a tie, so that the shot which OP4 foresaw is the shot that is taken.
    return Aim(weapon, best[state.awareness_roll % len(best)], tied=len(best) > 1)
