"""The frame of a position: the flights, their trails, and the sky that slides past the bombers."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.boards.contract import Frame, Moment, Piece, Sheet, Tag, Thumbnail, Trail, events_in, looks
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BOX_WIDTH, HEIGHT, PITCH, WIDTH, centre, place, projection, route
from games.boards.drawing.hexmap import Point, shifted
from games.boards.phrases import counted
from rules.core.contract import Event
from rules.dogfight.board import BACK, COLUMNS, LANES, Block
from rules.dogfight.events import Flew, Shifted
from rules.dogfight.scenario import ESCORTS, Altitude, BomberKind, Scenario
from rules.dogfight.state import Phase, State

SPREADS = {1: 0, 2: 50, 3: 34, 4: 26}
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
    pieces, trails = _pieces(state, flown), []
    for unit, blocks in _last_moves(moments).items():
        if piece := pieces.get(unit):
            places = [*(place(block, scenario.altitude, flown) for block in blocks[:-1]), piece.place]
            trails.append(Trail(piece.id, piece.side, places, offset=piece.offset or (0, 0)))
    return Frame(
        projection(scenario.altitude, flown),
        list(pieces.values()),
        trails,
        sheets=[_sheet(state, unit) for unit in range(len(scenario.units))],
        extras=Scenery(str(sky_offset(flown)), scenario.altitude is not Altitude.MEDIUM),
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [replace(piece, offset=(0, 0)) for piece in _pieces(state, 0).values()]
    span = WIDTH / 2.6, HEIGHT / 4.5
    return Thumbnail(projection(state.scenario.altitude, 0), pieces, "deck", 110, span, least_scale=1.3)


def _pieces(state: State, flown: int) -> dict[int, Piece]:
    return {unit: _piece(state, unit, flown) for unit, pose in enumerate(state.poses) if pose}


def _piece(state: State, unit: int, flown: int) -> Piece:
    scenario, pose, sharing = state.scenario, state.pose_of(unit), _sharing(state, unit)
    each, flipped, back = scenario.units[unit], state.counters[unit].flipped, pose.heading == BACK
    tag = Tag(figures=each.name, look="df-pointer") if each.station else Tag(each.letter, look="df-pointer")
    deciding = unit == state.active and not state.over
    return Piece(
        id=wording.piece(scenario, unit),
        side=each.side,
        name=each.name,
        family=silhouette(scenario, unit),
        place=place(pose.block, scenario.altitude, flown),
        heading=270 if back else 90,
        pitch=PITCH * pose.pitch,
        tag=Tag(warning="going home") if flipped else tag,
        looks=[
            LANES[pose.lane],
            *looks(back=back, flipped=flipped, shared=len(sharing) > 1, deciding=deciding),
        ],
        offset=_offset(sharing, unit),
    )


def _last_moves(moments: Sequence[Moment[Scenario, State]]) -> dict[int, list[Block]]:
    """Return the blocks of each flight's last move, shifted back as far as the bombers have since flown."""
    moves: dict[int, list[Block]] = {}
    for event in events_in(moments, Event):
        if isinstance(event, Flew):
            moves[event.unit] = route(event.start, event.rows, event.end)
        elif isinstance(event, Shifted):
            moves = {
                unit: [(x - event.columns, y, lane) for x, y, lane in move] for unit, move in moves.items()
            }
    return moves


def _sheet(state: State, unit: int) -> Sheet:
    each, counter = state.scenario.units[unit], state.counters[unit]
    where = f"{wording.whereabouts(counter.pose)}." if counter.pose else ""
    hits = f" {counted(counter.hits, 'hit')} taken." if counter.hits else ""
    status = "gone" if counter.gone else "going home" if counter.flipped else ""
    return Sheet(each.side, each.name, wording.traits(each.traits), status, [where + hits])
