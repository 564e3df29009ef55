"""Everything that flies in a frame, laid out for pieces.html and thumbnail.html.

Figures are returned as text, because a template is slow to localise a number.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from statistics import median

from django.templatetags.static import static
from msgspec.structs import replace

from games.boards.contract.frames import Frame, Piece, Shot, Tag, Thumbnail
from games.boards.drawing import trails
from games.boards.drawing.aircraft import Pose, address
from games.boards.drawing.hexmap import Point, bounds, pair, shifted
from games.boards.drawing.pictures import Figure, Tile
from games.boards.drawing.projection import Place, Projection, is_westward

RING = 16
"""The radius, in map units, of the ring that counters form when they share a point."""
USUAL_STEP = 250
"""The metres in a step of height, for a game that names none."""
POINT_BLANK = 46
"""The length, in map units, of a shot whose firer and target share a place."""
NO_TAG = Tag()

_address_of = cache(static)


def in_flight(frame: Frame, sprite: str) -> dict[str, object]:
    """Return the context of a frame's counters, trails, wrecks and shots."""
    projection, effects = frame.projection, _address_of("art/effects.svg")
    lowest = min((piece.place.up for piece in frame.pieces), default=0)
    counters, angles = [], {}
    for piece, point, angle, in_ring in laid_out(projection, frame.pieces):
        west = bool(projection.up) and is_westward(piece.heading)
        added = " stacked" * in_ring + " burning" * piece.flame + " west" * west + " flat" * bool(sprite)
        classes = " ".join([f"s{piece.side}", *piece.looks]) + added
        picture = address(piece.family, pose_of(piece, projection), sprite)
        lift = "" if projection.up else str(shadow_distance(piece.place.up, lowest, projection.step))
        # The tag changes far more often than the counter, whose drawing is cached.
        counters.append((replace(piece, tag=NO_TAG), classes, pair(point), str(angle), picture, lift))
        angles[piece.id] = angle + 180 * west
    places = {piece.id: piece.place for piece in frame.pieces}
    # A hit's mark lies under the counters. It is drawn again on top only if its own target is still there.
    struck = [it.aim for it in frame.shots if it.result == "hit" and places.get(it.target) == it.aim]
    return {
        "counters": counters,
        "trails": list(trails_in(frame, angles)),
        "wrecks": [
            (f"s{it.side}", pair(projection.point(it.place)), effects) for it in frame.wrecks if it.label
        ],
        "strikes": [(pair(projection.point(aim)), effects) for aim in struck],
        "shots": [(*_shot(each, projection, angles.get(each.firer, 0)), effects) for each in frame.shots],
    }


def tile_of(picture: Thumbnail, sprite: str) -> Tile:
    projection, (across, down) = picture.projection, picture.span
    box = bounds([projection.point(piece.place) for piece in picture.pieces], picture.margin)
    _, _, width, depth = map(int, box.split())
    scale, figures = f"{max(picture.least_scale, width / across, depth / down):.1f}", []
    for piece, point, angle, _ in laid_out(projection, picture.pieces):
        mirror = "scale(-1 1)" if projection.up and is_westward(piece.heading) else ""
        transform = f"translate({pair(point)})rotate({angle}){mirror}scale({scale})"
        figures.append(Figure(piece.side, piece.family, transform))
    return Tile(figures, picture.surface, sprite, box, "side" if projection.up else "plan")


def laid_out(projection: Projection, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Point, int, bool]]:
    """Yield each piece with its counter's point and angle, and whether it was moved out into a ring."""
    points = [projection.point(piece.place) for piece in pieces]
    for number, (piece, point) in enumerate(zip(pieces, points, strict=True)):
        offset, sharing = piece.offset or (0, 0), points.count(point)
        if in_ring := piece.offset is None and sharing > 1:
            # The ring starts abeam of its first piece, so that a pair on one heading flies side by side.
            abeam = math.radians(pieces[points.index(point)].heading)
            bearing = abeam + math.tau * points[:number].count(point) / sharing
            offset = round(RING * math.cos(bearing)), round(RING * math.sin(bearing))
        yield piece, shifted(point, offset), projection.angle(piece.heading, piece.pitch), in_ring


def pose_of(piece: Piece, projection: Projection) -> Pose:
    if projection.up:
        return "formation" if "formation" in piece.looks else "side"
    return "right" if piece.bank > 0 else "left" if piece.bank < 0 else "plan"


def shadow_distance(height: float, lowest: float, step: float) -> int:
    """Return the map units between an aircraft and its shadow, which are never more than 75.

    A fight can be at any height, so most of the distance shows the steps above its `lowest` aircraft.
    """
    steps = (height - lowest) / (step or USUAL_STEP)
    return round(5 + 20 * lowest / (lowest + 1500) + 50 * steps / (steps + 6))


def trails_in(frame: Frame, angles: Mapping[str, int]) -> Iterator[tuple[str, str, str, str]]:
    projection = frame.projection
    usual = median([piece.place.up for piece in frame.pieces] or [0])
    movers = {piece.id for piece in frame.pieces if "active" in piece.looks}
    for trail in frame.trails:
        if len(places := tuple(trail.places)) < 2:
            continue
        ticks = None if trail.ticks is None else tuple(trail.ticks)
        added = " lost" * (trail.piece not in angles) + " dated" * (trail.piece in movers)
        yield (
            f"s{trail.side} {trail.look}".strip() + added,
            _line(projection, places, trail.offset, ticks, angles.get(trail.piece)),
            _widths(projection, places, usual),
            "" if ticks is None else " ".join(map(str, ticks or [0])),
        )


@lru_cache(maxsize=1000)
def _line(
    projection: Projection,
    places: tuple[Place, ...],
    offset: Point,
    ticks: tuple[int, ...] | None,
    angle: int | None,
) -> str:
    """Return a trail's path. It and the widths are cached, since most trails outlast a frame."""
    *points, last = map(projection.point, places)
    return trails.curve((*points, shifted(last, offset)), ticks, angle)


@lru_cache(maxsize=1000)
def _widths(projection: Projection, places: tuple[Place, ...], usual: float) -> str:
    heights = [usual if projection.up else place.up for place in places]
    return trails.widths(heights, usual, 1.5 * (projection.step or USUAL_STEP))


def _shot(shot: Shot, projection: Projection, facing: int) -> tuple[str, str, str, str, str, str]:
    """Return a shot's side, weapon, result, aiming point, angle and length."""
    (x, y), (aim_x, aim_y) = projection.point(shot.origin), projection.point(shot.aim)
    length = round(math.hypot(aim_x - x, aim_y - y))
    angle = round(math.degrees(math.atan2(aim_y - y, aim_x - x))) if length else facing
    at = pair((aim_x, aim_y))
    return f"s{shot.side}", shot.weapon, shot.result, at, str(angle), str(max(length, POINT_BLANK))
