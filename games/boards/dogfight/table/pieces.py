"""The frame of a position: the flights, their tags, and the sky that slides past the bombers."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.boards.contract import Frame, Moment, Piece, Sheet, Tag, Thumbnail, looks, when_read
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import (
    BOX_WIDTH,
    HEIGHT,
    PITCH,
    STAND_OFF,
    WIDTH,
    centre,
    place,
    projection,
)
from games.boards.dogfight.table.history import History
from games.boards.drawing.hexmap import Point, shifted
from games.boards.phrases import counted, signed
from rules.dogfight.board import BACK, COLUMNS, LANES
from rules.dogfight.choices import deciding_unit
from rules.dogfight.encounters import is_fire_asked
from rules.dogfight.scenario import ESCORTS, INTERCEPTORS, Altitude, BomberKind, Scenario
from rules.dogfight.stacking import Surroundings
from rules.dogfight.state import Phase, State

SPREADS = {1: 0, 2: 2 * STAND_OFF, 3: 34, 4: 26}
"""The map units between counters that share a block, by the number of counters in the block."""
BOMBER_SHAPES = {BomberKind.LATE_HEAVY: "heavy", BomberKind.KAMIKAZE: "fighter-bomber"}


class Scenery(Struct, frozen=True):
    offset: str
    low: bool


def silhouette(scenario: Scenario, unit: int) -> str:
    flights = (*scenario.interceptors.flights, *scenario.escorts.flights)
    if unit < len(flights):
        return flights[unit].shape.value
    return BOMBER_SHAPES.get(scenario.bombers.kind, scenario.bombers.kind.value)


def _sharing(state: State, unit: int) -> list[int]:
    """List the units in this unit's block, in the order in which they are drawn from left to right.

    Units with opposite headings are nose to nose. Of those with one heading, the last to arrive is behind.
    """
    escorts, block = state.scenario.flights[ESCORTS], state.pose_of(unit).block
    waiting = escorts.start if state.phase is Phase.BOMBER else state.first_unmoved

    def order(other: int) -> tuple[int, int]:
        age = (waiting - 1 - other) % escorts.stop if other < escorts.stop else escorts.stop
        heading = state.pose_of(other).heading
        return -heading, heading * age

    return sorted((n for n, pose in enumerate(state.poses) if pose and pose.block == block), key=order)


def _offset(sharing: list[int], unit: int) -> Point:
    return SPREADS[len(sharing)] * (2 * sharing.index(unit) - len(sharing) + 1) // 2, 0


def spot(state: State, unit: int) -> Point:
    """Return the point at which a unit's counter is drawn."""
    return shifted(centre(state.pose_of(unit).block), _offset(_sharing(state, unit), unit))


def columns_flown(state: State) -> int:
    shifts = state.marker + (state.phase in (Phase.BOMBER, Phase.ESCORT, Phase.FORFEITED))
    return sum(map(state.scenario.shift, range(shifts)))


def sky_offset(columns: int) -> int:
    """Return the scenery's x offset once the bombers have flown `columns`. It repeats every board's width."""
    return -BOX_WIDTH * (columns % COLUMNS)


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state = moments[-1].state
    scenario, flown = state.scenario, columns_flown(state)
    pieces, history = _pieces(state, flown), History(moments, flown)
    return Frame(
        projection(scenario.altitude, flown),
        list(pieces.values()),
        history.trails(pieces),
        history.wrecks(),
        history.shots(),
        sheets=when_read(lambda: [_sheet(state, side) for side in (INTERCEPTORS, ESCORTS)]),
        extras=Scenery(str(sky_offset(flown)), scenario.altitude is not Altitude.MEDIUM),
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [replace(piece, offset=(0, 0)) for piece in _pieces(state, 0).values()]
    span = WIDTH / 2.6, HEIGHT / 4.5
    return Thumbnail(projection(state.scenario.altitude, 0), pieces, "sky", 110, span, least_scale=1.3)


def _pieces(state: State, flown: int) -> dict[int, Piece]:
    return {unit: _piece(state, unit, flown) for unit, pose in enumerate(state.poses) if pose}


def _piece(state: State, unit: int, flown: int) -> Piece:
    scenario, pose, sharing = state.scenario, state.pose_of(unit), _sharing(state, unit)
    each, flipped, back = scenario.units[unit], state.counters[unit].flipped, pose.heading == BACK
    mover = None if state.over else deciding_unit(state)
    return Piece(
        id=wording.piece(scenario, unit),
        side=each.side,
        name=wording.name(scenario, unit),
        family=silhouette(scenario, unit),
        aircraft=each.aircraft,
        place=place(pose.block, scenario.altitude, flown),
        heading=270 if back else 90,
        pitch=PITCH * pose.pitch,
        tag=_tag(state, unit, mover),
        flame=state.counters[unit].hits > 0,
        looks=[
            LANES[pose.lane],
            "formation",
            *looks(flipped=flipped, shared=len(sharing) > 1, active=unit == mover),
        ],
        offset=_offset(sharing, unit),
    )


def _tag(state: State, unit: int, mover: int | None) -> Tag:
    scenario, pose, counter = state.scenario, state.pose_of(unit), state.counters[unit]
    each = scenario.units[unit]
    viewer = None if mover is None or mover == unit else state.counters[mover].pose
    flying = each.aircraft if each.station else wording.speed(pose.pitch, each.traits)
    return Tag(
        wording.name(scenario, unit),
        f"{wording.height(pose.y - viewer.y) if viewer else wording.FLYING[pose.pitch]} · {flying}",
        "going home" if counter.flipped else "pinned" * (unit == mover and _is_pinned(state)),
        wording.hits(counter.hits) if counter.hits else wording.traits(each.traits),
        look="df-pointer" * (state.phase is Phase.SET_UP),
        height=signed(pose.y - viewer.y, "±0") if viewer else "",
        bearing=wording.bearing(viewer, pose) if viewer else "",
    )


def _is_pinned(state: State) -> bool:
    return not is_fire_asked(state) and Surroundings.of(state).pinned


def _sheet(state: State, side: int) -> Sheet:
    """Return a side's strength, with a line for each of its units that is hit or out of the fight."""
    scenario, lines = state.scenario, []
    for unit, counter in enumerate(state.counters):
        status = "gone" if counter.gone else "going home" * counter.flipped
        hits = f"{counted(counter.hits, 'hit')} taken" * bool(counter.hits)
        if scenario.units[unit].side == side and (status or hits):
            lines.append(f"{wording.name(scenario, unit)}: {', '.join(filter(None, (hits, status)))}")
    flights = scenario.flights[side]
    left = sum(not state.counters[flight].gone for flight in flights)
    title = f"{left} of {len(flights)} flights" if flights else "no escort"
    return Sheet(side, (scenario.interceptors, scenario.escorts)[side].name, title, lines=lines)
