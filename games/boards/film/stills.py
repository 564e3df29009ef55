"""A position as a picture that needs no style sheet, for link previews and for reports that are saved."""

import cmath
import math
from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.boards.contract import AnyPresenter, Frame, Moment
from games.boards.contract.film import Fire
from games.boards.drawing import trails
from games.boards.drawing.aircraft import Pose, embedded
from games.boards.drawing.counters import laid_out, pose_of, trails_in
from games.boards.drawing.hexmap import Point, pair
from games.boards.drawing.projection import is_westward
from games.boards.drawing.sprites import picture_address, silhouettes_in
from games.boards.film.takes import SURFACES
from games.boards.film.tracks import Track
from games.boards.rendering import fragment

COLOURS = "#5cb8ff", "#ff8a63"
COMPANY, WHOLE_FIGHT = 260, 800
"""How far from the heart of the fight an aircraft is kept in view: in a bare picture, and in any other."""
NAME_DROPS = 38, -31, 51, -44
"""The places for a name, below or above its aircraft, in order of preference."""
MARGIN = 85
TILE = 1664
"""The map units across one tile of the ground."""
USUAL_WIDTH = 620
"""The map units across a picture in which counters have their usual size. In a wider one they grow."""


class Drawn(NamedTuple):
    """An arrow, a ring or a cross, in map units."""

    kind: Literal["arrow", "ring", "cross"]
    at: Point
    to: Point | None = None


def highlight(presenter: AnyPresenter, moments: Sequence[Moment], winner: int | None) -> int:
    """Return the `seq` of the winner's last hit, or else the last hit, shot or moment with both sides."""
    sides = {
        piece.id: piece.side for each in (moments[0], moments[-1]) for piece in presenter.frame([each]).pieces
    }
    shots = [
        (each.result == "hit", sides.get(each.piece) == winner, moment.seq)
        for moment in moments
        for each in presenter.happenings(moment)
        if isinstance(each, Fire)
    ]
    if shots:
        return max(shots)[-1]
    contested = (
        it for it in reversed(moments) if len({each.side for each in presenter.frame([it]).pieces}) == 2
    )
    return next(contested, moments[-1]).seq


class Stills:
    """Draws positions of one game. Its pictures refer to `definitions`, which a page holds only once.

    A `bare` picture has no names and no grid. As a PNG, those would need a font and much more time.
    """

    def __init__(self, presenter: AnyPresenter, start: Moment, size: Point, bare: bool = False) -> None:
        self.presenter, (self.width, self.height), self._is_bare = presenter, size, bare
        self._ground, self._grid = presenter.ground(start.state), presenter.stage(start.state).grid
        self._art: dict[tuple[str, int, Pose], str] = {}

    def picture(
        self, moments: Sequence[Moment], marks: Sequence[Drawn] = (), tracks: Sequence[Track] = ()
    ) -> SafeString:
        """Return the SVG of the position at the last of these moments, with marks and dashed tracks."""
        frame = self.presenter.frame(moments)
        flying, aims = (
            {each.id for each in frame.pieces},
            {it.target: it.aim for it in frame.shots if it.result == "hit"},
        )
        # An aircraft that has just been shot down is still shown, under its burst.
        earlier = self.presenter.frame(moments[-2:-1] or moments).pieces
        struck = [replace(each, place=aims[each.id]) for each in earlier if each.id in aims.keys() - flying]
        projection = frame.projection
        paths = [tuple(map(projection.point, each.places)) for each in tracks]
        added = [point for mark in marks for point in (mark.at, mark.to) if point] + [*(paths and paths[0])]
        left, top, across = self._box([*_heart_of(frame, COMPANY if self._is_bare else WHOLE_FIGHT), *added])
        down = round(across * self.height / self.width)
        size, counters, angles = max(1.15, across / USUAL_WIDTH) * (0.75 if projection.up else 1), [], {}
        names: list[tuple[float, float]] = []
        for piece, point, angle, _ in laid_out(projection, [*struck, *frame.pieces]):
            mirror = "scale(-1 1)" if projection.up and is_westward(piece.heading) else ""
            angles[piece.id] = angle + 180 * bool(mirror)
            pose = "side" if projection.up else pose_of(piece, projection)
            art = self._art.setdefault((piece.family, piece.side, pose), f"art-{len(self._art)}")
            name = "" if self._is_bare else piece.name
            drop = min(NAME_DROPS, key=lambda each: sum(_clash(point, each * size, it, size) for it in names))
            names.append((point[0], point[1] + drop * size))
            counters.append((COLOURS[piece.side], pair(point), f"rotate({angle}){mirror}", art, name, drop))
        context = {
            "box": f"{left} {top} {across} {down}",
            "tiles": [f"{x} {y}" for x in _tiles(left, across) for y in _tiles(top, down)],
            "size": f"{size:.2f}",
            "counters": counters,
            "casts_shadows": not projection.up,
            "trails": [(COLOURS[look.startswith("s1")], line) for look, line, *_ in trails_in(frame, angles)],
            "shots": [
                (pair(projection.point(each.origin)), pair(projection.point(each.aim)), each.result == "hit")
                for each in frame.shots
            ],
            "tracks": [
                (COLOURS[each.side] if number else "#f3efe4", trails.curve(path, (0, len(path) - 1), None))
                for number, (each, path) in enumerate(zip(tracks, paths, strict=True))
            ],
            "marks": [_path_of(mark, size) for mark in marks],
        }
        return fragment("boards/shared/still.svg", context | {"width": self.width, "height": self.height})

    def definitions(self) -> SafeString:
        """Return the ground, and the art of every aircraft in the pictures that have been drawn so far."""
        sprite, surface = self.presenter.sprite, self._ground.surface
        context = {
            "board": self._ground.board,
            "grid": "" if self._is_bare else self._grid,
            "tile": picture_address(
                f"art/ground/{surface if surface in (*SURFACES, 'sky') else 'plains'}.webp"
            ),
            "art": [
                (name, silhouettes_in(sprite).get(family, "") if sprite else embedded(family, side, pose))
                for (family, side, pose), name in self._art.items()
            ],
        }
        return fragment("boards/shared/still_definitions.svg", context)

    def _box(self, points: Sequence[Point]) -> tuple[int, int, int]:
        """Return the left, the top and the width of the least view that has these points."""
        xs, ys = zip(*points or [(0, 0)], strict=True)
        shape = self.width / self.height
        # Counters grow in a wide view, and their margin must grow with them.
        margin = MARGIN * max(1, max(max(xs) - min(xs), (max(ys) - min(ys)) * shape) / USUAL_WIDTH)
        across = max(
            max(xs) - min(xs) + 2 * margin, (max(ys) - min(ys) + 2 * margin) * shape, 0.9 * USUAL_WIDTH
        )
        return (
            round((min(xs) + max(xs) - across) / 2),
            round((min(ys) + max(ys) - across / shape) / 2),
            round(across),
        )


def _clash(point: Point, drop: float, name: tuple[float, float], size: float) -> bool:
    """Say whether a name this far below a point would lie over another name."""
    return abs(point[0] - name[0]) < 80 * size and abs(point[1] + drop - name[1]) < 12 * size


def _tiles(start: int, length: int) -> range:
    """Return where the tiles begin that cover this stretch. A mark far off the board gets no ground."""
    return range(start - start % TILE, start + length, TILE)[:6]


def _heart_of(frame: Frame, reach: int) -> list[Point]:
    """Return the points of the latest shot, or else of the closest enemies, and of the aircraft near them."""
    point = frame.projection.point
    sides = [[point(each.place) for each in frame.pieces if each.side == side] for side in (0, 1)]
    pairs = [(point(each.origin), point(each.aim)) for each in frame.shots[-1:]] or list(
        product(sides[0], sides[1])
    )
    if not pairs:
        return [*sides[0], *sides[1]]
    one, other = min(pairs, key=lambda each: math.dist(*each))
    near = [
        each for side in sides for each in side if min(math.dist(each, one), math.dist(each, other)) < reach
    ]
    return [one, other, *near]


def _path_of(mark: Drawn, size: float) -> str:
    x, y = mark.at
    if mark.to:
        back = cmath.phase(complex(*mark.at) - complex(*mark.to))
        left, right = (complex(*mark.to) + cmath.rect(13 * size, back + turn) for turn in (-0.5, 0.5))
        barbs = "".join(f"M{pair(mark.to)} {each.real:.0f} {each.imag:.0f}" for each in (left, right))
        return f"M{x} {y} {pair(mark.to)}{barbs}"
    radius, arm = round(34 * size), round(11 * size)
    if mark.kind == "ring":
        return f"M{x - radius} {y}" + "".join(
            f"a{radius} {radius} 0 1 0 {way * 2 * radius} 0" for way in (1, -1)
        )
    return f"M{x - arm} {y - arm}l{2 * arm} {2 * arm}m0 {-2 * arm}l{-2 * arm} {2 * arm}"
