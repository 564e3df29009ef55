"""Where a wingman may be (9.3)."""

from enum import StrEnum

from rules.core.hexes import Hex, in_wedge

FARTHEST = 4


class Station(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    EITHER = "either"


def in_zone(station: Station, leader: Hex, facing: int, place: Hex) -> bool:
    """Say whether a place is in a wingman's station. The row dead astern belongs to both sides."""
    return leader.distance(place) <= FARTHEST and (
        (station is not Station.RIGHT and in_wedge(leader, facing + 3, place))
        or (station is not Station.LEFT and in_wedge(leader, facing + 2, place))
    )


def zone(station: Station, leader: Hex, facing: int) -> list[Hex]:
    """List the hexes of a wingman's station, with the nearest first."""
    sides = {Station.LEFT: (4,), Station.RIGHT: (2,), Station.EITHER: (2, 4)}[station]
    return [
        leader.toward(facing + 3, distance - out).toward(facing + side, out)
        for distance in range(1, FARTHEST + 1)
        for out in range(distance + 1)
        for side in (sides if out else sides[:1])
    ]


FORMATIONS: dict[str, tuple[tuple[int, Station] | None, ...]] = {
    "vee": (None, (0, Station.LEFT), (0, Station.RIGHT)),
    "schwarm": (None, (0, Station.EITHER), None, (2, Station.EITHER)),
}
"""Each formation's aircraft in order. A wingman has his leader's index and a station, and a leader None."""
