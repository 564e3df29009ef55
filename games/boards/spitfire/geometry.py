"""Where Spitfire's hexes, levels and facings lie, in metres and on the map."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from games.boards.drawing.projection import HexScale, Place
from rules.core.hexes import Hex
from rules.spitfire.events import Flew
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import Attitude
from rules.spitfire.steering import Course, Handling, trace

# Rule 2.2 makes a hex 46 metres and a level 55. Bombers attack from level 1, so we put the ground at level 0.
HEXES, LEVEL = HexScale(46), 55
PROJECTION = HEXES.projection(LEVEL)
# The rulebook gives no angle for an attitude or a turn, so these are our estimates.
PITCHES = {Attitude.LEVEL: 0, Attitude.NOSE_UP: 30, Attitude.NOSE_DOWN: -30}
BANK = 45


def place(where: Hex, level: float) -> Place:
    return HEXES.place(where, LEVEL * level)


def bearing(scenario: Scenario, facing: int) -> int:
    """Return a facing in degrees clockwise from north."""
    return 60 * facing + 30 * scenario.corner_facing


def angle(scenario: Scenario, facing: int) -> int:
    """Return a facing in degrees clockwise from east, as the map turns a silhouette."""
    return bearing(scenario, facing) - 90


def courses(flew: Flew, corner_facing: bool) -> list[Course]:
    """Return where each step of a move left the aircraft. Costs are ignored, so any handling will do."""
    handling = Handling((2, 2), None, None, None, corner_facing)
    return trace(handling, Course(flew.start, flew.start_facing, 0), flew.plan.path)


def corners(steps: Sequence[Course]) -> list[Hex]:
    """Return the hexes in which a path starts, bends and ends."""
    hexes = [where for where, _ in groupby(course.hex for course in steps)]
    bends = [
        here
        for before, here, after in zip(hexes, hexes[1:], hexes[2:], strict=False)
        if (here.q - before.q, here.t - before.t) != (after.q - here.q, after.t - here.t)
    ]
    return [hexes[0], *bends, hexes[-1]]


@lru_cache(maxsize=1000)
def places_along(flew: Flew, corner_facing: bool) -> tuple[Place, ...]:
    """Return where each leg of a move ends, with the change of height shared evenly among the legs."""
    hexes = corners(courses(flew, corner_facing))[1:]
    if hexes == [flew.start]:
        return ()
    rise = (flew.level - flew.start_level) / len(hexes)
    return tuple(place(at, flew.start_level + rise * number) for number, at in enumerate(hexes, 1))
