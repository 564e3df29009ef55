"""The frame of a position: the aircraft, their trails, shots and wrecks, and the markers on their charts."""

from collections.abc import Sequence

from games.boards.contract import (
    Frame,
    Moment,
    Piece,
    Sheet,
    Shot,
    Thumbnail,
    Trail,
    Wreck,
    looks,
    when_read,
    without_undone,
)
from games.boards.phrases import percent
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import BANK, PITCHES, PROJECTION, bearing, place, places_along
from games.boards.spitfire.table.contacts import deciding_plane
from games.boards.spitfire.table.ground import surface
from games.boards.spitfire.table.tags import tag
from rules.spitfire import steering
from rules.spitfire.events import Fired, Flew
from rules.spitfire.scenario import Scenario
from rules.spitfire.sighting import points_needed
from rules.spitfire.state import Fate, Plane, State

TRAIL_TURNS = 4
WRECK_TURNS = 2
MOST_SHOTS = 3


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state = moments[-1].state
    moves: dict[str, list[Flew]] = {plane.id: [] for plane in state.planes}
    fired: list[tuple[Moment[Scenario, State], Fired]] = []
    for moment in without_undone(moments):
        for event in moment.events:
            if isinstance(event, Flew):
                moves[event.plane].append(event)
                fired = [each for each in fired if each[1].target[0] != event.plane[0]]
            elif isinstance(event, Fired):
                fired.append((moment, event))
    mover = None if state.stage == "over" else deciding_plane(state)
    wrecks = [plane for plane in state.planes if plane.fate is Fate.SHOT_DOWN]
    trails = [
        _trail(state, plane, moves[plane.id]) for plane in (*wrecks, *state.flying()) if moves[plane.id]
    ]
    return Frame(
        PROJECTION,
        [_piece(state, plane, mover, moves[plane.id]) for plane in state.flying()],
        [trail for trail in trails if len(trail.places) > 1],
        [
            Wreck(p.id, p.side, place(p.hex, p.level), f"{wording.name(state.scenario, p.id)} shot down")
            for p in wrecks
        ],
        [_shot(moment.state, event) for moment, event in fired[-MOST_SHOTS:]],
        when_read(lambda: [_sheet(state, plane) for plane in state.planes]),
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, plane, None, ()) for plane in state.flying() or state.planes]
    return Thumbnail(PROJECTION, pieces, surface(state.scenario), span=(380, 237.5))


def _piece(state: State, plane: Plane, mover: Plane | None, moves: Sequence[Flew]) -> Piece:
    chart = state.chart(plane)
    return Piece(
        id=plane.id,
        side=plane.side,
        name=wording.name(state.scenario, plane.id),
        family=chart.slug,
        aircraft=chart.name,
        place=place(plane.hex, plane.level),
        heading=bearing(state.scenario, plane.facing),
        pitch=PITCHES[plane.attitude],
        bank=_bank(moves[-1]) if moves else 0,
        tag=tag(state, plane, mover),
        flame=2 * plane.hits > chart.hits_to_destroy,
        looks=looks(active=plane is mover),
        offset=(0, 0) if plane.fate else None,
    )


def _bank(flew: Flew) -> int:
    """Return the bank of an aircraft that turned in the last third of its move. No rule depends on it."""
    turns = [step for step in flew.plan.path[-points_needed(flew.plan.speed) :] if step in steering.TURNS]
    return 0 if not turns else BANK if turns[-1] == steering.RIGHT else -BANK


def _trail(state: State, plane: Plane, moves: Sequence[Flew]) -> Trail:
    moves = moves[-(WRECK_TURNS if plane.fate else TRAIL_TURNS) :]
    places, ticks = [place(moves[0].start, moves[0].start_level)], [0]
    for flew in moves:
        if legs := places_along(flew, state.scenario.corner_facing):
            places += legs
            ticks.append(len(places) - 1)
    return Trail(plane.id, plane.side, places, ticks=ticks)


def _shot(state: State, fired: Fired) -> Shot:
    firer, target = state.plane(fired.plane), state.plane(fired.target)
    faces = state.chart(firer).damage(fired.gun, fired.range)
    result = wording.hits(fired.damage) if fired.damage else "missed"
    return Shot(
        firer.id,
        firer.side,
        target.id,
        "guns",
        place(firer.hex, firer.level),
        place(target.hex, target.level),
        "hit" if fired.damage else "miss",
        f"Guns {percent(1 - faces.count(0) / 6)} · rolled {fired.die} · {result}",
    )


def _sheet(state: State, plane: Plane) -> Sheet:
    chart = state.chart(plane)
    marks = (
        f"Level {plane.level}",
        f"climb {plane.climb} of {chart.climb_steps}" if plane.climb else "",
        f"{plane.reversal} ready" if plane.reversal else "",
        wording.duty(plane),
    )
    condition = plane.fate or (f"{plane.hits} of {chart.hits_to_destroy} hits" if plane.hits else "")
    lines = () if plane.fate else (", ".join(filter(None, marks)),)
    return Sheet(plane.side, wording.name(state.scenario, plane.id), chart.name, condition, lines)
