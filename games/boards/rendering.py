"""Drawing any game's frames and thumbnails, by projecting them and filling in the shared templates."""

import math
import re
from collections.abc import Mapping, Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec import Struct

from games.boards.contract import AnyPresenter, Frame, Piece, Presenter, Shot, Trail, templates_for
from games.boards.drawing.hexmap import Point, bounds, line_through, pair, shifted
from games.boards.drawing.pictures import Figure, Tile
from games.boards.drawing.projection import Projection, is_westward
from rules.core.contract import ScenarioT, StateT

RING = 14
"""The radius of the ring that counters form when they share a point."""


class Counter(Struct, frozen=True):
    """A piece as the map draws it. Its figures are text, which a template need not localise."""

    piece: Piece
    point: Point
    at: str
    angle: str
    classes: str
    westward: bool


def compactly(templates: str | list[str], context: Mapping[str, object]) -> SafeString:
    """Render a template without its line breaks and indentation, which would be a fifth of every update."""
    return SafeString(re.sub(r"\n\s*", "", render_to_string(templates, context)))


def draw_frame(presenter: AnyPresenter, frame: Frame) -> dict[str, SafeString]:
    """Render the four parts of the table that show a frame, by their names."""
    projection, counters = frame.projection, _counters(frame.projection, frame.pieces)
    points = {counter.piece.id: counter.point for counter in counters}
    context = {
        "folder": presenter.folder,
        "sprite": presenter.sprite,
        "counters": counters,
        "tags": [(piece.id, piece.side, piece.tag) for piece in frame.pieces],
        "marks": [
            (piece.id, height, f"s{piece.side}" + " west" * is_westward(piece.heading))
            for piece in frame.pieces
            if (height := projection.height(piece.place))
        ],
        "trails": [(f"s{each.side} {each.look}".strip(), _line(projection, each)) for each in frame.trails],
        "wrecks": [(each, pair(projection.point(each.place))) for each in frame.wrecks if each.label],
        "fire": [
            line_through([points[each.firer], points[each.target]])
            for each in frame.shots
            if each.weapon == "guns"
        ],
        "missiles": [_missile(projection, each) for each in frame.shots if each.weapon != "guns"],
        "sheets": frame.sheets,
        "extras": frame.extras,
    }
    parts = "pieces", "tags", "profile", "sheets"
    return {part: compactly(templates_for(presenter.folder, part), context) for part in parts}


def draw_thumbnail(presenter: Presenter[ScenarioT, StateT], state: StateT) -> SafeString:
    picture = presenter.thumbnail(state)
    projection, (across, down) = picture.projection, picture.span
    box = bounds([projection.point(piece.place) for piece in picture.pieces], picture.margin)
    _, _, width, depth = map(int, box.split())
    scale, figures = f"{max(picture.least_scale, width / across, depth / down):.1f}", []
    for each in _counters(projection, picture.pieces):
        mirror = "scale(-1 1)" if projection.up and each.westward else ""
        transform = f"translate({each.at})rotate({each.angle}){mirror}scale({scale})"
        figures.append(Figure(each.piece.side, each.piece.family, transform))
    tile = Tile(figures, picture.surface, presenter.sprite, box)
    return compactly(templates_for(presenter.folder, "thumbnail"), {"picture": tile})


def _counters(projection: Projection, pieces: Sequence[Piece]) -> list[Counter]:
    counters, points = [], [projection.point(piece.place) for piece in pieces]
    for number, (piece, point) in enumerate(zip(pieces, points, strict=True)):
        classes, offset = [f"s{piece.side}", *piece.looks], piece.offset
        if offset is None and (sharing := points.count(point)) > 1:
            bearing = math.tau * (points[:number].count(point) / sharing - 0.375)
            offset = round(RING * math.cos(bearing)), round(RING * math.sin(bearing))
            classes.append("stacked")
        at, angle = shifted(point, offset or (0, 0)), str(projection.angle(piece.heading, piece.pitch))
        counters.append(Counter(piece, at, pair(at), angle, " ".join(classes), is_westward(piece.heading)))
    return counters


def _line(projection: Projection, trail: Trail) -> str:
    *points, last = map(projection.point, trail.places)
    return line_through([*points, shifted(last, trail.offset)])


def _missile(projection: Projection, shot: Shot) -> tuple[Shot, str, str, int]:
    (x, y), (aim_x, aim_y) = origin, aim = projection.point(shot.origin), projection.point(shot.aim)
    return shot, pair(origin), pair(aim), round(math.degrees(math.atan2(aim_y - y, aim_x - x)))
