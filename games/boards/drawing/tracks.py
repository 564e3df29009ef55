"""A debrief's picture for any game on hexes: the path that each aircraft flew, and every shot."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from games.boards.contract import Context
from games.boards.contract.debrief import Picture
from games.boards.drawing.canvas import Canvas, xy
from games.boards.drawing.charts import Stroke
from games.boards.drawing.hexmap import outline
from games.boards.drawing.sprites import silhouettes_in
from rules.core.hexes import Hex

LEAST_HEIGHT = 420
LABEL_SPACE = 22
KEY = "Hollow mark: start. Yellow: a shot, ringed if it hit. Starburst: destroyed."


@dataclass
class Track:
    stroke: Stroke
    silhouette: str
    """An id in the game's sprite."""
    hexes: list[Hex]
    degrees: int = 0
    """Its last heading, clockwise from east."""
    fate: str = ""
    destroyed: bool = False
    shots: list[tuple[Hex, Hex, bool]] = field(default_factory=list)
    """From where, to where, and whether each hit."""


def picture_of(
    tracks: Sequence[Track], sprite: str, surface: str, board: str = "", targets: Collection[Hex] = ()
) -> Picture:
    """`board` is the map's outline as a path. Without it the ground has no edge."""
    canvas = Canvas.around([place for track in tracks for place in track.hexes], LEAST_HEIGHT)
    labels: list[complex] = []

    def drawn(track: Track) -> Context:
        at = partial(canvas.at, stroke=track.stroke)

        end = at(track.hexes[-1])
        label = end + 34j
        while any(abs((label - it).real) < 44 and abs((label - it).imag) < LABEL_SPACE for it in labels):
            label += LABEL_SPACE * 1j
        labels.append(label)
        return {
            "stroke": track.stroke,
            "path": _rounded([at(place) for place in track.hexes]),
            "start": xy(at(track.hexes[0])),
            "end": xy(end),
            "label": xy(label - end),
            "degrees": str(track.degrees),
            "silhouette": silhouettes_in(sprite).get(track.silhouette),
            "destroyed": track.destroyed,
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
    """A path around all that the picture shows, in the map's coordinates."""
    width, depth = Picture.width / canvas.scale, canvas.height / canvas.scale
    return f"M{xy(-canvas.shift / canvas.scale)}h{width:.0f}v{depth:.0f}h{-width:.0f}z"


def _rounded(points: Sequence[complex]) -> str:
    corners = pairwise(points[1:])
    curves = "".join(f"Q{xy(corner)} {xy((corner + onward) / 2)}" for corner, onward in corners)
    return f"M{xy(points[0])}{curves}L{xy(points[-1])}"
