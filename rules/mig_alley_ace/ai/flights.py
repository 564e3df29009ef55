"""Where an aircraft will fly, and where it could bring its guns to bear, in a form that is quick to read.

The rules fly each marker once, from hex 0, 0 and facing north. The result is kept, and is turned and shifted
to fit every aircraft of the same airframe.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.core.hexes import DIRECTIONS, Hex, Offset, turned
from rules.mig_alley_ace.cards import Card
from rules.mig_alley_ace.gun_chart import GunChart
from rules.mig_alley_ace.manoeuvres import marker_for, marks
from rules.mig_alley_ace.preview import flown
from rules.mig_alley_ace.scenario import Load, Quality
from rules.mig_alley_ace.speed import moves_at, settable_speeds
from rules.mig_alley_ace.state import HARD, IMPULSES, Manoeuvre, Marker, Plane

T = TypeVar("T")

BEYOND = 5
"""How many impulses past the end of its marker an aircraft is followed."""
CRUISE = 5
"""A slower aircraft is expected to speed up to this, if it can, when a new turn begins."""
MIDDLE = 2
"""The altitude from which markers are flown. It leaves room to climb and dive."""
ROW = 4096
"""An offset is looked up as `q * ROW + t`, because one number is quicker to hash than a pair."""
HOLDS_FIRE = -99
"""The aim in an impulse without a move, in which an aircraft cannot fire."""

TURNS = [(*turned(1, 0, hexsides), *turned(0, 1, hexsides)) for hexsides in range(6)]
"""For each number of hexsides clockwise, the columns of the matrix that turns an offset."""

Place = tuple[int, int, int, int]
"""An aircraft's q, t, facing and altitude."""
Pose = tuple[int, int, int, int, int, int, int]
"""An aircraft in one impulse: q, t, facing, altitude, `climbed`, aim, and the moves made since its marker.

The aim is what its marker adds to an attack.
"""
Numbers = tuple[int, ...]
"""What a position adds to an attack, for each facing of the target as the firer sees it."""
Aim = tuple[Numbers, int, int, int, int]
"""A way to cover a hex: the position's numbers, and the firer's facing, altitude, `climbed` and aim."""


class Path(NamedTuple):
    poses: tuple[Pose, ...]
    """The poses in each impulse of the marker, and then in `BEYOND` impulses of straight flight."""
    impulses: int
    """How many impulses the marker takes."""
    speed: int
    """The speed when the marker ends."""
    control: float
    """The chance of passing every check of control."""


SPIN = Path(((0, 0, 0, 0, 0, HOLDS_FIRE, 0),) * (BEYOND + 2), impulses=2, speed=1, control=0)
"""The path of an aircraft that is out of control, and so stays in its hex."""


class Airframe:
    """All that decides how an aircraft flies and where its guns point."""

    def __init__(self, card: Card, chart: GunChart, pilot: Quality, loaded: bool, hurt: bool) -> None:
        self._model = Plane(
            number=1,
            side=0,
            card=card,
            pilot=pilot,
            hex=Hex(0, 0),
            facing=0,
            altitude=MIDDLE,
            speed=1,
            throttle=1,
            ammunition=0,
            load=Load.TANKS if loaded else None,
            structure_hits=hurt,
        )
        self.mounts = _mounts(card, chart)
        """For each facing, the numbers of each offset that the guns cover."""
        self.sights = [{q * ROW + t: each for (q, t), each in covered.items()} for covered in self.mounts]
        nimble = not (loaded or hurt)
        self.agility = [min(4, hexes + loaded or 4) - 1 + 4 * nimble for hexes in (1, *card.turn.hexes)]
        """For each speed, a class from 0 to 7 that says how the aircraft can turn."""
        self._paths: dict[tuple[int, Marker | None, int], Path] = {}

    def path(self, speed: int, marker: Marker | None, impulse: int) -> Path:
        """Fly a marker, beginning after this impulse of the turn."""
        if (path := self._paths.get((speed, marker, impulse))) is None:
            path = self._paths[_shared((speed, marker, impulse))] = _shared(self._fly(speed, marker, impulse))
        return path

    def _fly(self, speed: int, marker: Marker | None, clock: int) -> Path:
        plane, control = replace(self._model, speed=speed, marker=marker), 1.0
        poses: list[Pose] = []
        impulses = loose = 0
        while plane.marker or len(poses) < impulses + BEYOND:
            if clock == IMPULSES:
                allowed = settable_speeds(plane)
                plane = replace(plane, speed=min(max(plane.speed, CRUISE), allowed[-1]))
            clock, aim, marked = clock + 1, HOLDS_FIRE, plane.marker is not None
            if moves_at(plane.speed, clock):
                plane, checks = flown(plane, clock)
                aim, loose = _aim(plane.marker), loose + (not marked)
                for check in checks:
                    control *= check.chance
            if marked:
                impulses, speed = impulses + 1, plane.speed
            place = plane.hex
            poses.append((place.q, place.t, plane.facing, plane.altitude - MIDDLE, plane.climbed, aim, loose))
        return Path(tuple(map(_shared, poses)), impulses, speed, control)

    def onward(self, speed: int, impulse: int, steep: int) -> Iterator[Path]:
        """Yield the path of each safe marker that changes at most `steep` levels."""
        plane = replace(self._model, speed=speed)
        for mark in marks(plane):
            if abs(mark.levels) <= steep:
                path = self.path(speed, marker_for(plane, mark.manoeuvre, mark.levels), impulse)
                if path.control > 0.5:
                    yield path


@lru_cache(64)
def _airframe(card: Card, chart: GunChart, pilot: Quality, loaded: bool, hurt: bool) -> Airframe:
    return Airframe(card, chart, pilot, loaded, hurt)


def airframe_of(plane: Plane, chart: GunChart) -> Airframe:
    shaky = plane.pilot in (Quality.GREEN, Quality.INEXPERIENCED)
    hurt = bool(plane.pilot_hits or plane.structure_hits)
    return _airframe(plane.card, chart, plane.pilot if shaky else Quality.AVERAGE, plane.loaded, hurt)


def _aim(marker: Marker | None) -> int:
    if marker is None or marker.manoeuvre is Manoeuvre.STRAIGHT:
        return 0
    return -3 if marker.manoeuvre in HARD else -2


def _mounts(card: Card, chart: GunChart) -> list[dict[Offset, Numbers]]:
    sights: list[dict[Offset, Numbers]] = [{} for _ in DIRECTIONS]
    mounts = (3, 0) if card.guns and card.guns.tail_attack is not None else (0,)
    for facing, covered in enumerate(sights):
        for mount in mounts:
            for position in chart.positions:
                place, numbers = position.hex(Hex(0, 0), facing + mount), position.by_facing
                numbers = numbers[mount:] + numbers[:mount]
                covered[place.q, place.t] = tuple(HOLDS_FIRE if each == "-" else each for each in numbers)
    return sights


def placed(poses: Sequence[Pose], q: int, t: int, facing: int, altitude: int) -> list[Pose]:
    """Turn and shift poses that began at 0, 0 and faced north."""
    a, c, b, d = TURNS[facing]
    return [
        (
            q + a * dq + b * dt,
            t + c * dq + d * dt,
            (facing + turn) % 6,
            altitude + levels,
            climbed,
            aim,
            loose,
        )
        for dq, dt, turn, levels, climbed, aim, loose in poses
    ]


@lru_cache(512)
def reach(airframe: Airframe, speed: int, impulse: int) -> list[Mapping[int, tuple[Aim, ...]]]:
    """List, for each of `BEYOND` impulses, the hexes that a free aircraft could cover with two markers."""
    steps: list[set[Pose]] = [set() for _ in range(BEYOND)]
    for first in airframe.onward(speed, impulse, steep=1):
        for poses, pose in zip(steps, first.poses, strict=False):
            poses.add((*pose[:6], 0))
        if first.impulses < BEYOND:
            for second in airframe.onward(first.speed, later(impulse, first.impulses), steep=0):
                onward = placed(second.poses[: BEYOND - first.impulses], *first.poses[first.impulses - 1][:4])
                for poses, pose in zip(steps[first.impulses :], onward, strict=True):
                    poses.add((*pose[:6], 0))
    return [_covered(airframe, poses) for poses in steps]


def _covered(airframe: Airframe, poses: set[Pose]) -> dict[int, tuple[Aim, ...]]:
    """Return the ways to cover each hex from these poses, leaving out any that a better aim repeats."""
    best: dict[tuple[int, ...], int] = {}
    for pose in poses:
        if pose[5] > best.get(pose[:5], HOLDS_FIRE):
            best[pose[:5]] = pose[5]
    covered = defaultdict(list)
    for (q, t, facing, altitude, climbed), aim in best.items():
        for (dq, dt), numbers in airframe.mounts[facing].items():
            if dq or dt:
                covered[(q + dq) * ROW + t + dt].append(_shared((numbers, facing, altitude, climbed, aim)))
    return {_shared(place): _shared(tuple(sorted(aims))) for place, aims in covered.items()}


@lru_cache(16_384)
def _shared(value: T) -> T:
    """Return the one kept copy of a value, which saves most of the memory of paths and of `reach`."""
    return value


def later(impulse: int, impulses: int) -> int:
    """Return the impulse of the turn that comes so many after this one."""
    return (impulse + impulses - 1) % IMPULSES + 1 if impulses else impulse


class Flight:
    """One aircraft's coming impulses: its marker, and then straight on."""

    __slots__ = ("agility", "airframe", "control", "end", "impulse", "impulses", "poses", "speed")

    def __init__(self, airframe: Airframe, path: Path, start: Place, impulse: int) -> None:
        self.airframe, self.control = airframe, path.control
        self.impulses, self.speed = path.impulses, path.speed
        self.poses = placed(path.poses, *start)
        self.end = self.poses[path.impulses - 1][:4] if path.impulses else start
        """The place in which the aircraft is next free to choose."""
        self.impulse = later(impulse, path.impulses)
        """The impulse of the turn in which it is next free."""
        self.agility = airframe.agility[path.speed]


def flight_of(plane: Plane, airframe: Airframe, speed: int, marker: Marker | None, impulse: int) -> Flight:
    """Return an aircraft's flight at this speed and with this marker, beginning after this impulse.

    A search meets the same flight again and again. It gets the same object, which other caches can key on.
    """
    start = plane.hex.q, plane.hex.t, plane.facing, plane.altitude
    return _flight(airframe, start, speed, marker, impulse, plane.spinning)


@lru_cache(2048)
def _flight(
    airframe: Airframe, start: Place, speed: int, marker: Marker | None, impulse: int, spinning: bool
) -> Flight:
    return Flight(airframe, SPIN if spinning else airframe.path(speed, marker, impulse), start, impulse)
