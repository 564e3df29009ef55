"""The whole fight as one drawing, on the whole board."""

from collections import defaultdict

from games.boards.contract import Context
from games.boards.contract.debrief import Picture
from games.boards.drawing.canvas import curve_through, own_spot, xy
from games.boards.drawing.sprites import silhouettes_in
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.debrief.history import History, Track
from games.boards.fighter_duel_lite.geometry import angle, at, centre
from games.boards.fighter_duel_lite.table.ground import ground
from rules.core.hexes import Hex
from rules.fighter_duel_lite.state import Fate

HEIGHT = 700
SCALE = 0.8
"""It leaves room for a fighter that has flown off the board."""

KEY = "Hollow mark: start. Dot: end of a round. Ring: a score, with its rounds. Starburst: damaged."


def picture(history: History) -> Picture:
    rounds: dict[Hex, dict[str, None]] = defaultdict(dict)
    for score in history.scores:
        rounds[score.place][str(score.round)] = None
    drawing = {
        "ground": ground(history.end),
        "placing": f"translate({Picture.width // 2} {HEIGHT // 2})scale({SCALE})",
        "tracks": [_track(history, track) for track in history.tracks.values()],
        "scores": [(at(place), ", ".join(numbers)) for place, numbers in rounds.items()],
    }
    description = " ".join(
        f"{name} {_fate(history, name) or 'ends'} in {wording.whereabouts(track.last)}."
        for name, track in history.tracks.items()
    )
    return Picture("boards/fighter_duel_lite/debrief_picture.svg", drawing, HEIGHT, description, KEY)


def _fate(history: History, name: str) -> str:
    return history.end.fighter(name).fate or ""


def _track(history: History, track: Track) -> Context:
    stroke = track.stroke
    points = [complex(*centre(pose.hex)) + own_spot(stroke, 7) for pose in track.poses.values()]
    sharing = [each for each in history.tracks.values() if each.last.hex == track.last.hex]
    return {
        "stroke": stroke,
        "path": curve_through(points),
        "start": xy(points[0]),
        "dots": [xy(point) for point in points[1:-1]],
        "end": xy(points[-1]),
        "angle": angle(track.last.heading),
        "label_y": 38 + 17 * sharing.index(track),
        "silhouette": silhouettes_in("art/fighter_duel_lite.svg")[
            history.end.scenario.flights[stroke.side].silhouette
        ],
        "left": _fate(history, stroke.label) == Fate.LEFT,
        "damaged": _fate(history, stroke.label) == Fate.DAMAGED,
    }
