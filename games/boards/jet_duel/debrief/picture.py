"""The whole fight as one drawing. Marks keep their size however much of the board it covers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.boards.contract import Context
from games.boards.contract.debrief import Picture
from games.boards.drawing.canvas import Canvas, curve_through, xy
from games.boards.drawing.tracks import Track
from games.boards.jet_duel.debrief.history import Firing, History
from games.boards.jet_duel.table.ground import ground
from rules.core.hexes import Hex
from rules.jet_duel import events
from rules.jet_duel.board import format_hex

LEAST_HEIGHT = 480
NUMBERED_TURNS = 5
LABELS_PLACED = 150
"""After this many marks, labels stop searching for a free spot. The search is slow, and few are left."""

KEY = (
    "Hollow mark: start. Dot: end of a turn, every fifth numbered. "
    "Yellow: a numbered shot, dashed for a missile. Starburst: a hit."
)


@dataclass
class LabelledCanvas(Canvas):
    taken: list[tuple[complex, float]] = field(default_factory=list)
    """The middle and width of every mark that a label should keep clear of."""

    def label(self, anchor: complex, text: str, gap: int) -> Context:
        """Place a label at the nearest free spot to its anchor, or else at the least crowded one."""
        width = 8 * len(text) + 12
        ways = [1j ** (step / 3 - 1) for step in range(12)]
        offsets = [
            complex(way.real * (reach + width / 2), way.imag * (reach + 10))
            for reach in range(gap, gap + 80, 16)
            for way in ways
        ]
        offset = offsets[0]
        if len(self.taken) < LABELS_PLACED:
            nearby = [(point, size) for point, size in self.taken if abs(point - anchor) < 260]
            offset = min(offsets, key=lambda each: self._crowding(anchor + each, width, nearby))
        self.taken.append((anchor + offset, width))
        return {"text": text, "at": xy(anchor), "offset": xy(offset), "left": -width // 2, "width": width}

    def _crowding(self, spot: complex, width: int, marks: Sequence[tuple[complex, float]]) -> int:
        inside = width / 2 < spot.real < Picture.width - width / 2 and 12 < spot.imag < self.height - 12
        return 9 * (not inside) + sum(
            abs((spot - point).real) < (width + size) / 2 + 2 and abs((spot - point).imag) < 23
            for point, size in marks
        )


def picture(history: History) -> Picture:
    state, tracks = history.end, list(history.tracks.values())
    places = [place for t in tracks for place in t.places] + [f.origin for f in history.firings]
    canvas = LabelledCanvas.around(places, LEAST_HEIGHT)
    canvas.taken += [(canvas.at(track.places[-1], track.stroke), 40) for track in tracks]
    canvas.taken += [(canvas.at(track.places[0], track.stroke), 14) for track in tracks]
    drawing = {
        "ground": ground(state),
        "placing": canvas.placing,
        "tracks": [_track(canvas, track) for track in tracks],
        "shots": [_shot(canvas, history, n, firing) for n, firing in enumerate(history.firings, start=1)],
        "turn_numbers": [
            (track.stroke, canvas.label(canvas.at(place, track.stroke), str(turn), 0))
            for track in tracks
            for turn, place in list(zip(track.readings["height"], track.places, strict=False))[1:-1]
            if turn % NUMBERED_TURNS == 0
        ],
    }
    description = " ".join(map(_in_words, tracks))
    return Picture("boards/jet_duel/debrief_picture.svg", drawing, canvas.height, description, KEY)


def _track(canvas: LabelledCanvas, track: Track[Hex]) -> Context:
    name, points = track.stroke.label, [canvas.at(place, track.stroke) for place in track.places]
    return {
        **track.drawn(points, curve_through(points)),
        "start": len(points) > 1 and canvas.label(points[0], name, 6),
        "end": canvas.label(points[-1], f"{name} {track.fate}".strip(), 22),
    }


def _shot(canvas: LabelledCanvas, history: History, number: int, firing: Firing) -> Context:
    event = firing.event
    firer, target = history.tracks[event.jet].stroke, history.tracks[event.target].stroke
    origin, aim = canvas.at(firing.origin, firer), canvas.at(firing.aim, target)
    return {
        "stroke": firer,
        "missile": not isinstance(event, events.Attacked) or event.weapon != "guns",
        "path": f"M{xy(origin)} {xy(aim)}",
        "aim": xy(aim),
        "angle": round(math.degrees(math.atan2((aim - origin).imag, (aim - origin).real))),
        "label": canvas.label(origin, str(number), 6),
    }


def _in_words(track: Track[Hex]) -> str:
    first, last, ending = track.places[0], track.places[-1], f" ({track.fate})" if track.fate else ""
    return f"{track.stroke.label} from {format_hex(first)} to {format_hex(last)}{ending}."
