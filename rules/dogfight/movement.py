"""Movement and altitude change, weaving and turning: what a flight could fly in an empty sky."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.dogfight.board import CLIMB, DIVE, LANES, LEVEL, PITCHES, ROWS, Pose
from rules.dogfight.scenario import Altitude, Traits

FEWEST_BLOCKS = {CLIMB: 1, LEVEL: 1, DIVE: 2}
MOST_BLOCKS = {CLIMB: 1, LEVEL: 2, DIVE: 3}
LOWEST_HIGH_ROW = 3


class Bar(NamedTuple):
    """Why something is not allowed, and the slug of the rule."""

    why: str
    rule: str


class Handling(NamedTuple):
    """All that a flight's manoeuvres depend on, besides its pose."""

    heavy: bool
    slow: bool
    lagging: bool
    """True for a slow flight while the turn marker is in an odd box."""
    altitude: Altitude

    def is_high(self, y: int) -> bool:
        return y >= LOWEST_HIGH_ROW or self.altitude is Altitude.VERY_LOW


class Manoeuvre(NamedTuple):
    """A whole move, from any column and in either heading."""

    rows: tuple[int, ...]
    """The flight's row after each block that it moves."""
    y: int
    lane: int
    pitch: int
    reverses: bool

    def end_from(self, start: Pose) -> Pose:
        heading = start.heading
        x = start.x + heading * len(self.rows)
        return Pose(x, self.y, self.lane, -heading if self.reverses else heading, self.pitch)


Ending = tuple[int, int, int, int, bool]
"""How a move ends: the blocks moved, the row, the lane, the pitch, and whether the heading is reversed."""


class Repertoire(NamedTuple):
    flyable: Mapping[Ending, Manoeuvre]
    barred: Mapping[Ending, Bar]
    by_block: Mapping[tuple[int, int, int], list[Manoeuvre]]
    """The flyable manoeuvres, by blocks moved, row and lane."""


def handling_of(traits: Traits, marker: int, altitude: Altitude) -> Handling:
    return Handling(traits.heavy, traits.slow, traits.slow and marker % 2 == 1, altitude)


def repertoire(start: Pose, handling: Handling) -> Repertoire:
    return _repertoire(start.y, start.lane, start.pitch, handling)


def manoeuvre_to(start: Pose, end: Pose, handling: Handling) -> Manoeuvre | Bar:
    known, blocks = repertoire(start, handling), (end.x - start.x) * start.heading
    ending = (blocks, end.y, end.lane, end.pitch, end.heading != start.heading)
    if found := known.flyable.get(ending) or known.barred.get(ending):
        return found
    if ending[:3] not in known.by_block:
        reach = {
            CLIMB: "A climbing flight moves exactly 1 block, diagonally up.",
            LEVEL: "A level flight moves 1 or 2 blocks ahead, and can weave only after 1.",
            DIVE: "A diving flight moves 2 or 3 blocks ahead, and can weave only after 2.",
        }
        return Bar(f"That block is out of reach. {reach[start.pitch]}", "movement")
    if end.heading != start.heading:
        return Bar("To reverse, a flight must start level, move 1 block and weave.", "turning")
    return Bar("Pitch changes by only one notch after each block.", "movement")


@cache
def _repertoire(y: int, lane: int, pitch: int, handling: Handling) -> Repertoire:
    flyable: dict[Ending, Manoeuvre] = {}
    barred: dict[Ending, Bar] = {}
    for rows, pitches in _paths((y,), (pitch,)):
        path_bar = _bar_on_path(rows, pitches, handling)
        for manoeuvre in _finishes(rows, pitches, lane):
            ending = (len(manoeuvre.rows), *manoeuvre[1:])
            if bar := path_bar or _bar_on_finish(y, pitch, manoeuvre, handling):
                barred.setdefault(ending, bar)
            else:
                # Paths with one ending span the same rows, so cloud cannot tell them apart.
                flyable.setdefault(ending, manoeuvre)
    by_block: dict[tuple[int, int, int], list[Manoeuvre]] = {}
    for ending, manoeuvre in flyable.items():
        by_block.setdefault(ending[:3], []).append(manoeuvre)
    return Repertoire(flyable, barred, by_block)


Trace = tuple[int, ...]
"""A flight's rows, or its pitches: first at the start of a move, and then after each block moved."""


def _paths(rows: Trace, pitches: Trace) -> Iterator[tuple[Trace, Trace]]:
    moved, first, last = len(rows) - 1, pitches[0], pitches[-1]
    if moved >= FEWEST_BLOCKS[first]:
        yield rows, pitches
    if moved < MOST_BLOCKS[first] and 0 <= rows[-1] + last < ROWS:
        for pitch in PITCHES:
            if abs(pitch - last) <= 1 or first == CLIMB:
                yield from _paths((*rows, rows[-1] + last), (*pitches, pitch))


def _finishes(rows: Trace, pitches: Trace, lane: int) -> Iterator[Manoeuvre]:
    flown, y, first, pitch = rows[1:], rows[-1], pitches[0], pitches[-1]
    yield Manoeuvre(flown, y, lane, pitch, reverses=False)
    if first != CLIMB and len(flown) == FEWEST_BLOCKS[first]:
        for beside, drop, reverses in product((lane - 1, lane + 1), (0, 1), (False, True)):
            if beside in LANES and y - drop >= 0:
                yield Manoeuvre(flown, y - drop, beside, pitch, reverses)


_GROUND = Bar("A flight in the lowest row cannot dive: the ground is just below.", "low-altitude")


def _bar_on_path(rows: Trace, pitches: Trace, handling: Handling) -> Bar | None:
    first, moved, starts_high = pitches[0], len(rows) - 1, handling.is_high(rows[0])
    high = (
        "At very low altitude"
        if handling.altitude is Altitude.VERY_LOW
        else "At or above the bombers’ height"
    )
    if moved > FEWEST_BLOCKS[first] and starts_high and pitches[1] > first:
        return Bar(f"{high}, pitching up after the first block forfeits the extra block.", "movement")
    if pitches[-2:] == (CLIMB, CLIMB) and handling.is_high(rows[-1]):
        return Bar(f"{high}, a flight that has climbed must pitch down.", "movement")
    if handling.altitude is not Altitude.MEDIUM and (0, DIVE) in zip(rows, pitches, strict=True):
        return _GROUND
    if handling.heavy and first == DIVE and CLIMB in pitches:
        return Bar("Heavy fighters that start in a dive cannot pitch up into a climb.", "heavy-fighters")
    if handling.heavy and first == CLIMB and DIVE in pitches:
        return Bar("Heavy fighters that start in a climb cannot pitch down into a dive.", "heavy-fighters")
    if handling.slow and moved == 3:
        return Bar("Slow fighters never move a third block.", "slow-fighters")
    if handling.slow and first == LEVEL and moved == 2:
        if pitches[1] == CLIMB:
            return Bar("Slow fighters stop as soon as they pitch up into a climb.", "slow-fighters")
        if starts_high and handling.lagging and pitches[1] != DIVE:
            return Bar("On even turns, slow fighters must dive to move a second block.", "slow-fighters")
        if starts_high and pitches[2] == CLIMB:
            return Bar(f"{high}, slow fighters cannot climb after a second block.", "slow-fighters")
    return None


def _bar_on_finish(y: int, first: int, move: Manoeuvre, handling: Handling) -> Bar | None:
    if move.reverses and first == DIVE:
        return Bar("A flight that starts in a dive is too fast to reverse.", "turning")
    if move.reverses and move.pitch == CLIMB:
        return Bar("A flight cannot both reverse and pitch up into a climb.", "turning")
    if move.y < move.rows[-1] and move.pitch == CLIMB:
        return Bar("A flight cannot both drop a row and pitch up into a climb.", "weaving")
    if handling.altitude is not Altitude.MEDIUM and (move.y, move.pitch) == (0, DIVE):
        return _GROUND
    if handling.heavy and move.reverses and move.pitch == DIVE:
        return Bar("Heavy fighters cannot both reverse and pitch down into a dive.", "heavy-fighters")
    if handling.slow and y - move.y == 3:
        return Bar("Slow fighters never drop three rows in one move.", "slow-fighters")
    return None
