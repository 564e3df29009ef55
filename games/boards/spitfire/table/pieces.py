"""The frame of a position: the aircraft, their trails and wrecks, and the markers on their charts."""

from collections.abc import Sequence

from games.boards.contract import Frame, Moment, Piece, Sheet, Tag, Thumbnail, Trail, Wreck, events_in, looks
from games.boards.phrases import counted
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import PITCHES, PROJECTION, bearing, corners, courses, place
from games.boards.spitfire.table.ground import surface
from rules.spitfire.events import Flew
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import Attitude, Fate, Plane, State

TILTS = {Attitude.LEVEL: "", Attitude.NOSE_UP: "↑", Attitude.NOSE_DOWN: "↓"}


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state, last = moments[-1].state, {flew.plane: flew for flew in events_in(moments, Flew)}
    return Frame(
        PROJECTION,
        [_piece(state, plane) for plane in state.flying()],
        [_trail(state, plane, last[plane.id]) for plane in state.flying() if plane.id in last],
        [Wreck(p.id, p.side, place(p.hex, p.level), p.id) for p in state.planes if p.fate is Fate.SHOT_DOWN],
        sheets=[_sheet(state, plane) for plane in state.planes],
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, plane) for plane in state.flying() or state.planes]
    return Thumbnail(PROJECTION, pieces, surface(state.scenario), span=(380, 237.5))


def _piece(state: State, plane: Plane) -> Piece:
    chart, hits = state.chart(plane), f"✕{plane.hits}" if plane.hits else ""
    return Piece(
        id=plane.id,
        side=plane.side,
        name=f"{chart.name} {plane.id}",
        family=chart.slug,
        place=place(plane.hex, plane.level),
        heading=bearing(state.scenario, plane.facing),
        pitch=PITCHES[plane.attitude],
        tag=Tag(plane.id, f"▲{plane.level}{TILTS[plane.attitude]} »{plane.speed}", hits),
        looks=looks(active=state.stage == "move" and state.to_move()[0] is plane),
        offset=(0, 0) if plane.fate else None,
    )


def _trail(state: State, plane: Plane, flew: Flew) -> Trail:
    """Return the trail of a move, with its change of height shared evenly among its legs."""
    hexes = corners(courses(state.scenario, flew))
    rise = (flew.level - flew.start_level) / (len(hexes) - 1)
    return Trail(plane.id, plane.side, [place(at, flew.start_level + rise * n) for n, at in enumerate(hexes)])


def _sheet(state: State, plane: Plane) -> Sheet:
    chart = state.chart(plane)
    marks = (
        f"Maximum speed {chart.top_speed(plane.hits)}",
        f"climb step {plane.climb} of {chart.climb_steps}",
        f"{plane.reversal} ready" if plane.reversal else "",
        wording.duty(plane),
    )
    condition = plane.fate or f"{plane.hits} of {counted(chart.hits_to_destroy, 'hit')}"
    lines = () if plane.fate else (wording.whereabouts(state, plane), ", ".join(filter(None, marks)))
    return Sheet(plane.side, plane.id, chart.name, condition, lines)
