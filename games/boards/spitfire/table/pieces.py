"""What moves: the aircraft, their trails, and the markers on their charts."""

from collections.abc import Sequence

from games.boards.contract import Context, Moment, without_undone
from games.boards.drawing.hexmap import bounds, centre, line_through, pair
from games.boards.phrases import counted
from games.boards.spitfire import wording
from games.boards.spitfire.table.ground import surface
from rules.spitfire.board import TOP_LEVEL
from rules.spitfire.events import Flew
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import Attitude, Fate, Plane, State
from rules.spitfire.steering import Course, Handling, trace

TILTS = {Attitude.LEVEL: "", Attitude.NOSE_UP: "↑", Attitude.NOSE_DOWN: "↓"}


def angle(scenario: Scenario, facing: int) -> int:
    """Degrees clockwise from east."""
    return 60 * facing - 90 + 30 * scenario.corner_facing


def height(level: int) -> str:
    return f"{max(0, level - 0.5) / TOP_LEVEL:.2f}"


def is_westward(scenario: Scenario, facing: int) -> bool:
    return 90 < angle(scenario, facing) < 270


def courses(scenario: Scenario, flew: Flew) -> list[Course]:
    """Where each step left the aircraft. What the steps cost does not matter here."""
    handling = Handling((2, 2), None, None, None, scenario.corner_facing)
    return trace(handling, Course(flew.start, flew.start_facing, 0), flew.plan.path)


def route(steps: Sequence[Course]) -> str:
    """Only where it bends."""
    points = [centre(course.hex) for course in steps]
    points = [point for point, before in zip(points, [None, *points], strict=False) if point != before]
    bends = [
        (x, y)
        for (x0, y0), (x, y), (x1, y1) in zip(points, points[1:], points[2:], strict=False)
        if (x - x0, y - y0) != (x1 - x, y1 - y)
    ]
    return line_through([points[0], *bends, points[-1]])


def frame(moments: Sequence[Moment]) -> Context:
    state: State = moments[-1].state
    last = {e.plane: e for moment in without_undone(moments) for e in moment.events if isinstance(e, Flew)}
    flying = state.flying()
    return {
        "planes": [_counter(state, plane) for plane in flying],
        "trails": [
            (f"s{p.side}", route(courses(state.scenario, last[p.id]))) for p in flying if p.id in last
        ],
        "wrecks": [
            (f"s{p.side}", pair(centre(p.hex)), p.id) for p in state.planes if p.fate is Fate.SHOT_DOWN
        ],
        "sheets": [_sheet(state, plane) for plane in state.planes],
    }


def thumbnail(state: State) -> Context:
    planes = state.flying() or state.planes
    box = bounds([centre(plane.hex) for plane in planes], 170)
    _, _, width, depth = map(int, box.split())
    return {
        "box": box,
        "surface": surface(state.scenario),
        "scale": f"{max(width, depth * 1.6) / 380:.1f}",
        "planes": [_counter(state, plane) for plane in planes],
    }


def _counter(state: State, plane: Plane) -> Context:
    x, y = centre(plane.hex)
    stack = [other for other in state.flying() if other.hex == plane.hex]
    stacked = len(stack) > 1 and plane in stack
    if stacked:
        shift = 14 * 1j ** (4 * stack.index(plane) / len(stack) - 1.5)
        x, y = x + round(shift.real), y + round(shift.imag)
    active = state.stage == "move" and state.to_move()[0] is plane
    return {
        "id": plane.id,
        "side": f"s{plane.side}",
        "classes": f"s{plane.side}" + " active" * active + " stacked" * stacked,
        "shape": state.chart(plane).slug,
        "at": pair((x, y)),
        "angle": str(angle(state.scenario, plane.facing)),
        "level": f"{plane.level}{TILTS[plane.attitude]}",
        "speed": str(plane.speed),
        "hits": f"✕{plane.hits}" if plane.hits else "",
        "height": height(plane.level),
        "westward": is_westward(state.scenario, plane.facing),
    }


def _sheet(state: State, plane: Plane) -> Context:
    chart = state.chart(plane)
    marks = (
        f"Maximum speed {chart.top_speed(plane.hits)}",
        f"climb step {plane.climb} of {chart.climb_steps}",
        f"{plane.reversal} ready" if plane.reversal else "",
        wording.duty(plane),
    )
    return {
        "id": plane.id,
        "side": f"s{plane.side}",
        "name": chart.name,
        "condition": plane.fate or f"{plane.hits} of {counted(chart.hits_to_destroy, 'hit')}",
        "lines": () if plane.fate else (wording.whereabouts(state, plane), ", ".join(filter(None, marks))),
    }
