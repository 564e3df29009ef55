"""The best bursts by and at one aircraft, from now until it has flown its marker and is about to move again.

docs/mig-alley-ace.md lists what this assumes of the dice and of the other aircraft.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.hexes import Hex
from rules.mig_alley_ace.gunfire import Shot, aim, can_attack, turret_chance, under_turrets
from rules.mig_alley_ace.loads import is_over_target
from rules.mig_alley_ace.manoeuvres import STRAIGHT_ON, advanced, marker_for, marks
from rules.mig_alley_ace.movement import Check
from rules.mig_alley_ace.preview import flown
from rules.mig_alley_ace.speed import moves_at, usual_speed
from rules.mig_alley_ace.state import IMPULSES, Fate, Phase, Plane, State

Track = list[tuple[int, Plane]]
"""Times on the state's clock, each with the aircraft as it is in that impulse's Attack Segment."""


class Course(Enum):
    """What an enemy is taken to be flying."""

    MARKED = auto()
    """The marker that he has on the map."""
    STRAIGHT = auto()
    """Straight and level, after that marker."""
    CHOSEN = auto()
    """Any other manoeuvre after that marker, and then straight and level."""


class Burst(NamedTuple):
    chance: float
    clock: int
    enemy: Plane
    course: Course


class Outlook(NamedTuple):
    """What comes of flying one marker. All but `shot` and `risk` suppose that the pilot keeps control."""

    end: Plane
    """The aircraft when it has flown the marker, or left the map, or the game has ended."""
    clock: int
    checks: Sequence[Check]
    control: float
    """The chance of passing all the checks."""
    shot: float
    risk: float
    best: Burst | None
    threat: Burst | None


class Foresight:
    """Looks ahead for one side. It remembers where the enemy can be, so ask one about all of a decision."""

    def __init__(self, state: State, side: int) -> None:
        self._state, self._scenario, self._now = state, state.scenario, state.clock
        self._last = state.scenario.victory.turns * IMPULSES
        turrets = [plane.card.turrets.reach for plane in state.planes if plane.card.turrets]
        self._reach = max([state.scenario.gun_chart.reach, *turrets])
        unset = state.queue if state.phase is Phase.SPEED else ()
        enemies = [plane for plane in state.flying if plane.side != side]
        enemies = [replace(e, speed=usual_speed(e)) if e.number in unset else e for e in enemies]
        # For each enemy, and each impulse from now on, every way in which he could then be flying.
        self._futures = [[[(enemy, Course.MARKED)]] for enemy in enemies]
        self._nearby: dict[tuple[int, Hex], list[tuple[Plane, Course]]] = {}

    def outlook(self, plane: Plane) -> Outlook:
        """Foresee the flight of an aircraft's marker. An aircraft that has none flies one hex straight."""
        plane, clock = replace(plane, marker=plane.marker or STRAIGHT_ON), self._now
        track: Track = []
        checks: list[Check] = []
        outcomes: list[tuple[float, Track]] = []
        control = 1.0
        while plane.marker and clock < self._last:
            clock += 1
            before = self._throttled(plane, clock)
            plane, due = self._moved(before, clock)
            for check in due:
                spin = [*track, *self._staying(_spinning(before, plane, check), clock)]
                outcomes.append((control * (1 - check.chance), spin))
                control *= check.chance
            checks += due
            if plane.marker:
                track.append((clock, plane))
        if not plane.marker and not plane.fate:
            track += self._staying(plane, clock)
        best, threat = self._best(track), self._threat(track)
        shot = control * _chance(best) + sum(p * _chance(self._best(each)) for p, each in outcomes)
        risk = control * _chance(threat) + sum(p * _chance(self._threat(each)) for p, each in outcomes)
        return Outlook(plane, clock, checks, control, shot, risk, best, threat)

    def risk_in_place(self, plane: Plane) -> float:
        """Return the risk to an aircraft that is deciding whether to fire, until it next moves."""
        return _chance(self._threat(self._staying(plane, self._now)))

    def _throttled(self, plane: Plane, clock: int) -> Plane:
        """Return an aircraft as an impulse begins. In a new turn it goes back to the speed last set."""
        if clock % IMPULSES != 1 or clock // IMPULSES < self._state.turn or plane.spinning:
            return plane
        return replace(plane, speed=usual_speed(plane), throttle=usual_speed(plane))

    def _moved(self, plane: Plane, clock: int) -> tuple[Plane, Sequence[Check]]:
        """Return an aircraft after an impulse's movement, and the checks that it must have passed."""
        if not moves_at(plane.speed, clock):
            return plane, ()
        after, checks = flown(plane, clock)
        if self._scenario.map:
            # A roll is flown to its marker first, so it can cross the edge although it would end on the map.
            ahead = plane.hex.toward(plane.facing) if after.hex != plane.hex else plane.hex
            if not (self._scenario.holds(ahead) and self._scenario.holds(after.hex)):
                return replace(after, fate=Fate.LEFT, marker=None), ()
        if after.load and is_over_target(self._scenario, after):
            after = replace(after, load=None)
        return after, checks

    def _staying(self, plane: Plane, since: int) -> Track:
        """List the impulses that an aircraft spends in its hex, from the one in which it arrived."""
        track = [(since, plane)]
        for clock in range(since + 1, self._last + 1):
            plane = self._throttled(plane, clock)
            if moves_at(plane.speed, clock):
                break
            track.append((clock, plane))
        return track

    def _onward(self, flights: list[tuple[Plane, Course]], clock: int) -> Iterator[tuple[Plane, Course]]:
        """Yield the ways in which an enemy can be flying in this impulse, given those of the one before."""
        for flight in flights:
            for enemy, course in _with_next_marker(*flight):
                if enemy.spinning and moves_at(enemy.speed, clock):
                    continue
                after, checks = self._moved(self._throttled(enemy, clock), clock)
                if not after.fate and (not checks or all(check.chance for check in checks)):
                    yield after, course

    def _near(self, clock: int, place: Hex) -> list[tuple[Plane, Course]]:
        """List every way in which an enemy can be within the range of guns from a hex in this impulse."""
        if (found := self._nearby.get((clock, place))) is None:
            found = self._nearby[clock, place] = []
            impulses, reach = clock - self._now, self._reach
            for future in self._futures:
                if future[0][0][0].hex.distance(place) <= impulses + reach:
                    while len(future) <= impulses:
                        future.append(list(self._onward(future[-1], self._now + len(future))))
                    found += [each for each in future[impulses] if each[0].hex.distance(place) <= reach]
        return found

    def _best(self, track: Track) -> Burst | None:
        return _likeliest(
            Burst(self._hit_chance(plane, enemy), clock, enemy, course)
            for clock, plane in track
            if can_attack(plane, clock)
            for enemy, course in self._near(clock, plane.hex)
            if course is not Course.CHOSEN
        )

    def _threat(self, track: Track) -> Burst | None:
        return _likeliest(
            Burst(self._hit_chance(enemy, plane), clock, enemy, course)
            for clock, plane in track
            for enemy, course in self._near(clock, plane.hex)
            if can_attack(enemy, clock) and (clock > self._now or enemy.number in self._state.queue)
        )

    def _hit_chance(self, firer: Plane, target: Plane) -> float:
        """Return the chance that a burst does damage, supposing that the firer has spotted the target."""
        scenario = self._scenario
        if scenario.spotting:
            firer = replace(firer, spots=(target.number,))
        if turrets := firer.card.turrets:
            return turret_chance(turrets, target) if under_turrets(scenario, firer, target) else 0
        shot = aim(scenario, firer, target)
        return shot.chance if isinstance(shot, Shot) else 0


class BlindForesight(Foresight):
    """Foresees an aircraft's flight but no bursts, for a game without aids."""

    def _near(self, clock: int, place: Hex) -> list[tuple[Plane, Course]]:
        return []


def _with_next_marker(enemy: Plane, course: Course) -> list[tuple[Plane, Course]]:
    """Return an enemy as he is, or with each marker that he could place if he has just flown his own."""
    if course is not Course.MARKED or enemy.marker or enemy.spinning:
        return [(enemy, course)]
    markers = [marker_for(enemy, mark.manoeuvre, mark.levels) for mark in marks(enemy) if enemy.ammunition]
    chosen = [(replace(enemy, marker=marker), Course.CHOSEN) for marker in markers if marker != STRAIGHT_ON]
    return [(enemy, Course.STRAIGHT), *chosen]


def _spinning(before: Plane, after: Plane, failed: Check) -> Plane:
    """Return an aircraft that has failed a check in its move. Only a stall lets it finish the manoeuvre."""
    if failed.cause != "stall":
        after = replace(after, facing=before.facing, speed=max(1, advanced(before)[0].speed))
    return replace(after, spinning=True, marker=None, spots=())


def _likeliest(bursts: Iterable[Burst]) -> Burst | None:
    return max((burst for burst in bursts if burst.chance), key=lambda burst: burst.chance, default=None)


def _chance(burst: Burst | None) -> float:
    return burst.chance if burst else 0.0
