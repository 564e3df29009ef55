"""One aircraft's move on the map (6.0): its height, the edges, stacking, and what it has at the end."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.contract import IllegalAction
from rules.core.hexes import Hex
from rules.spitfire import steering
from rules.spitfire.actions import Confirm, Steer
from rules.spitfire.board import MAP, TOP_LEVEL, hex_name
from rules.spitfire.charts import Chart
from rules.spitfire.state import Attitude, Plan, Plane, Reversal, State
from rules.spitfire.steering import CLIMB, REPEATABLE, Course, Handling, advance, trace


def handling_of(state: State, plane: Plane, diving: bool) -> Handling:
    chart = state.chart(plane)
    return Handling(
        chart.turn_mode,
        chart.roll_cost,
        chart.reversal_costs if plane.reversal and not diving else None,
        None if diving else chart.climb_cost,
        state.scenario.corner_facing,
    )


def climbed(chart: Chart, plane: Plane, steps: int) -> tuple[int, int]:
    """Return the level and the step of the climb track after a climb, which stops at the top level's end."""
    height = min(
        plane.level * chart.climb_steps + plane.climb + steps, (TOP_LEVEL + 1) * chart.climb_steps - 1
    )
    return divmod(height, chart.climb_steps)


class Flight:
    """One aircraft's planned move, flown on the map as far as the plan goes. The move may be unfinished."""

    def __init__(self, state: State, plane: Plane, plan: Plan) -> None:
        self.state, self.plane, self.plan = state, plane, plan
        self.chart = state.chart(plane)
        self.handling = handling_of(state, plane, bool(plan.dive))
        points = self.chart.points(plan.speed, plan.dive, plan.vertical)
        self.courses = trace(self.handling, Course(plane.hex, plane.facing, points), plan.path)
        self.course = self.courses[-1]

    def level(self, course: Course) -> int:
        if self.plan.dive:
            return self.plane.level - self.plan.dive
        return climbed(self.chart, self.plane, course.path.count(CLIMB))[0]

    def is_gone(self, course: Course) -> bool:
        return course.hex not in MAP or self.plan.dive >= self.plane.level

    @property
    def is_complete(self) -> bool:
        return not self.course.left or self.is_gone(self.course)

    def blocker(self, place: Hex, level: int) -> Plane | None:
        """Return the aircraft that stops a move from ending here, if any. Friends yet to move never do."""
        for other in self.state.planes:
            stays = other.moved or other.side != self.plane.side
            if other.hex == place and other.level == level and stays and not other.fate:
                return other
        return None

    def ending(self, course: Course) -> Course | None:
        """Return a legal finished move that goes on from this course, or None if there is none."""
        if self.is_gone(course):
            return course
        if not course.left:
            return None if self.blocker(course.hex, self.level(course)) else course
        for step in self.handling.steps:
            if not steering.refusal(self.handling, course, step) and (
                found := self.ending(advance(self.handling, course, step))
            ):
                return found
        return None

    def can_finish(self, course: Course) -> bool:
        straight_on = course.hex.toward(course.facing, course.left)
        return not self.blocker(straight_on, self.level(course)) or self.ending(course) is not None

    def check_can_finish(self, course: Course) -> None:
        if not self.can_finish(course):
            place = course.hex.toward(course.facing, course.left)
            raise IllegalAction(
                f"It could only end its move on top of another aircraft, as in {hex_name(place)}.", "stacking"
            )

    def steered(self, steer: Steer) -> Course:
        course = self.course
        for _ in range(steer.times):
            if self.is_gone(course):
                raise IllegalAction("By then it has left the fight.", "leaving")
            if why := steering.refusal(self.handling, course, steer.step):
                raise why
            course = advance(self.handling, course, steer.step)
        self.check_can_finish(course)
        return course

    def steers(self) -> Iterator[Steer]:
        for step in self.handling.steps:
            course = self.course
            for times in range(1, course.left + 1 if step in REPEATABLE else 2):
                if self.is_gone(course) or steering.refusal(self.handling, course, step):
                    break
                course = advance(self.handling, course, step)
                if self.can_finish(course):
                    yield Steer(step, times)

    @property
    def climb_points(self) -> int:
        return self.plan.path.count(CLIMB) * self.chart.climb_cost

    @property
    def most_braking(self) -> int:
        return (
            0 if self.is_gone(self.course) else min(self.climb_points, self.plan.speed - self.chart.min_speed)
        )

    @property
    def is_sheer(self) -> bool:
        """Whether the move spends all its movement points on climbing, or all of them on diving."""
        return not self.plan.path.strip(CLIMB)

    @property
    def tilt(self) -> Attitude:
        """The attitude that the aircraft may hold after this move. It is level unless rule 11.0 is in use."""
        if not self.state.scenario.inter_altitude or self.is_gone(self.course):
            return Attitude.LEVEL
        if self.plan.dive:
            return Attitude.NOSE_DOWN
        return Attitude.NOSE_UP if self.climb_points else Attitude.LEVEL

    @property
    def chooses_attitude(self) -> bool:
        return self.tilt is not Attitude.LEVEL and not self.is_sheer

    def confirms(self) -> list[Confirm]:
        holds = (False, True) if self.chooses_attitude else (False,)
        return [Confirm(brake, hold) for hold in holds for brake in range(self.most_braking + 1)]

    def confirmed(self, confirm: Confirm) -> Plane:
        if not self.is_complete:
            raise IllegalAction(
                f"It must spend all its movement points, and has {self.course.left} left.", "speed"
            )
        if confirm.brake > self.most_braking:
            raise IllegalAction(f"This move lets it slow by at most {self.most_braking}.", "climbing")
        if confirm.hold_attitude and self.tilt is Attitude.LEVEL:
            raise IllegalAction(
                "Only a climb or dive under inter-altitude combat leaves an attitude to hold.",
                "inter-altitude",
            )
        plan, course = self.plan, self.course
        holds = confirm.hold_attitude or self.is_sheer
        reversal = None
        if plan.vertical and (holds or not self.state.scenario.inter_altitude):
            reversal = Reversal.SPLIT_S
        elif self.climb_points == plan.speed:
            reversal = Reversal.WING_OVER
        return replace(
            self.plane,
            hex=course.hex,
            facing=course.facing,
            level=self.level(course),
            climb=climbed(self.chart, self.plane, plan.path.count(CLIMB))[1],
            speed=plan.speed - confirm.brake,
            attitude=self.tilt if holds else Attitude.LEVEL,
            dived_vertically=plan.vertical,
            reversal=reversal if self.chart.reversal_costs else None,
            moved=True,
        )


def flight_of(state: State) -> Flight | None:
    """Return the move that is under way, if there is one."""
    return Flight(state, state.to_move()[0], state.plan) if state.plan else None
