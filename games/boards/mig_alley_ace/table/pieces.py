"""The frame of a position: the aircraft with their tags and markers, and the control cards."""

from collections.abc import Sequence

from msgspec import Struct

from games.boards.contract import Moment, events_in
from games.boards.contract.frames import Frame, Piece, Sheet, Tag, Thumbnail, Wreck, looks, when_read
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import BANKS, PITCH, PROJECTION, marker_arrow, place
from games.boards.mig_alley_ace.names import name_of
from games.boards.mig_alley_ace.table import contacts, traces
from games.boards.phrases import relative_height, signed
from rules.core.contract import Event
from rules.mig_alley_ace.manoeuvres import STRAIGHT_ON
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import Fate, Plane, State


class Markers(Struct, frozen=True):
    """The manoeuvre markers, each as its side's class, the SVG path of its arrow, and its label."""

    arrows: list[tuple[str, str, str]]


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state, happened = moments[-1].state, events_in(moments, Event)
    arrows = [
        (f"s{plane.side}", marker_arrow(plane, marker), wording.manoeuvre(marker) * (marker != STRAIGHT_ON))
        for plane in state.flying
        if (marker := plane.marker)
    ]
    return Frame(
        PROJECTION,
        [_piece(state, plane) for plane in state.flying],
        traces.trails(state, happened),
        [
            Wreck(
                str(plane.number), plane.side, place(plane.hex, plane.altitude), name_of(state, plane.number)
            )
            for plane in state.planes
            if plane.fate is Fate.DESTROYED
        ],
        traces.shots(state, happened),
        when_read(lambda: [_sheet(state, plane) for plane in state.planes]),
        Markers(arrows),
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, plane) for plane in state.flying or state.planes]
    return Thumbnail(PROJECTION, pieces, state.scenario.ground)


def _piece(state: State, plane: Plane) -> Piece:
    unseen = state.scenario.spotting and all(plane.number not in e.spots for e in state.enemies(plane))
    return Piece(
        id=str(plane.number),
        side=plane.side,
        name=name_of(state, plane.number),
        family=plane.card.slug,
        aircraft=plane.card.name,
        place=place(plane.hex, plane.altitude),
        heading=60 * plane.facing,
        pitch=PITCH * plane.climbed,
        bank=BANKS.get(plane.marker.manoeuvre, 0) if plane.marker else 0,
        tag=_tag(state, plane, unseen),
        flame=plane.burning,
        looks=looks(active=state.queue[:1] == (plane.number,), veiled=unseen),
        offset=(0, 0) if plane.fate else None,
    )


def _tag(state: State, plane: Plane, unseen: bool) -> Tag:
    troubles = ("spinning", plane.spinning), ("on fire", plane.burning), ("unseen", unseen)
    warning = next((word for word, applies in troubles if applies), "damaged" * bool(plane.damage))
    name = name_of(state, plane.number)
    if not state.queue or plane is state.actor:
        return Tag(name, f"level {plane.altitude} · speed {plane.speed}", warning)
    above = plane.altitude - state.actor.altitude
    figures = f"{relative_height(above, 'level')} · speed {plane.speed}"
    bearing = contacts.bearing(state.actor, plane)
    return Tag(name, figures, warning, height=signed(above, "±0"), bearing=bearing)


def _sheet(state: State, plane: Plane) -> Sheet:
    card = plane.card
    lines = [
        f"Speed {plane.speed} of {card.max_level}, level {plane.altitude} of {card.ceiling}",
        ", ".join(
            [f"Damage {plane.damage} of {card.capacity}", wording.bursts(plane), *wording.troubles(plane)]
        ),
    ]
    if plane.marker:
        lines.append(f"Marker: {wording.marker(plane.marker)}")
    if state.scenario.spotting:
        lines.append(f"Sees {', '.join(name_of(state, number) for number in plane.spots) or 'nobody'}")
    title = f"{card.name}, {plane.pilot} pilot"
    return Sheet(
        plane.side, name_of(state, plane.number), title, plane.fate or "", () if plane.fate else lines
    )
