"""What an action would do, worked out by the code that resolves it. No dice are rolled."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.core.modifiers import Modifiers
from rules.jet_duel.actions import BURNER, COAST, Fire, Fly, Throttle, Weapon
from rules.jet_duel.combat import hit_points, odds, uses_machine_guns
from rules.jet_duel.energy import STOPPING_SHORT_BRAKES, burner_bar, points_after, throttle_bar, throttles
from rules.jet_duel.events import Outcome
from rules.jet_duel.firing import launch_of, throttled
from rules.jet_duel.flying import flown
from rules.jet_duel.gunfire import gun_modifiers
from rules.jet_duel.missiles import failure, missile_modifiers
from rules.jet_duel.routes import Route
from rules.jet_duel.state import Jet, Launch, Move, State
from rules.jet_duel.turning import TurnRoll, turn_roll
from rules.jet_duel.units import SpeedPoints, airspeed_at


class Prospect(Struct, frozen=True):
    """One way that a flight can end."""

    chance: float
    jet: Jet
    move: Move
    throttle: Throttle
    """The mildest legal throttle: coasting, or the braking or afterburner that the flight demands."""
    points: SpeedPoints


class FlightPreview(Struct, frozen=True):
    roll: TurnRoll | None
    prospects: tuple[Prospect, ...]
    """The flight with its turn made, and then with it failed. There is only one if no roll can change it."""


class AttackPreview(Struct, frozen=True):
    target: int
    weapon: str
    modifiers: Modifiers
    odds: Mapping[Outcome, float]
    """The chance of each outcome. It is empty in mock combat, and if the attack fails without a roll."""
    hit_points: int = 0
    failure: str | None = None
    guidance: float = 1.0
    """The chance that a radar missile that is still to be guided will be. The odds suppose that it is."""

    @property
    def hit_if_made(self) -> float:
        """The chance that the attack damages or downs its target, or scores hit points in mock combat."""
        if self.odds:
            return self.odds[Outcome.DAMAGED] + self.odds[Outcome.DOWNED]
        return float(self.hit_points > 0)

    @property
    def hit(self) -> float:
        return self.guidance * self.hit_if_made


def preview_flight(state: State, fly: Fly, route: Route) -> FlightPreview:
    """Work out how a legal flight along its route can end."""
    roll = None
    if fly.turn and not route.forces_turn:
        roll = turn_roll(state.mover, fly.vertical, route.path, fly.turn)
    made = roll.chance if roll else 1.0
    prospects = []
    for chance, turn_made in ((made, True), (round(1 - made, 1), False)):
        if chance:
            jet, move = flown(state, fly, route, turn_made)
            throttle = _least_throttle(state, jet, move)
            prospects.append(Prospect(chance, jet, move, throttle, points_after(jet, move, throttle)))
    return FlightPreview(roll, tuple(prospects))


def _least_throttle(state: State, jet: Jet, move: Move) -> Throttle:
    if move.stopped_short:
        return Throttle(brakes=STOPPING_SHORT_BRAKES)
    return BURNER if throttle_bar(state, jet, move, COAST) else COAST


def usual_throttle(state: State, jet: Jet, move: Move) -> Throttle:
    """Return the throttle that a pilot sets unless he has reason not to, which is the mildest one allowed.

    It is the afterburner if the jet would otherwise be at airspeed 2 and no heat seeker is after the jet.
    """
    mildest = _least_throttle(state, jet, move)
    if mildest is not COAST or airspeed_at(points_after(jet, move, COAST)) > 2:
        return mildest
    hunted = any(launch.seeker == "heat" for _, launch in state.launches_at(jet))
    return COAST if hunted or burner_bar(state, jet) else BURNER


def telling_throttles(state: State, jet: Jet, move: Move) -> Iterator[Throttle]:
    """Yield the usual throttle, and then one for each other airspeed, since a shot may depend on that."""
    usual = usual_throttle(state, jet, move)
    yield usual
    airspeeds = {airspeed_at(points_after(jet, move, usual))}
    for throttle in throttles(state, jet, move):
        if (airspeed := airspeed_at(points_after(jet, move, throttle))) not in airspeeds:
            airspeeds.add(airspeed)
            yield throttle


def preview_guns(state: State, jet: Jet, move: Move, throttle: Throttle, target: Jet) -> AttackPreview:
    jet = throttled(jet, move, throttle)
    return _attack(state, jet, target, "guns", gun_modifiers(state, jet, move, target))


def preview_arrival(state: State, jet: Jet, fire: Fire) -> AttackPreview | None:
    """Work out the attack that last turn's missile makes at the end of this activation, if there is one."""
    return preview_missile(state, replace(jet, guided=fire.guide), jet.launch) if jet.launch else None


def after_firing(jet: Jet, move: Move, fire: Fire) -> Jet:
    """Return the jet after a `Fire` action, for previewing attacks on it. No ammunition is deducted."""
    shot, guns = fire.shot, bool(fire.shot and fire.shot.weapon is Weapon.GUNS)
    launch = launch_of(jet, shot) if shot and not guns else None
    return replace(throttled(jet, move, fire.throttle), fired_guns=guns, guided=fire.guide, launch=launch)


def preview_missile(state: State, launcher: Jet, launch: Launch) -> AttackPreview:
    """Work out a missile's attack, if it were made now with the launcher like this."""
    target = state.jet(launch.target)
    preview = _attack(
        state, launcher, target, launch.seeker, missile_modifiers(state, launcher, launch, target)
    )
    cause = failure(launcher, launch, target)
    return replace(preview, odds={}, hit_points=0, failure=cause) if cause else preview


def _attack(state: State, firer: Jet, target: Jet, weapon: str, modifiers: Modifiers) -> AttackPreview:
    machine_guns = uses_machine_guns(firer, weapon)
    if state.scenario.mock_combat:
        points = hit_points(modifiers.total, machine_guns, target.pilot)
        return AttackPreview(target.id, weapon, modifiers, {}, points)
    return AttackPreview(target.id, weapon, modifiers, odds(modifiers.total, machine_guns))
