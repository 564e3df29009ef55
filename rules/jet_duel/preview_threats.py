"""The attacks that enemies could make on the active jet before it next moves."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.hexes import Hex, hexsides_between
from rules.jet_duel.actions import BURNER, GENTLE_LEFT, GENTLE_RIGHT, Fly, Vertical
from rules.jet_duel.altitude import altitude_after
from rules.jet_duel.arcs import in_fire_zone, in_radar_arc, offset
from rules.jet_duel.energy import throttle_bar
from rules.jet_duel.firing import throttled
from rules.jet_duel.gunfire import gun_targets
from rules.jet_duel.launching import aspect_bar, has_lock, launch_targets, locks
from rules.jet_duel.preview import Prospect, preview_flight, preview_guns, preview_missile, telling_throttles
from rules.jet_duel.preview_launches import a_turn_later, flown_on, preview_launch
from rules.jet_duel.routes import Route, routes, turning_bar, verticals
from rules.jet_duel.state import LAST_TURN, Jet, Launch, Seeker, State
from rules.jet_duel.units import Altitude

GUN_RANGE = 2
SEEKERS: tuple[Seeker, ...] = ("heat", "radar")


class Threat(NamedTuple):
    chance: float
    enemy: int
    weapon: str
    """The weapon is "guns", "heat" or "radar"."""
    in_flight: bool = False
    """True for a missile that has already been launched."""


class Threats:
    """Finds the most dangerous attack on one jet, for each way in which it might end its move.

    It supposes that an enemy keeps awareness and finds the other jets unmoved. Work that the endings share is
    done only once.
    """

    def __init__(self, state: State, jet: Jet) -> None:
        marked = tuple(other.launch.target for other in state.jets if other.launch)
        # The second flight's enemies move in the next turn, if there is one.
        theirs = replace(state, turn=state.turn + jet.side, move=None, engaged=(), marked=marked)
        self._hunters = [
            _Hunter(replace(theirs, active=index))
            for index, enemy in enumerate(state.jets)
            if enemy.side != jet.side and (enemy.launch or not enemy.fate) and theirs.turn <= LAST_TURN
        ]
        self._known: dict[tuple[object, ...], Threat | None] = {}

    def worst(self, jet: Jet, fired_on: int | None = None) -> Threat | None:
        """Return the likeliest hit on a jet that ends its move like this, having attacked `fired_on`."""
        ending = jet.hex, jet.altitude, jet.heading, jet.airspeed, jet.burned, jet.just_fired, fired_on
        if ending not in self._known:
            worst = None
            for hunter in self._hunters:
                worst = hunter.beat(worst, jet, fired_on)
            self._known[ending] = worst
        return self._known[ending]


class _Run(NamedTuple):
    """A flight that an enemy might make, and how it can end."""

    fly: Fly
    route: Route
    ends: tuple[Prospect, ...]


class _Hunter:
    """One enemy's search for a shot. Plain geometry rules out most flights, and the rules judge the rest."""

    def __init__(self, state: State) -> None:
        self.state, self.jet = state, state.mover
        self._known_runs: dict[tuple[Vertical, Hex | None, bool], list[_Run]] = {}
        self._seekers = [seeker for seeker in SEEKERS if self.jet.missiles_left(seeker)]

    def beat(self, worst: Threat | None, target: Jet, fired_on: int | None) -> Threat | None:
        """Return this enemy's best attack if it is likelier to hit than `worst`, and otherwise `worst`."""
        jet, least = self.jet, worst.chance if worst else 0.0
        if jet.launch and jet.launch.target == target.id:
            chance = preview_launch(self.state.with_jet(target), jet, jet.launch).hit
            if chance > least:
                least, worst = chance, Threat(chance, jet.id, jet.launch.seeker, in_flight=True)
        if jet.fate or jet.shaken:
            return worst
        if self._might_gun(target):
            chance = max(self._gun_chances(target, fired_on == jet.id), default=0)
            if chance > least:
                least, worst = chance, Threat(chance, jet.id, "guns")
        if self._seekers and has_lock(self.state, jet, target):
            for seeker in self._seekers:
                if (chance := self._launch_chance(target, seeker, least)) > least:
                    least, worst = chance, Threat(chance, jet.id, seeker)
        return worst

    @cached_property
    def _altitudes(self) -> list[tuple[Vertical, Altitude]]:
        """Each open change of altitude, with the altitude that it leads to, from the lowest."""
        return [(each, altitude_after(self.jet, each)) for each in verticals(self.state, self.jet)]

    @cached_property
    def _later(self) -> State:
        return a_turn_later(self.state)

    def _runs(self, vertical: Vertical, altitude: Altitude, target: Jet, turning: bool) -> list[_Run]:
        """Return the flights to one altitude, which have a gentle turn or none."""
        jet = self.jet
        in_the_way = target.altitude == altitude and jet.hex.distance(target.hex) <= jet.airspeed
        key = vertical, target.hex if in_the_way else None, turning
        if key not in self._known_runs:
            state = self.state.with_jet(target)
            flights = [
                (Fly(vertical, route.path, turn), route)
                for route in routes(state, jet, vertical)
                for turn in ((GENTLE_LEFT, GENTLE_RIGHT) if turning else (None,))
                # Whether a forced turn may be gentle depends on the target, so `_gun_chances` asks again.
                if (turn and route.forces_turn) or not turning_bar(state, jet, vertical, route, turn)
            ]
            self._known_runs[key] = [_Run(*each, preview_flight(state, *each).prospects) for each in flights]
        return self._known_runs[key]

    def _might_gun(self, target: Jet) -> bool:
        jet = self.jet
        return bool(
            jet.bursts
            and not jet.launch
            and jet.hex.distance(target.hex) <= jet.airspeed + GUN_RANGE
            and hexsides_between(jet.heading, target.heading) < 3
            and (jet.solitaire or sum(offset(jet.hex, jet.heading, target.hex)) >= 1)
        )

    def _gun_chances(self, target: Jet, fired_on: bool) -> Iterator[float]:
        state = self.state.with_jet(target)
        for vertical, altitude in self._altitudes:
            if abs(altitude - target.altitude) > 1:
                continue
            for turning in (False, True):
                for fly, route, ends in self._runs(vertical, altitude, target, turning):
                    if route.end.distance(target.hex) > GUN_RANGE or (
                        route.forces_turn and turning_bar(state, self.jet, vertical, route, fly.turn)
                    ):
                        continue
                    yield sum([end.chance * _gun_chance(state, end, target, fired_on) for end in ends])

    def _launch_chance(self, target: Jet, seeker: Seeker, least: float) -> float:
        """Return the best chance that a launch hits, or `least` if no launch is better than that."""
        jet, state, later = self.jet, self.state.with_jet(target), self._later.with_jet(flown_on(target))
        locked = locks(state, jet)
        for ceiling, ends in sorted(self._launch_places(later, target, seeker), key=lambda each: -each[0]):
            for end in ends:
                if ceiling <= least:
                    break
                move = replace(end.move, locks=locked)
                if any(each.id == target.id for each in launch_targets(state, end.jet, move, seeker)):
                    launch = _launch(end.jet, seeker, target)
                    for throttle in telling_throttles(state, end.jet, move):
                        launcher = throttled(end.jet, move, throttle)
                        least = max(least, preview_launch(later, launcher, launch, least).hit)
                        if ceiling <= least or seeker == "heat":
                            break
        return least

    def _launch_places(
        self, later: State, target: Jet, seeker: Seeker
    ) -> Iterator[tuple[float, list[Prospect]]]:
        """Yield the ends of the flights to each hex that might allow a launch, with a chance that none beats.

        A missile is never worse for being launched or guided from lower down, so that bounds the chance.
        """
        guidance, by_hex = self.jet.missile(seeker).guidance, dict[Hex, list[Prospect]]()
        for vertical, altitude in self._altitudes:
            for _, route, (end,) in self._runs(vertical, altitude, target, turning=False):
                if in_radar_arc(end.jet, target.hex, target.altitude):
                    by_hex.setdefault(route.end, []).append(end)
        ahead = later.jet(target.id).hex
        for place, ends in by_hex.items():
            if place.distance(ahead) >= guidance.minimum_range and not aspect_bar(guidance, place, target):
                lowest = ends[0].jet
                guiding = replace(lowest, altitude=Altitude(lowest.altitude - 2), pitch=0, guided=True)
                yield preview_missile(later, guiding, _launch(lowest, seeker, target)).hit, ends


def _launch(jet: Jet, seeker: Seeker, target: Jet) -> Launch:
    return Launch(seeker, target.id, jet.hex, jet.altitude, seeker == "radar" and jet.radar_missiles > 1)


def _gun_chance(state: State, end: Prospect, target: Jet, fired_on: bool) -> float:
    jet, move = end.jet, end.move
    if not in_fire_zone(jet, move.steps, target.hex, target.altitude):
        return 0.0
    if all(each.id != target.id for each in gun_targets(state, jet, move)):
        return 0.0
    fastest = end.throttle if throttle_bar(state, jet, move, BURNER) else BURNER
    return preview_guns(state, replace(jet, attacked=True) if fired_on else jet, move, fastest, target).hit
