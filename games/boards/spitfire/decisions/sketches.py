"""What the map, the side view and the bar show of a planned move."""

from functools import lru_cache
from typing import NamedTuple

from games.boards import previews
from games.boards.contract import Choices, Words
from games.boards.drawing.aircraft import address
from games.boards.drawing.hexmap import centre, curve_through, outline, pair
from games.boards.previews import Area, Energy, Ghost, Height, Plan, Setting
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import PROJECTION, angle, bearing, place
from rules.core.hexes import Hex
from rules.spitfire import formation
from rules.spitfire.actions import Confirm, format_action
from rules.spitfire.board import TOP_LEVEL
from rules.spitfire.charts import Chart, Gun
from rules.spitfire.preview import Outcome
from rules.spitfire.routes import field
from rules.spitfire.sequence import FLOWN
from rules.spitfire.sighting import last_third
from rules.spitfire.state import Attitude, State
from rules.spitfire.stations import zone
from rules.spitfire.steering import Course, Handling, trace

AIRSPACE = "boards/spitfire/previews/airspace.html"
"""Draws an `Airspace`. Previews are drawn in the order of their names, so it lies under the destinations."""
ORIGIN = Hex(0, 0)


class Airspace(NamedTuple):
    reach: str = ""
    """The outline of the hexes in which the move can end."""
    station: str = ""
    spots: tuple[Area, ...] = ()
    """The hexes that can be tapped. Only those that give a shot have odds."""


def station_outline(state: State) -> str:
    """Outline the hexes in which the moving aircraft must end, if it is a wingman."""
    plane = state.to_move()[0]
    leader = formation.leader_of(state, plane)
    return outline(set(zone(plane.role.station, leader.hex, leader.facing))) if leader and plane.role else ""


def can_aim(outcome: Outcome) -> bool:
    """Say whether a move ends steadily enough for the aircraft's guns to sight."""
    return not outcome.plane.fate and all(point.steady for point in last_third(outcome.flight))


def show_move(choices: Choices, words: Words, outcome: Outcome, aims: bool) -> None:
    """Preview a complete move on the map and in the side view. The panel's origin must be its start."""
    flight, plane, scenario = outcome.flight, outcome.plane, outcome.flight.state.scenario
    gun = Gun.FORWARD if Gun.FORWARD in flight.chart.guns else Gun.ALL_ROUND
    path, at, cover = _drawn(
        flight.handling, flight.plane.facing, flight.plan.path, gun, flight.chart.reach(gun) * aims
    )
    art, turned = address(flight.chart.slug, "outline"), str(angle(scenario, plane.facing))
    choices.show(words, previews.GHOST, Ghost(path, at, turned, art, cover, relative=True))
    reach = 0 if aims and plane.attitude is Attitude.LEVEL else None
    height = Height.of(PROJECTION, place(plane.hex, plane.level), bearing(scenario, plane.facing), reach)
    choices.show(words, previews.PROFILE, height)


@lru_cache(maxsize=8000)
def _drawn(handling: Handling, facing: int, path: str, gun: Gun, reach: int) -> tuple[str, str, str]:
    """Return the line, the end and the gun zone of a path, all measured from its start."""
    steps = trace(handling, Course(ORIGIN, facing, 0), path)
    hexes, end = list(dict.fromkeys(step.hex for step in steps)), steps[-1]
    # Only the hexes at and beside a bend shape the curve.
    bends = {n for n in range(1, len(hexes) - 1) if _bends(*hexes[n - 1 : n + 2])}
    kept = [at for n, at in enumerate(hexes) if n in (0, len(hexes) - 1) or bends & {n - 1, n, n + 1}]
    all_round = gun is Gun.ALL_ROUND
    covered = {
        Hex(end.hex.q + dq, end.hex.t + dt)
        for aim in (range(6) if all_round else (end.facing,))
        for distance in range(1, reach + 1)
        for dq, dt in field(aim, handling.corners or all_round, distance)
    }
    return curve_through([centre(at) for at in kept]), pair(centre(end.hex)), outline(covered)


def _bends(before: Hex, here: Hex, after: Hex) -> bool:
    return (here.q - before.q, here.t - before.t) != (after.q - here.q, after.t - here.t)


def speed_bar(chart: Chart, hits: int, speed: int) -> Energy:
    top = chart.top_speed(hits)
    zones = [
        ("level flight", str(min(top, chart.level_max))),
        *[("diving", str(top))] * (top > chart.level_max),
    ]
    return Energy("Next speed", tuple(zones), (str(speed),), f"{speed}, or {wording.true_speed(speed)}")


def final_speed_bar(outcome: Outcome) -> Energy:
    """Return the speed bar of a whole move, with a menu for its end if it can slow down or tilt its nose."""
    flight, plane = outcome.flight, outcome.plane
    bar = speed_bar(flight.chart, plane.hits, plane.speed)
    if len(flight.confirms()) == 1:
        return bar
    holds = flight.chooses_attitude and plane.attitude is not Attitude.LEVEL
    nose = f", {plane.attitude if holds else 'level off'}" * flight.chooses_attitude
    settings = [
        Setting(
            format_action(Confirm(brake, holds)),
            f"{'Slow to' if brake else 'Keep'} speed {plane.speed - brake}{nose}",
            str(plane.speed - brake),
        )
        for brake in range(flight.most_braking + 1)
    ]
    if flight.chooses_attitude:
        settings.append(Setting("", "Let me choose how to point the nose", str(plane.speed)))
    plan = Plan(FLOWN, _climb_or_dive(outcome), tuple(settings), settings[0].action)
    return bar._replace(plans=(plan,))


def _climb_or_dive(outcome: Outcome) -> str:
    flight, plane = outcome.flight, outcome.plane
    if plane.level != flight.plane.level or plane.level == TOP_LEVEL:
        return f"After the {'dive' if flight.plan.dive else 'climb'} to level {plane.level}"
    return f"After the climb ({plane.climb} of {flight.chart.climb_steps} steps to level {plane.level + 1})"
