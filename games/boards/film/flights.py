"""A whole game as paths through time, for a reader that draws straight lines between their points.

Times count turns, as those of happenings do, and the moves of one turn are all flown together.
"""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from math import atan2, ceil, cos, degrees, dist, hypot, radians, sin
from typing import NamedTuple

from games.boards.contract import AnyPresenter, Frame, Moment, Piece, without_undone
from games.boards.contract.film import Fire, Happening, Launch, Loss, Move, Remark
from games.boards.drawing.projection import Place

MOST_BANK = 45
"""The degrees of bank at a sharp bend in the middle of a move."""
MISSILE_LEGS = 4
SALVO_GAP = 0.1
"""The part of a turn between missiles that are launched together."""


class Fix(NamedTuple):
    """An aircraft's place and attitude at one time."""

    time: float
    place: Place
    heading: float
    pitch: float = 0
    bank: float = 0


@dataclass
class Leg:
    """All that an aircraft flies between one time at which it moves and the next."""

    time: float
    places: list[Place]
    arrival: Piece | None = None
    """The piece as a frame shows it at the end of the leg, if any frame does."""


@dataclass(eq=False)
class Flight:
    piece: Piece
    """The piece as the first frame that has it shows it."""
    entry: float
    legs: list[Leg] = field(default_factory=list)
    loss: Loss | None = None
    fixes: list[Fix] = field(default_factory=list)

    def place_at(self, time: float) -> Place:
        later = bisect_right(self.fixes, time, key=lambda fix: fix.time)
        if later in (0, len(self.fixes)):
            return self.fixes[max(later - 1, 0)].place
        before, after = self.fixes[later - 1 : later + 1]
        return _between(before.place, after.place, (time - before.time) / (after.time - before.time))


@dataclass(eq=False)
class Salvo:
    """Missiles that were launched together."""

    launch: Launch
    firer: Flight
    target: Flight
    fire: Fire | None = None
    """What became of the missiles, if the game says."""
    paths: list[list[tuple[float, Place]]] = field(default_factory=list)
    """The times and places of each missile."""
    spent: bool = False
    """The missiles are gone at the end of their paths, and are not still in flight."""


class Film:
    """The aircraft, missiles, gunfire and remarks of a game, without the rows that were undone."""

    def __init__(self, presenter: AnyPresenter, moments: Sequence[Moment]) -> None:
        standing = [moment for moment in without_undone(moments) if moment.restores is None]
        rows = [(moment, list(presenter.happenings(moment))) for moment in standing]
        self.stage = presenter.stage(standing[0].state)
        self.flights: list[Flight] = []
        self.salvos: list[Salvo] = []
        self.gunfire: list[tuple[Fire, Flight, Flight]] = []
        self.remarks: list[tuple[Remark, Flight]] = []
        # A game that was copied from another begins with the turn of its first happening.
        self.end: float = next((_turn_before(happenings[0].time) for _, happenings in rows if happenings), 0)
        """The time of the last happening."""
        self._latest: dict[str, Flight] = {}
        self._under_way: dict[tuple[str, str], deque[Salvo]] = defaultdict(deque)
        for moment, happenings in rows:
            self._read(presenter.frame([moment]), happenings, is_first=moment is standing[0])
        for flight in self.flights:
            flight.fixes = _fixes(flight, self.stage.cell)
        for salvo in self.salvos:
            self._fly(salvo)

    def _read(self, frame: Frame, happenings: Sequence[Happening], is_first: bool) -> None:
        pieces = {piece.id: piece for piece in frame.pieces}
        for piece in frame.pieces:
            if piece.id not in self._latest or self._latest[piece.id].loss:
                self._latest[piece.id] = Flight(piece, self.end)
                self.flights.append(self._latest[piece.id])
        if is_first:
            happenings = [*self._launches_in(frame), *(each for each in happenings if each.piece in pieces)]
        for happening in happenings:
            self._follow(happening)
        for name in {each.piece for each in happenings if isinstance(each, Move)}:
            self._latest[name].legs[-1].arrival = pieces.get(name)
        # A presenter need not tell of losses, so a piece is also lost when the frame no longer has it.
        for name, flight in self._latest.items():
            if name not in pieces and not flight.loss:
                flight.loss = Loss(self.end, name, any(wreck.piece == name for wreck in frame.wrecks))

    def _launches_in(self, frame: Frame) -> list[Launch]:
        """List the missiles that are already in flight when a copied game begins."""
        flying = (shot for shot in frame.shots if shot.weapon != "guns" and not shot.result)
        return [Launch(self.end, shot.firer, shot.target, shot.weapon, "Missile") for shot in flying]

    def _follow(self, happening: Happening) -> None:
        if happening.time < self.end:
            raise ValueError(f"{happening} comes after time {self.end}.")
        self.end = happening.time
        match happening:
            case Move(time, piece, places):
                flight = self._latest[piece]
                if flight.loss:
                    raise ValueError(f"{piece} moves after it is lost.")
                if not flight.legs or flight.legs[-1].time < time:
                    flight.legs.append(Leg(time, []))
                flight.legs[-1].places += places
            case Launch(_, piece, target, weapon) if piece in self._latest and target in self._latest:
                self.salvos.append(Salvo(happening, self._latest[piece], self._latest[target]))
                self._under_way[piece, weapon].append(self.salvos[-1])
            case Fire(_, piece, target, "guns"):
                self.gunfire.append((happening, self._latest[piece], self._latest[target]))
            case Fire(_, piece, _, weapon) if self._under_way[piece, weapon]:
                self._under_way[piece, weapon].popleft().fire = happening
            case Loss(_, piece):
                self._latest[piece].loss = self._latest[piece].loss or happening
            case Remark(_, piece):
                self.remarks.append((happening, self._latest[piece]))

    def _fly(self, salvo: Salvo) -> None:
        """Curve each missile towards its target. A miss goes half a cell wide.

        A missile with no result flies for at most a turn, and gets halfway.
        """
        launched, fire = salvo.launch.time, salvo.fire
        end = fire.time if fire else min(launched + 1, self.end)
        reach = 1 if fire else (end - launched) / 2
        wide = self.stage.cell / 2 if fire and fire.result != "hit" else 0
        salvo.spent = fire is not None or end < self.end
        for number in range(salvo.launch.count):
            start = launched + (end - launched) * min(SALVO_GAP * number, 0.5)
            origin = salvo.firer.place_at(start)
            aside = _heading(origin, salvo.target.place_at(end), 0) + 90
            path = [(start, origin)]
            for leg in range(1, MISSILE_LEGS + 1 if end > start else 0):
                time = end - (end - start) * (1 - leg / MISSILE_LEGS)
                aim = _onward(salvo.target.place_at(time), aside, wide)
                path.append((time, _between(origin, aim, reach * leg / MISSILE_LEGS)))
            salvo.paths.append(path)


def _turn_before(time: float) -> int:
    """Return the time at which the turn that holds this time begins."""
    return max(ceil(time) - 1, 0)


def _fixes(flight: Flight, cell: float) -> list[Fix]:
    piece = flight.piece
    # A piece may have moved by the end of the row that brings it in.
    first = flight.legs[0].places if flight.legs else []
    start = first[0] if len(first) > 1 else piece.place
    fixes, speed = [Fix(flight.entry, start, piece.heading, piece.pitch, piece.bank)], cell
    for leg in flight.legs:
        if fixes[-1].time < _turn_before(leg.time):
            fixes.append(fixes[-1]._replace(time=_turn_before(leg.time)))
        if (last := fixes[-1]).time < leg.time:
            fixes += _along(leg, last)
            flown = sum(dist(a[:2], b[:2]) for a, b in pairwise([last.place, *leg.places]))
            speed = flown / (leg.time - last.time)
        else:
            fixes[-1] = last._replace(place=leg.places[-1])
    # An aircraft that is lost before its move would hang still until then, so it flies straight on.
    if flight.loss and (last := fixes[-1]).time < (lost := flight.loss.time):
        if last.time < _turn_before(lost):
            fixes.append(last := last._replace(time=_turn_before(lost)))
        fixes.append(Fix(lost, _onward(last.place, last.heading, speed * (lost - last.time)), last.heading))
    return fixes


def _along(leg: Leg, start: Fix) -> list[Fix]:
    """Return a fix for each bend of a leg and one for its end, timed so that the speed is steady."""
    places = [place for place, _ in groupby([start.place, *leg.places])]
    stretches = list(pairwise(places))
    lengths = list(accumulate(dist(*stretch) for stretch in stretches))
    headings = [_heading(*stretch, start.heading) for stretch in stretches] or [start.heading]
    fixes = []
    for (before, bend), flown, (inward, outward) in zip(stretches, lengths, pairwise(headings), strict=False):
        time = start.time + (leg.time - start.time) * flown / lengths[-1]
        turn = (outward - inward + 180) % 360 - 180
        bank = max(-MOST_BANK, min(turn, MOST_BANK))
        fixes.append(Fix(time, bend, (inward + turn / 2) % 360, _pitch(before, bend), bank))
    if piece := leg.arrival:
        return [*fixes, Fix(leg.time, places[-1], piece.heading, piece.pitch, piece.bank)]
    return [*fixes, Fix(leg.time, places[-1], headings[-1], _pitch(*stretches[-1]) if stretches else 0)]


def _heading(start: Place, end: Place, if_vertical: float) -> float:
    east, north = end.east - start.east, end.north - start.north
    return degrees(atan2(east, north)) % 360 if east or north else if_vertical


def _pitch(start: Place, end: Place) -> float:
    return degrees(atan2(end.up - start.up, hypot(end.east - start.east, end.north - start.north)))


def _onward(place: Place, heading: float, metres: float) -> Place:
    east, north, up = place
    return Place(east + metres * sin(radians(heading)), north + metres * cos(radians(heading)), up)


def _between(start: Place, end: Place, share: float) -> Place:
    return Place(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))
