"""Jet Duel's debrief. This module draws the charts, and gathers the rest from the package's other modules."""

from collections.abc import Sequence

from games.boards.contract import Moment, without_undone
from games.boards.contract.debrief import Debrief
from games.boards.drawing.charts import Chart
from games.boards.drawing.energy import energy_chart
from games.boards.drawing.tracks import series_of
from games.boards.jet_duel.debrief.history import History, history_of
from games.boards.jet_duel.debrief.picture import picture
from games.boards.jet_duel.debrief.score import sheet, story
from games.boards.jet_duel.debrief.shots import luck_of, shot_of
from games.boards.jet_duel.geometry import STEP
from games.boards.jet_duel.wording import metres
from rules.jet_duel.energy import POINTS_A_STEP
from rules.jet_duel.units import airspeed_at

STEPS_A_KILOMETRE = 1000 // STEP
METRES_A_POINT = STEP / POINTS_A_STEP


def debrief(moments: Sequence[Moment]) -> Debrief:
    moments = without_undone(moments)
    history = history_of(moments)
    return Debrief(
        story=story(history, moments),
        sheets=[sheet(history, side) for side in (0, 1)],
        picture=picture(history),
        legend=[track.stroke for track in history.tracks.values()],
        charts=[_energy(history), _height(history), _speed(history)],
        shots=[shot_of(history.end, firing) for firing in history.firings],
        luck=[luck_of(history, side) for side in (0, 1)],
    )


def _energy(history: History) -> Chart:
    return energy_chart(
        history.tracks.values(),
        lambda steps, points: STEP * steps + METRES_A_POINT * points,
        f"Each line is a jet’s height, plus {METRES_A_POINT:g} m for each point of energy that it holds as "
        "speed. That is the rulebook’s rate.",
        in_metres=True,
    )


def _height(history: History) -> Chart:
    series = series_of(history.tracks.values(), "height")
    heights = [int(value) for each in series for value in each.values.values()]
    kilometres = range(min(heights) // STEPS_A_KILOMETRE, max(heights) // STEPS_A_KILOMETRE + 2)
    return Chart(
        "Height",
        "The height at the end of each turn.",
        series,
        low=STEPS_A_KILOMETRE * kilometres[0],
        high=STEPS_A_KILOMETRE * kilometres[-1],
        guides={STEPS_A_KILOMETRE * each: f"{each} km" for each in kilometres},
        format=lambda value: metres(int(value)),
    )


def _speed(history: History) -> Chart:
    series = series_of(history.tracks.values(), "speed")
    third, fourth = (next(p for p in range(41) if airspeed_at(p) == airspeed) for airspeed in (3, 4))
    fastest = max(value for each in series for value in each.values.values())
    return Chart(
        "Speed",
        f"The energy held as speed after each turn. Speed is 3 from {third} points, and 4 from {fourth}.",
        series,
        low=0,
        high=max(fastest, fourth) + 2,
        guides={
            points: str(points) for points in (0, third, fourth, 30, 40) if points <= max(fastest, fourth)
        },
    )
