"""The frame of a position: the aircraft, their trails and markers, the impulse, and the control cards."""

from collections.abc import Sequence

from msgspec import Struct

from games.boards.contract import SIDE_COLOURS, Moment, events_in
from games.boards.contract.frames import Frame, Piece, Sheet, Tag, Thumbnail, Trail, Wreck, looks
from games.boards.drawing.hexmap import centre, line_through, pair
from games.boards.drawing.projection import Place
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import BANKS, PITCH, angle, place, projection
from rules.mig_alley_ace.events import Moved
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import IMPULSES, Fate, Manoeuvre, Marker, Plane, State

TRAIL_HEXES = 8


class DrawnMarker(Struct, frozen=True):
    classes: str
    line: str
    at: str
    angle: str
    manoeuvre: str
    levels: str


class Markers(Struct, frozen=True):
    """The manoeuvre markers, the impulse track with the present impulse marked, and the initiative."""

    manoeuvres: list[DrawnMarker]
    impulses: list[tuple[str, bool]]
    initiative: str


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state = moments[-1].state
    flying, moves = state.flying, events_in(moments, Moved)
    return Frame(
        projection(state.scenario),
        [_piece(state, plane) for plane in flying],
        [Trail(str(each.number), each.side, places) for each in flying if (places := _track(each, moves))],
        [
            Wreck(str(plane.number), plane.side, place(plane.hex, plane.altitude), plane.name)
            for plane in state.planes
            if plane.fate is Fate.DESTROYED
        ],
        sheets=[_sheet(state, plane) for plane in state.planes],
        extras=Markers(
            [_marker(plane, plane.marker) for plane in flying if plane.marker],
            [(str(number), number == state.impulse) for number in range(1, IMPULSES + 1)],
            SIDE_COLOURS[state.initiative] + " (passing)" * state.passing,
        ),
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, plane) for plane in state.flying or state.planes]
    return Thumbnail(projection(state.scenario), pieces, state.scenario.ground)


def _piece(state: State, plane: Plane) -> Piece:
    unseen = state.scenario.spotting and all(plane.number not in e.spots for e in state.enemies(plane))
    trouble = "spinning" if plane.spinning else "on fire" if plane.burning else "unseen" * unseen
    condition = f"{f'✕{plane.damage}' if plane.damage else ''} {trouble}".strip()
    return Piece(
        id=str(plane.number),
        side=plane.side,
        name=plane.name,
        family=plane.card.slug,
        place=place(plane.hex, plane.altitude),
        heading=60 * plane.facing,
        pitch=PITCH * plane.climbed,
        bank=BANKS.get(plane.marker.manoeuvre, 0) if plane.marker else 0,
        tag=Tag(str(plane.number), f"▲{plane.altitude} »{plane.speed}", condition),
        flame=plane.burning,
        looks=looks(active=state.queue[:1] == (plane.number,), veiled=unseen),
        offset=(0, 0) if plane.fate else None,
    )


def _track(plane: Plane, moves: list[Moved]) -> list[Place]:
    own = [move for move in moves if move.plane == plane.number][1 - TRAIL_HEXES :]
    start = [place(move.origin, move.altitude - move.climbed) for move in own[:1]]
    return start + [place(move.hex, move.altitude) for move in own]


def _marker(plane: Plane, marker: Marker) -> DrawnMarker:
    at = centre(plane.hex.toward(plane.facing, marker.ahead))
    return DrawnMarker(
        f"s{plane.side}" + " plain" * (marker.manoeuvre is Manoeuvre.STRAIGHT and not marker.levels),
        line_through([centre(plane.hex), at]),
        pair(at),
        str(angle(plane.facing)),
        marker.manoeuvre.value,
        f"{'↑' if marker.levels > 0 else '↓'}{abs(marker.levels)}" if marker.levels else "",
    )


def _sheet(state: State, plane: Plane) -> Sheet:
    card = plane.card
    spots = f"Sees {', '.join(map(str, plane.spots)) or 'nobody'}" if state.scenario.spotting else ""
    lines = (
        f"Speed {plane.speed} of {card.max_level}, altitude {plane.altitude} of {card.ceiling}",
        ", ".join(
            [f"Damage {plane.damage} of {card.capacity}", wording.bursts(plane), *wording.troubles(plane)]
        ),
        f"Marker: {wording.marker(plane.marker)}" if plane.marker else "",
        spots,
    )
    shown = () if plane.fate else tuple(filter(None, lines))
    return Sheet(plane.side, str(plane.number), f"{card.name}, {plane.pilot}", plane.fate or "", shown)
