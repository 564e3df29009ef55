"""What moves: the flights, their trails, and the sky that slides past the bombers."""

from collections.abc import Sequence

from games.boards.contract import Context, Moment, without_undone
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BOX_WIDTH, HEIGHT, WIDTH, angle, centre, placing, route
from games.boards.drawing.hexmap import Point, bounds, line_through, pair
from rules.dogfight.board import BACK, COLUMNS, LANES
from rules.dogfight.events import Flew, Shifted
from rules.dogfight.scenario import ESCORTS, Altitude, BomberKind, Scenario
from rules.dogfight.state import Phase, State

SPREADS = {1: 0, 2: 50, 3: 34, 4: 26}
"""The distance between counters that share a block, by their number."""
BOMBER_SHAPES = {BomberKind.LATE_HEAVY: "heavy", BomberKind.KAMIKAZE: "fighter-bomber"}


def silhouette(scenario: Scenario, unit: int) -> str:
    flights = (*scenario.interceptors.flights, *scenario.escorts.flights)
    if unit < len(flights):
        return flights[unit].shape.value
    return BOMBER_SHAPES.get(scenario.bombers.kind, scenario.bombers.kind.value)


def _sharing(state: State, unit: int) -> list[int]:
    """The units in this one's block, from left to right: nose to nose, or the newcomer behind."""
    escorts, block = state.scenario.flights[ESCORTS], state.pose_of(unit).block
    waiting = escorts.start if state.phase is Phase.BOMBER else state.first_unmoved

    def order(other: int) -> tuple[int, int]:
        age = (waiting - 1 - other) % escorts.stop if other < escorts.stop else escorts.stop
        heading = state.pose_of(other).heading
        return -heading, heading * age

    return sorted((n for n, pose in enumerate(state.poses) if pose and pose.block == block), key=order)


def spot(state: State, unit: int) -> Point:
    (x, y), sharing = centre(state.pose_of(unit).block), _sharing(state, unit)
    return x + SPREADS[len(sharing)] * (2 * sharing.index(unit) - len(sharing) + 1) // 2, y


def columns_flown(state: State) -> int:
    shifts = state.marker + (state.phase in (Phase.BOMBER, Phase.ESCORT, Phase.FORFEITED))
    return sum(map(state.scenario.shift, range(shifts)))


def sky_offset(columns: int) -> int:
    """The scenery repeats after one board's width."""
    return -BOX_WIDTH * (columns % COLUMNS)


def frame(moments: Sequence[Moment]) -> Context:
    state: State = moments[-1].state
    scenario = state.scenario
    return {
        "counters": [_counter(state, unit) for unit, pose in enumerate(state.poses) if pose],
        "trails": _trails(state, moments),
        "sky": sky_offset(columns_flown(state)),
        "low": scenario.altitude is not Altitude.MEDIUM,
        "sheets": [_sheet(state, unit) for unit in range(len(scenario.units))],
    }


def thumbnail(state: State) -> Context:
    shown = [(unit, pose) for unit, pose in enumerate(state.poses) if pose]
    box = bounds([centre(pose.block) for _, pose in shown], 110)
    _, _, width, depth = map(int, box.split())
    return {
        "box": box,
        "scale": f"{max(1.3, 2.6 * width / WIDTH, 4.5 * depth / HEIGHT):.1f}",
        "counters": [
            (state.scenario.units[unit].side, silhouette(state.scenario, unit), placing(pose))
            for unit, pose in shown
        ],
    }


def _counter(state: State, unit: int) -> Context:
    scenario, counter, pose = state.scenario, state.counters[unit], state.pose_of(unit)
    looks = {
        "back": pose.heading == BACK,
        "flipped": counter.flipped,
        "shared": len(_sharing(state, unit)) > 1,
        "deciding": unit == state.active and not state.over,
    }
    return {
        "id": wording.piece(scenario, unit),
        "unit": scenario.units[unit],
        "lane": LANES[pose.lane],
        "classes": " ".join(name for name, applies in looks.items() if applies),
        "silhouette": silhouette(scenario, unit),
        "at": pair(spot(state, unit)),
        "angle": angle(pose),
        "badge_x": -13 * pose.heading,
        "flipped": counter.flipped,
    }


def _trails(state: State, moments: Sequence[Moment]) -> list[tuple[int, str]]:
    """Each flight's last move, which falls back with it."""
    routes: dict[int, list[Point]] = {}
    for event in (event for moment in without_undone(moments) for event in moment.events):
        if isinstance(event, Flew):
            routes[event.unit] = route(event.start, event.rows, event.end)
        elif isinstance(event, Shifted):
            shift = BOX_WIDTH * event.columns
            routes = {unit: [(max(x - shift, 0), y) for x, y in points] for unit, points in routes.items()}
    return [
        (state.scenario.units[unit].side, line_through([*points[:-1], spot(state, unit)]))
        for unit, points in routes.items()
        if state.counters[unit].pose
    ]


def _sheet(state: State, unit: int) -> Context:
    each, counter = state.scenario.units[unit], state.counters[unit]
    return {
        "unit": each,
        "traits": wording.traits(each.traits),
        "status": "gone" if counter.gone else "going home" if counter.flipped else "",
        "place": wording.whereabouts(counter.pose) if counter.pose else "",
        "hits": counter.hits,
    }
