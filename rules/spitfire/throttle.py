"""The altitude and speed decisions (5.2): acceleration (6A) and both dives (6D)."""

from rules.core.contract import IllegalAction
from rules.spitfire.actions import Begin
from rules.spitfire.charts import Chart
from rules.spitfire.state import Plane

DEEPEST_HORIZONTAL = 4


def speeds(chart: Chart, plane: Plane, diving: bool, vertical: bool = False) -> range:
    """Return the speeds that an aircraft may choose.

    An aircraft that does not dive drops to Level Max at once, because otherwise it could never slow down.
    """
    starved = vertical and not chart.fuel_injection and not plane.dived_vertically
    fastest = min(plane.speed + (0 if starved else chart.acceleration), chart.top_speed(plane.hits))
    if not diving:
        fastest = min(fastest, chart.level_max)
    return range(min(plane.speed, fastest), fastest + 1)


def deepest(chart: Chart, speed: int, vertical: bool) -> int:
    depth = chart.dive_depth(speed)
    return depth if vertical else max(1, min(DEEPEST_HORIZONTAL, depth))


def beginnings(chart: Chart, plane: Plane) -> list[Begin]:
    """List the ways to begin a move. No dive goes below level 0, where the aircraft leaves the game."""
    return [Begin(speed) for speed in speeds(chart, plane, diving=False)] + [
        Begin(speed, dive, vertical)
        for vertical in (False, True)
        for speed in speeds(chart, plane, True, vertical)
        for dive in range(1, min(plane.level, deepest(chart, speed, vertical)) + 1)
    ]


def refusal(chart: Chart, plane: Plane, begin: Begin) -> IllegalAction | None:
    allowed = speeds(chart, plane, bool(begin.dive), begin.vertical)
    if begin.speed < allowed.start:
        return IllegalAction(f"Only a climb can slow it below {allowed.start}.", "speed")
    if begin.speed not in allowed:
        return _too_fast(chart, plane, begin)
    if begin.dive > plane.level:
        return IllegalAction(f"From level {plane.level} it cannot dive {begin.dive} levels.", "diving")
    if begin.dive and begin.dive > (most := deepest(chart, begin.speed, begin.vertical)):
        kind = "vertical" if begin.vertical else "horizontal"
        limit = f"its deepest {kind} dive is {most}" if most else "it is too slow for a vertical dive"
        return IllegalAction(f"At speed {begin.speed} {limit}.", "diving")
    return None


def _too_fast(chart: Chart, plane: Plane, begin: Begin) -> IllegalAction:
    if begin.speed > (top := chart.top_speed(plane.hits)):
        return IllegalAction(f"Its maximum speed is {top}.", "damage" if plane.hits else "speed")
    if begin.speed > chart.level_max and not begin.dive:
        return IllegalAction(f"Any speed above {chart.level_max} needs a dive.", "diving")
    if begin.speed > plane.speed + chart.acceleration:
        return IllegalAction(f"It can gain at most {chart.acceleration} speed in one move.", "speed")
    return IllegalAction(
        "Without fuel injection it cannot speed up as it starts a vertical dive.", "fuel-injection"
    )
