"""A picture of the whole board that shows where each flight starts. chart.html draws it."""

from collections.abc import Sequence

from games.boards.contract import Context
from games.boards.fighter_duel_lite.geometry import angle, at
from games.boards.fighter_duel_lite.table.ground import board
from rules.fighter_duel_lite.board import Pose
from rules.fighter_duel_lite.deployment import formation
from rules.fighter_duel_lite.scenario import Flight


def board_chart(flights: Sequence[Flight]) -> Context:
    """Return the chart's context. A flight that will roll for its corner is shown faintly in all three."""
    counters = [
        {
            "side": side,
            "silhouette": flight.silhouette.value,
            "transform": f"translate({at(pose.hex)})rotate({angle(pose.heading)})",
            "faint": flight.deployment == "roll" and not flight.placements,
        }
        for side, flight in enumerate(flights)
        for pose in _starts(side, flight)
    ]
    return {"ground": board(), "counters": counters}


def _starts(side: int, flight: Flight) -> list[Pose]:
    if flight.placements:
        return [placement.pose for placement in flight.placements]
    faces = (1, 3, 5) if flight.deployment == "roll" else (flight.deployment,)
    return [pose for face in faces for pose in formation(side, len(flight.pilots), face)]
