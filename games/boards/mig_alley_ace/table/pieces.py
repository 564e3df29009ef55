"""What moves: aircraft, their trails and markers, the impulse, and the control cards."""

from collections.abc import Sequence

from games.boards.contract import SIDE_COLOURS, Context, Moment, without_undone
from games.boards.drawing.hexmap import Point, bounds, centre, line_through, pair
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.table.ground import ceiling
from rules.mig_alley_ace.events import Moved
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import IMPULSES, Fate, Manoeuvre, Marker, Plane, State

TRAIL_HEXES = 8


def angle(facing: int) -> int:
    """Degrees clockwise from east."""
    return 60 * facing - 90


def height(scenario: Scenario, altitude: int) -> str:
    return f"{(altitude + 0.5) / (ceiling(scenario) + 1):.2f}"


def frame(moments: Sequence[Moment]) -> Context:
    state: State = moments[-1].state
    trails: dict[int, list[Point]] = {}
    for moment in without_undone(moments):
        for event in moment.events:
            if isinstance(event, Moved):
                trails.setdefault(event.plane, [centre(event.origin)]).append(centre(event.hex))
    flying = state.flying
    return {
        "planes": [_counter(state, plane) for plane in flying],
        "trails": [
            (f"s{plane.side}", line_through(trails[plane.number][-TRAIL_HEXES:]))
            for plane in flying
            if plane.number in trails
        ],
        "markers": [_marker(plane, plane.marker) for plane in flying if plane.marker],
        "wrecks": [
            (f"s{p.side}", pair(centre(p.hex)), p.name) for p in state.planes if p.fate is Fate.DESTROYED
        ],
        "impulses": [(str(number), number == state.impulse) for number in range(1, IMPULSES + 1)],
        "initiative": SIDE_COLOURS[state.initiative] + " (passing)" * state.passing,
        "sheets": [_sheet(state, plane) for plane in state.planes],
    }


def thumbnail(state: State) -> Context:
    planes = state.flying or state.planes
    box = bounds([centre(plane.hex) for plane in planes], 170)
    _, _, width, depth = map(int, box.split())
    return {
        "box": box,
        "surface": state.scenario.ground,
        "scale": f"{max(width, depth * 1.6) / 330:.1f}",
        "planes": [_counter(state, plane) for plane in planes],
    }


def _counter(state: State, plane: Plane) -> Context:
    x, y = centre(plane.hex)
    stack = [other for other in state.flying if other.hex == plane.hex]
    stacked = len(stack) > 1 and plane in stack
    if stacked:
        shift = 14 * 1j ** (4 * stack.index(plane) / len(stack) - 1.5)
        x, y = x + round(shift.real), y + round(shift.imag)
    unseen = state.scenario.spotting and all(plane.number not in e.spots for e in state.enemies(plane))
    trouble = "spinning" if plane.spinning else "on fire" if plane.burning else "unseen" * unseen
    active = state.queue[:1] == (plane.number,)
    return {
        "id": str(plane.number),
        "side": f"s{plane.side}",
        "classes": f"s{plane.side}" + " active" * active + " stacked" * stacked + " veiled" * unseen,
        "shape": plane.card.slug,
        "at": pair((x, y)),
        "angle": str(angle(plane.facing)),
        "altitude": str(plane.altitude),
        "speed": str(plane.speed),
        "burning": plane.burning,
        "condition": f"{f'✕{plane.damage}' if plane.damage else ''} {trouble}".strip(),
        "height": height(state.scenario, plane.altitude),
        "westward": plane.facing > 3,
    }


def _marker(plane: Plane, marker: Marker) -> Context:
    at = centre(plane.hex.toward(plane.facing, marker.ahead))
    return {
        "side": f"s{plane.side}",
        "line": line_through([centre(plane.hex), at]),
        "at": pair(at),
        "angle": str(angle(plane.facing)),
        "manoeuvre": marker.manoeuvre.value,
        "plain": marker.manoeuvre is Manoeuvre.STRAIGHT and not marker.levels,
        "levels": f"{'↑' if marker.levels > 0 else '↓'}{abs(marker.levels)}" if marker.levels else "",
    }


def _sheet(state: State, plane: Plane) -> Context:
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
    return {
        "id": str(plane.number),
        "side": f"s{plane.side}",
        "name": f"{card.name}, {plane.pilot}",
        "condition": plane.fate or "",
        "lines": () if plane.fate else tuple(filter(None, lines)),
    }
