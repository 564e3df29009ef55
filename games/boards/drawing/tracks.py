"""Each aircraft's track through a whole game, and a debrief's picture of the tracks for any game on hexes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, Generic, Self, TypeVar

from games.boards.contract import Context
from games.boards.contract.debrief import Picture
from games.boards.drawing.aircraft import Pose, embedded
from games.boards.drawing.canvas import Canvas, xy
from games.boards.drawing.charts import Series, Stroke
from games.boards.drawing.hexmap import outline
from rules.core.hexes import Hex

LEAST_HEIGHT = 420
LABEL_SPACE = 22
KEY = "Hollow mark: start. Yellow: a shot, ringed if it hit. Starburst: destroyed."
PlaceT = TypeVar("PlaceT")


@dataclass
class Track(Generic[PlaceT]):
    """Where one aircraft flew, how it ended, and the figures that the debrief's charts show."""

    stroke: Stroke
    silhouette: str
    """The aircraft's family, which names its art."""
    degrees: int = 0
    """The last heading, clockwise from east."""
    fate: str = ""
    destroyed: bool = False
    places: list[PlaceT] = field(default_factory=list)
    readings: dict[str, dict[int, float]] = field(default_factory=dict)
    """Figures such as the altitude, by name and then by turn. Each starts with its value before any move."""
    shots: list[tuple[PlaceT, PlaceT, bool]] = field(default_factory=list)
    """For each shot: where it was fired from, where it was aimed, and whether it hit."""

    def add(self, turn: int, *places: PlaceT, **readings: float) -> Self:
        """Extend the track through these places, and note this turn's latest readings."""
        self.places += places
        for name, value in readings.items():
            self.readings.setdefault(name, {})[turn] = value
        return self

    def drawn(self, points: Sequence[complex], path: str, pose: Pose = "plan") -> Context:
        """Return the track's template context. `points` are its places in the picture's coordinates."""
        return {
            "stroke": self.stroke,
            "path": path,
            "start": xy(points[0]),
            "dots": [xy(point) for point in points[1:-1]],
            "end": xy(points[-1]),
            "degrees": str(self.degrees),
            "silhouette": embedded(self.silhouette, self.stroke.side, pose),
            "fate": self.fate,
            "destroyed": self.destroyed,
        }


def series_of(tracks: Iterable[Track[Any]], reading: str) -> list[Series]:
    return [Series(track.stroke, track.readings[reading]) for track in tracks]


def picture_of(
    tracks: Collection[Track[Hex]], surface: str, board: str = "", targets: Collection[Hex] = ()
) -> Picture:
    """Draw every track and shot. `board` is the map's outline as a path, if the map has an edge."""
    canvas = Canvas.around([place for track in tracks for place in track.places], LEAST_HEIGHT)
    labels: list[complex] = []

    def drawn(track: Track[Hex]) -> Context:
        at = partial(canvas.at, stroke=track.stroke)
        points = [at(place) for place in track.places]
        label = points[-1] + 34j
        while any(abs((label - it).real) < 44 and abs((label - it).imag) < LABEL_SPACE for it in labels):
            label += LABEL_SPACE * 1j
        labels.append(label)
        return {
            **track.drawn(points, _rounded(points)),
            "label": xy(label - points[-1]),
            "shots": [(xy(at(origin)), xy(at(aim)), hit) for origin, aim, hit in track.shots],
        }

    drawing = {
        "surface": surface,
        "board": board or _whole(canvas),
        "placing": canvas.placing,
        "targets": outline(targets),
        "tracks": [drawn(track) for track in tracks],
    }
    description = " ".join(f"{track.stroke.label}: {track.fate or 'still flying'}." for track in tracks)
    key = f"{KEY} Yellow hex: a ground target." if targets else KEY
    return Picture("debrief/tracks.svg", drawing, canvas.height, description, key)


def _whole(canvas: Canvas) -> str:
    """Return a path around all that the picture shows, in the map's coordinates."""
    width, depth = Picture.width / canvas.scale, canvas.height / canvas.scale
    return f"M{xy(-canvas.shift / canvas.scale)}h{width:.0f}v{depth:.0f}h{-width:.0f}z"


def _rounded(points: Sequence[complex]) -> str:
    """Return a path through these points, with its corners rounded off."""
    corners = pairwise(points[1:])
    curves = "".join(f"Q{xy(corner)} {xy((corner + onward) / 2)}" for corner, onward in corners)
    return f"M{xy(points[0])}{curves}L{xy(points[-1])}"
