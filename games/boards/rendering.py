"""Drawing any game's frames and thumbnails, by projecting them and filling in the shared templates.

A presenter written for release 0.1.0 returns mappings instead, which go to its own templates unchanged.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import cast

from django.http import HttpRequest
from django.template import Engine
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString

from games.boards.contract import AnyPresenter, Frame, Piece, Presenter, Shot
from games.boards.contract.presenter import SHARED
from games.boards.drawing.hexmap import Point, bounds, line_through, pair, shifted
from games.boards.drawing.pictures import Figure, Tile
from games.boards.drawing.projection import Place, Projection, is_westward
from rules.core.contract import ScenarioT, StateT

INDENTATION = re.compile(r"\n\s*")
RING = 14
"""The radius, in map units, of the ring that counters form when they share a point."""

_address_of = cache(static)


@cache
def template_for(folder: str, part: str) -> str:
    """Return the path of the template `part` in a game's folder, or else of the shared one."""
    return str(Engine.get_default().select_template([f"{folder}/{part}.html", f"{SHARED}/{part}.html"]).name)


def fragment(template: str, context: Mapping[str, object], request: HttpRequest | None = None) -> SafeString:
    """Render a template without its line breaks and indentation, which would be a fifth of every update."""
    return SafeString(INDENTATION.sub("", render_to_string(template, context, request)))


def draw_frame(presenter: AnyPresenter, frame: Frame) -> dict[str, SafeString]:
    """Return the HTML of a frame's pieces, tags, profile and sheets, under those four names."""
    context = frame if isinstance(frame, Mapping) else _context_of(frame, _address_of(presenter.sprite))
    parts = "pieces", "tags", "profile", "sheets"
    return {part: fragment(template_for(presenter.folder, part), context) for part in parts}


def _context_of(frame: Frame, sprite: str) -> dict[str, object]:
    projection, counters = frame.projection, []
    for piece, point, angle, in_ring in _laid_out(projection, frame.pieces):
        classes = " ".join([f"s{piece.side}", *piece.looks]) + " stacked" * in_ring
        counters.append((piece, classes, pair(point), str(angle), f"{sprite}#{piece.family}"))
    # Figures go in as text, because a template is slow to localise a number.
    return {
        "counters": counters,
        "tags": [(piece.id, f"s{piece.side} {piece.tag.look}".strip(), piece.tag) for piece in frame.pieces],
        "marks": [
            (piece.id, height, f"s{piece.side}" + " west" * is_westward(piece.heading))
            for piece in frame.pieces
            if (height := projection.height(piece.place))
        ],
        "trails": [
            (f"s{each.side} {each.look}".strip(), _line(projection, each.offset, *each.places))
            for each in frame.trails
        ],
        "wrecks": [(each, pair(projection.point(each.place))) for each in frame.wrecks if each.label],
        "fire": [
            line_through([projection.point(each.origin), projection.point(each.aim)])
            for each in frame.shots
            if each.weapon == "guns"
        ],
        "missiles": [(*_missile(projection, each), sprite) for each in frame.shots if each.weapon != "guns"],
        "sheets": [(f"s{each.side}", each) for each in frame.sheets],
        "extras": frame.extras,
    }


def draw_overlays(presenter: Presenter[ScenarioT, StateT], state: StateT, piece: str) -> SafeString:
    paths = presenter.overlays(state, piece)
    if "areas" in (untyped := cast(Mapping[str, Iterable[tuple[str, str]]], paths)):
        areas = [(key, "", path) for key, path in untyped["areas"]]
    else:
        areas = [(overlay.key, overlay.tone, path) for overlay, path in paths.items() if path]
    return fragment("table/overlays.html", {"areas": areas})


def draw_thumbnail(presenter: Presenter[ScenarioT, StateT], state: StateT) -> SafeString:
    picture, template = presenter.thumbnail(state), template_for(presenter.folder, "thumbnail")
    if isinstance(picture, Mapping):
        return fragment(template, picture)
    projection, (across, down) = picture.projection, picture.span
    box = bounds([projection.point(piece.place) for piece in picture.pieces], picture.margin)
    _, _, width, depth = map(int, box.split())
    scale, figures = f"{max(picture.least_scale, width / across, depth / down):.1f}", []
    for piece, point, angle, _ in _laid_out(projection, picture.pieces):
        mirror = "scale(-1 1)" if projection.up and is_westward(piece.heading) else ""
        transform = f"translate({pair(point)})rotate({angle}){mirror}scale({scale})"
        figures.append(Figure(piece.side, piece.family, transform))
    tile = Tile(figures, picture.surface, presenter.sprite, box)
    return fragment(template, {"picture": tile})


def _laid_out(projection: Projection, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Point, int, bool]]:
    """Yield each piece with its counter's point and angle, and whether it was moved out into a ring."""
    points = [projection.point(piece.place) for piece in pieces]
    for number, (piece, point) in enumerate(zip(pieces, points, strict=True)):
        offset, sharing = piece.offset or (0, 0), points.count(point)
        if in_ring := piece.offset is None and sharing > 1:
            bearing = math.tau * (points[:number].count(point) / sharing - 0.375)
            offset = round(RING * math.cos(bearing)), round(RING * math.sin(bearing))
        yield piece, shifted(point, offset), projection.angle(piece.heading, piece.pitch), in_ring


@lru_cache(maxsize=1000)
def _line(projection: Projection, offset: Point, *places: Place) -> str:
    """Return a trail's SVG path. It is cached, since most trails are the same as in the frame before."""
    *points, last = map(projection.point, places)
    return line_through([*points, shifted(last, offset)])


def _missile(projection: Projection, shot: Shot) -> tuple[Shot, str, str, int]:
    (x, y), (aim_x, aim_y) = origin, aim = projection.point(shot.origin), projection.point(shot.aim)
    return shot, pair(origin), pair(aim), round(math.degrees(math.atan2(aim_y - y, aim_x - x)))
