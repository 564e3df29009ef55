"""The single steps that spend movement points: forward, turns (6B), climbs (6C) and manoeuvres (6G).

A path is a string with a letter for each step. Nothing here knows where the map ends or who else is on it, so
`routes` can work out the paths once for each type of aircraft.
"""

from typing import NamedTuple

from rules.core.contract import IllegalAction
from rules.core.hexes import Hex

FORWARD, FORWARD_LEFT, FORWARD_RIGHT = "F", "P", "S"
LEFT, RIGHT = "L", "R"
ROLL_LEFT, ROLL_RIGHT = "l", "r"
CLIMB = "C"
REVERSALS = ("5", "4", "3", "2", "1")
"""The steps of a wing-over or split-S. Each is the number of hexsides that it turns clockwise."""

AHEAD = (FORWARD, FORWARD_LEFT, FORWARD_RIGHT)
TURNS = (LEFT, RIGHT)
ROLLS = (ROLL_LEFT, ROLL_RIGHT)
REPEATABLE = (*AHEAD, CLIMB)


class Handling(NamedTuple):
    """All that decides which steps an aircraft may take in one phase."""

    turn_mode: tuple[int, int]
    roll_cost: int | None
    reversal_costs: tuple[int, int, int] | None
    """The costs of a wing-over or split-S, or None unless the aircraft may make one now."""
    climb_cost: int | None
    """The cost of one step of climb, or None in a dive."""
    corners: bool

    @property
    def ahead(self) -> tuple[str, ...]:
        return (FORWARD_LEFT, FORWARD_RIGHT) if self.corners else (FORWARD,)

    @property
    def steps(self) -> tuple[str, ...]:
        """The steps that the aircraft can take at some point of this move."""
        return (
            *self.ahead,
            *TURNS,
            *((CLIMB,) if self.climb_cost else ()),
            *(ROLLS if self.roll_cost else ()),
            *(REVERSALS if self.reversal_costs else ()),
        )

    def cost(self, step: str) -> int:
        if step == CLIMB:
            return self.climb_cost or 0
        if step in ROLLS:
            return self.roll_cost or 0
        if self.reversal_costs and step in REVERSALS:
            return self.reversal_costs[min(int(step), 6 - int(step)) - 1]
        return 1


class Course(NamedTuple):
    hex: Hex
    facing: int
    left: int
    """The movement points left."""
    path: str = ""
    run: int = 0
    """The hexes flown forward since the last turn or roll. The turn mode says how many a turn needs."""
    turns: int = 0
    """The turns made so far, apart from a free turn as the first step. This picks the turn mode's number."""


def hexes_before_turn(handling: Handling, course: Course) -> int:
    return max(0, handling.turn_mode[course.turns % 2] - course.run) if course.path else 0


def refusal(handling: Handling, course: Course, step: str) -> IllegalAction | None:
    if step in TURNS:
        if wait := hexes_before_turn(handling, course):
            hexes = "hex" if wait == 1 else "hexes"
            return IllegalAction(f"It must fly {wait} more {hexes} forward before it turns.", "turning")
    elif step in AHEAD:
        if (step == FORWARD) == handling.corners:
            return IllegalAction(
                "Facing a corner, it flies forward-left or forward-right."
                if handling.corners
                else "Facing a hexside, it has only one hex ahead.",
                "corner-facing",
            )
    elif why := _manoeuvre_refusal(handling, course, step):
        return why
    if (cost := handling.cost(step)) > course.left:
        return IllegalAction(f"Movement points: that takes {cost}, and it has {course.left} left.", "speed")
    return None


def _manoeuvre_refusal(handling: Handling, course: Course, step: str) -> IllegalAction | None:
    if step == CLIMB:
        if not handling.climb_cost:
            return IllegalAction("It cannot climb in a move that began with a dive.", "diving")
        if course.path[:1] in REVERSALS:
            return IllegalAction("It cannot climb in the move of a wing-over or split-S.", "reversals")
    elif step in ROLLS:
        if not handling.roll_cost:
            return IllegalAction("This type cannot snap roll.", "snap-roll")
        if (ROLL_LEFT if step == ROLL_RIGHT else ROLL_RIGHT) in course.path:
            return IllegalAction("All the snap rolls of one move go the same way.", "snap-roll")
    elif not handling.reversal_costs:
        return IllegalAction(
            "Only a fighter can do that, without diving, after a move of pure climb or a vertical dive.",
            "reversals",
        )
    elif course.path:
        return IllegalAction("A wing-over or split-S is the first step of a move.", "reversals")
    return None


def advance(handling: Handling, course: Course, step: str) -> Course:
    place, facing, left, path, run, turns = course
    if step in AHEAD:
        return Course(
            place.toward(facing + (step == FORWARD_RIGHT)), facing, left - 1, path + step, run + 1, turns
        )
    if step in TURNS:
        facing, run, turns = facing + (1 if step == RIGHT else -1), 0, turns + bool(path)
    elif step in ROLLS:
        place, run = place.toward(facing + (1 + handling.corners if step == ROLL_RIGHT else -1)), 0
    elif step != CLIMB:
        facing += int(step)
    return Course(place, facing % 6, left - handling.cost(step), path + step, run, turns)


def trace(handling: Handling, start: Course, path: str) -> list[Course]:
    """List the start, and the course after each step of a path."""
    courses = [start]
    for step in path:
        courses.append(advance(handling, courses[-1], step))
    return courses
