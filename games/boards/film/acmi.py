"""A game as text in Tacview's ACMI 2.2 format, which https://www.tacview.net/documentation/acmi describes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from enum import IntEnum
from itertools import count, groupby
from math import radians
from typing import NamedTuple

from games.boards.contract import SIDE_COLOURS, AnyPresenter, Moment, Piece
from games.boards.drawing.projection import Place
from games.boards.film.flights import Film, Fix, Flight, Salvo
from rules.core.contract import Seat

# At 0° north and 0° east there is open sea, so a height above the ground is one above sea level too, and a
# degree is as long in both directions. At noon there, the fight is in daylight.
NOON = datetime(2000, 3, 20, 12, tzinfo=UTC)
DEGREE = radians(6_371_000)
"""The metres in one degree of a sphere that has the Earth's mean radius."""
CAVEATS = (
    "The place on Earth and the date are arbitrary. Each turn's moves are flown together. We made up the "
    "paths of missiles, and the last straight flight of an aircraft that is lost before its move."
)
FIRST_ID = 0x101
SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Step(IntEnum):
    """The order of the lines that share a time, so that an event names only objects that exist."""

    PLACE = 0
    SHOT = 1
    LOSS = 2
    REMOVAL = 3


Line = tuple[float, Step, str]
"""A time in turns, a step, and a line of the file."""


class Credits(NamedTuple):
    """What the site knows of a game beside its rows."""

    title: str
    players: Mapping[str, str]
    """The name of whoever holds each seat, by the seat's key."""
    verdict: str
    created: datetime


def acmi_of(presenter: AnyPresenter, moments: Sequence[Moment], credits: Credits) -> str:
    """Return the whole file, from all of a game's rows."""
    film, ruleset, scenario = Film(presenter, moments), moments[0].ruleset, moments[0].scenario
    about = {
        "ReferenceTime": _stamp(NOON),
        "RecordingTime": _stamp(credits.created),
        "ReferenceLongitude": "0",
        "ReferenceLatitude": "0",
        "DataSource": ruleset.title,
        "DataRecorder": "Jet Duel",
        "Title": credits.title,
        "Briefing": presenter.card(scenario).briefing,
        "Debriefing": credits.verdict,
        "Comments": f"A turn lasts {film.stage.seconds:g} seconds. {film.stage.estimates} {CAVEATS}",
    }
    text = ["FileType=text/acmi/tacview", "FileVersion=2.2"]
    text += [f"0,{_properties({name: value})}" for name, value in about.items() if value]
    lines = _lines(film, ruleset.seats(scenario), credits.players)
    timed = [(round(time * film.stage.seconds, 3), step, line) for time, step, line in lines]
    timed.sort(key=lambda line: line[:2])
    for seconds, frame in groupby(timed, key=lambda line: line[0]):
        text += [f"#{_number(seconds, 3)}", *(line for _, _, line in frame)]
    return "\n".join([*text, ""])


def _lines(film: Film, seats: Sequence[Seat], players: Mapping[str, str]) -> Iterator[Line]:
    unused = (f"{number:x}" for number in count(FIRST_ID))
    ids = {flight: next(unused) for flight in film.flights}
    for flight in film.flights:
        yield from _aircraft(flight, ids[flight], _pilot(flight.piece, seats, players))
    for remark, flight in film.remarks:
        yield remark.time, Step.SHOT, _event("Message", ids[flight], f"{flight.piece.name}: {remark.text}")
    for fire, firer, target in film.gunfire:
        text = f"Gunfire from {firer.piece.name} at {target.piece.name}: {fire.text}"
        yield fire.time, Step.SHOT, _event("Message", ids[firer], ids[target], text)
    for salvo in film.salvos:
        yield from _missiles(salvo, ids[salvo.firer], unused)
        yield from _shot_log(salvo, ids[salvo.firer], ids[salvo.target])


def _pilot(piece: Piece, seats: Sequence[Seat], players: Mapping[str, str]) -> str:
    """Name whoever holds the piece's own seat, or else those who hold the seats of its side."""
    keys = [seat.key for seat in seats if seat.side == piece.side]
    names = (players.get(key) for key in ([piece.id] if piece.id in keys else keys))
    return ", ".join(dict.fromkeys(filter(None, names)))


def _aircraft(flight: Flight, own: str, pilot: str) -> Iterator[Line]:
    piece, (first, *later) = flight.piece, flight.fixes
    about = {"Type": "Air+FixedWing", "Name": piece.aircraft or piece.family, "CallSign": piece.name}
    about |= {"Pilot": pilot, **_colours(piece)}
    yield first.time, Step.PLACE, f"{own},{_pose(first)},{_properties(about)}"
    yield from ((fix.time, Step.PLACE, f"{own},{_pose(fix)}") for fix in later)
    if loss := flight.loss:
        kind, words = ("Destroyed", "is knocked out") if loss.downed else ("LeftArea", "leaves the fight")
        yield loss.time, Step.LOSS, _event(kind, own, f"{piece.name} {words}")
        yield loss.time, Step.REMOVAL, f"-{own}"


def _missiles(salvo: Salvo, parent: str, unused: Iterator[str]) -> Iterator[Line]:
    about = {"Type": "Weapon+Missile", "Name": salvo.launch.name, "Parent": parent}
    about |= _colours(salvo.firer.piece)
    for path in salvo.paths:
        own, ((launched, origin), *later) = next(unused), path
        yield launched, Step.PLACE, f"{own},{_point(origin)},{_properties(about)}"
        yield from ((time, Step.PLACE, f"{own},{_point(place)}") for time, place in later)
        if salvo.spent:
            yield path[-1][0], Step.REMOVAL, f"-{own}"


def _shot_log(salvo: Salvo, firer: str, target: str) -> Iterator[Line]:
    """Yield the events of a launch and its result. Tacview lists a `Timeout` event in its log of shots."""
    launch, fire, loss = salvo.launch, salvo.fire, salvo.target.loss
    what = f"{launch.name} from {salvo.firer.piece.name} at {salvo.target.piece.name}"
    yield launch.time, Step.SHOT, _event("Message", firer, target, f"{what}: Launched")
    if fire:
        kills = loss and loss.downed and loss.time == fire.time
        outcome = "Miss" if fire.result != "hit" else "Kill" if kills else "Hit"
        facts = {"SourceId": firer, "AmmoType": launch.name, "AmmoCount": launch.count, "TargetId": target}
        parts = [f"{name}:{value}" for name, value in facts.items()]
        yield fire.time, Step.SHOT, _event("Timeout", *parts, f"Outcome:{outcome}")
        yield fire.time, Step.SHOT, _event("Message", firer, target, f"{what}: {fire.text}")


def _colours(piece: Piece) -> dict[str, str]:
    return dict.fromkeys(("Coalition", "Color"), SIDE_COLOURS[piece.side])


def _pose(fix: Fix) -> str:
    """Return a place and an attitude, both on the globe and on the flat map that Tacview measures by."""
    return _transform(fix.place, fix.bank, fix.pitch, fix.heading, *fix.place[:2], fix.heading)


def _point(place: Place) -> str:
    """Return a place with no attitude, so that Tacview points the object along its path."""
    return _transform(place, place.east, place.north)


def _transform(place: Place, *others: float) -> str:
    globe = (_number(metres / DEGREE, 7) for metres in (place.east, place.north))
    return "T=" + "|".join([*globe, *(_number(value, 2) for value in (place.up, *others))])


def _number(value: float, decimals: int) -> str:
    """Write a number with no exponent, no trailing zero and no minus sign before a zero."""
    return f"{value:z.{decimals}f}".rstrip("0").rstrip(".")


def _stamp(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _properties(values: Mapping[str, str]) -> str:
    return ",".join(f"{name}={_text(value)}" for name, value in values.items() if value)


def _event(*parts: str) -> str:
    """Return an event's line. Bars divide its parts and have no escape, so a bar in a part is broken."""
    return "0,Event=" + "|".join(_text(part).replace("|", "¦") for part in parts)


def _text(value: str) -> str:
    """Return text that stays one value on one line.

    A backslash escapes a comma or a line's end, but the format gives no way to escape the backslash itself.
    It therefore becomes a character that looks the same.
    """
    return SPACES.sub(" ", value).strip().replace("\\", "\N{REVERSE SOLIDUS OPERATOR}").replace(",", "\\,")
