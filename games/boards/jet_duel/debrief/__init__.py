"""Jet Duel's debrief. This module draws the charts, and gathers the rest from the package's other modules."""

from collections.abc import Sequence

from games.boards.contract import Moment, without_undone
from games.boards.contract.debrief import Debrief
from games.boards.drawing.charts import Chart
from games.boards.drawing.tracks import series_of
from games.boards.jet_duel.debrief.history import History, history_of
from games.boards.jet_duel.debrief.picture import picture
from games.boards.jet_duel.debrief.score import sheet, story
from games.boards.jet_duel.debrief.shots import luck_of, shot_of
from rules.jet_duel.units import Altitude, airspeed_at, altitude_at, format_altitude, level_of


def debrief(moments: Sequence[Moment]) -> Debrief:
    moments = without_undone(moments)
    history = history_of(moments)
    return Debrief(
        story=story(history, moments),
        sheets=[sheet(history, side) for side in (0, 1)],
        picture=picture(history),
        legend=[track.stroke for track in history.tracks.values()],
        charts=[_altitude(history), _energy(history)],
        shots=[shot_of(history.end, firing) for firing in history.firings],
        luck=[luck_of(history, side) for side in (0, 1)],
    )


def _altitude(history: History) -> Chart:
    series = series_of(history.tracks.values(), "altitude")
    levels = [level_of(Altitude(int(value))) for each in series for value in each.values.values()]
    floors = [altitude_at(level, 1) for level in range(min(levels), max(levels) + 1)]
    return Chart(
        "Altitude",
        "Level and step at the end of each turn.",
        series,
        low=floors[0] - 0.5,
        high=floors[-1] + 3.5,
        guides={floor: format_altitude(floor) for floor in floors},
        format=lambda value: format_altitude(Altitude(int(value))),
    )


def _energy(history: History) -> Chart:
    series = series_of(history.tracks.values(), "points")
    third, fourth = (next(p for p in range(41) if airspeed_at(p) == airspeed) for airspeed in (3, 4))
    fastest = max(value for each in series for value in each.values.values())
    return Chart(
        "Energy",
        f"Speed points at the end of each turn. Airspeed is 3 from {third} points, and 4 from {fourth}.",
        series,
        low=0,
        high=max(fastest, fourth) + 2,
        guides={
            points: str(points) for points in (0, third, fourth, 30, 40) if points <= max(fastest, fourth)
        },
    )
