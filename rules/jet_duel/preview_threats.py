"""Who could shoot at the active jet before it next moves."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from rules.core.hexes import Hex, hexsides_between
from rules.jet_duel.actions import GENTLE_LEFT, GENTLE_RIGHT, Fly, Vertical, Weapon
from rules.jet_duel.altitude import altitude_after
from rules.jet_duel.arcs import in_frontal_arc, offset
from rules.jet_duel.firing import shots
from rules.jet_duel.flying import flown
from rules.jet_duel.launching import aspect_bar, has_lock
from rules.jet_duel.routes import Route, routes, turning_bar, verticals
from rules.jet_duel.state import Jet, Seeker, State
from rules.jet_duel.units import Altitude, turned

GUN_RANGE = 2
SEEKERS: tuple[Seeker, ...] = ("heat", "radar")

Threat = tuple[int, str]
"""An enemy's ID, with "guns" or "missile"."""


class Threats:
    """Finds the enemies that could shoot at one jet, for each place where it might end its move.

    It supposes that an enemy keeps awareness, makes any gentle turn, and finds the other jets unmoved. Work
    that the places share is done only once.
    """

    def __init__(self, state: State, jet: Jet) -> None:
        marked = tuple(other.launch.target for other in state.jets if other.launch)
        self._hunters = [
            _Hunter(replace(state, active=index, move=None, engaged=(), marked=marked))
            for index, enemy in enumerate(state.jets)
            if enemy.side != jet.side and not enemy.fate and not enemy.shaken
        ]
        self._known: dict[tuple[Hex, int, int], tuple[Threat, ...]] = {}

    def at(self, jet: Jet) -> tuple[Threat, ...]:
        """Return the shots that enemies could take on their next moves, if the jet ended up like this."""
        pose = jet.hex, jet.altitude, jet.heading
        if (found := self._known.get(pose)) is None:
            found = self._known[pose] = tuple([each for hunter in self._hunters for each in hunter.of(jet)])
        return found


class _Hunter:
    """One enemy's search for a shot. Plain geometry rules out most flights, and the rules judge the rest."""

    def __init__(self, state: State) -> None:
        self.state, self.jet = state, state.mover
        self._routes: dict[tuple[Vertical, Hex | None], list[Route]] = {}

    def of(self, target: Jet) -> Iterator[Threat]:
        jet = self.jet
        if (
            jet.bursts
            and jet.hex.distance(target.hex) <= jet.airspeed + GUN_RANGE
            and hexsides_between(jet.heading, target.heading) < 3
            and sum(offset(jet.hex, jet.heading, target.hex)) >= 1
            and any(self._gun_runs(target))
        ):
            yield jet.id, "guns"
        armed = jet.heat_seekers or jet.radar_missiles
        if armed and has_lock(self.state, jet, target) and any(self._launch_runs(target)):
            yield jet.id, "missile"

    @cached_property
    def _altitudes(self) -> list[tuple[Vertical, Altitude]]:
        return [(each, altitude_after(self.jet, each)) for each in verticals(self.state, self.jet)]

    def _routes_to(self, vertical: Vertical, altitude: Altitude, target: Jet) -> list[Route]:
        """Return the enemy's routes to one altitude. The target affects them only at its own altitude."""
        key = vertical, target.hex if target.altitude == altitude else None
        if key not in self._routes:
            self._routes[key] = routes(self.state.with_jet(target), self.jet, vertical)
        return self._routes[key]

    def _gun_runs(self, target: Jet) -> Iterator[bool]:
        for vertical, altitude in self._altitudes:
            if abs(altitude - target.altitude) > 1:
                continue
            for route in self._routes_to(vertical, altitude, target):
                if route.end.distance(target.hex) > GUN_RANGE:
                    continue
                for turn in (None, GENTLE_LEFT, GENTLE_RIGHT):
                    heading = turned(self.jet.heading, turn.hand if turn else 0)
                    ahead = min(offset(route.end, heading, target.hex)) >= 0
                    if ahead and hexsides_between(heading, target.heading) < 2:
                        yield Weapon.GUNS in self._weapons(Fly(vertical, route.path, turn), route, target)

    def _launch_runs(self, target: Jet) -> Iterator[bool]:
        jet = self.jet
        classes = [jet.missile(seeker).guidance for seeker in SEEKERS if jet.missiles_left(seeker)]
        # The flights that end nearest the target's height are the likeliest to keep their lock.
        for vertical, altitude in sorted(self._altitudes, key=lambda each: abs(each[1] - target.altitude)):
            for route in self._routes_to(vertical, altitude, target):
                if in_frontal_arc(route.end, jet.heading, target.hex) and not all(
                    aspect_bar(guidance, route.end, target) for guidance in classes
                ):
                    yield bool(self._weapons(Fly(vertical, route.path), route, target) - {Weapon.GUNS})

    def _weapons(self, fly: Fly, route: Route, target: Jet) -> set[Weapon]:
        state = self.state.with_jet(target)
        if turning_bar(state, self.jet, fly.vertical, route, fly.turn):
            return set()
        moved, move = flown(state, fly, route, turn_made=True)
        return {shot.weapon for shot in shots(state, moved, move) if shot.target == target.id}
