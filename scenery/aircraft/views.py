"""What can be seen of a mesh from one direction, as flat regions that do not overlap.

Hidden faces are cut away here, ahead of time, so that a browser draws about ten shapes for an aircraft.
Regions are measured in whole thousandths of a map unit, because Clipper works in integers.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import pyclipper

from games.boards.drawing.aircraft.mesh import Face, Mesh, Vector

Polygon = Sequence[Sequence[int]]
Region = list[Polygon]
GRAIN = 1000
LIFT = 0.25
"""How far, in map units, a marking floats towards the viewer, so that its own wing does not hide it."""
GRAZING = 0.3
"""An overlay that is foreshortened to less than this share of its width is left out."""


class Facet(NamedTuple):
    """A face as the viewer sees it. Its nearness at any point x, y is `a * x + b * y + c`."""

    face: Face
    polygon: Polygon
    normal: Vector
    plane: Vector
    box: tuple[int, int, int, int]


def rolled(point: Vector, roll: float) -> Vector:
    """Return a point as it is seen from above, after the right wing has gone down by `roll` degrees.

    In the result, x runs to the right, y runs down the page, and z runs towards the viewer.
    """
    x, y, z = point
    cos, sin = math.cos(math.radians(roll)), math.sin(math.radians(roll))
    return x, y * cos + z * sin, z * cos - y * sin


def visible(mesh: Mesh, roll: float) -> Iterator[tuple[Facet, Region]]:
    """Yield each face and overlay that can be seen, with the region of it that nothing hides."""
    solids = list(_facets(mesh.faces, roll, 0))
    for facet in [*solids, *_facets(mesh.overlays, roll, LIFT)]:
        covers = [
            cover
            for other in solids
            if other is not facet and _overlap(facet, other) and len(cover := _in_front(other, facet)) > 2
        ]
        if region := _clip(pyclipper.CT_DIFFERENCE, [facet.polygon], covers):
            yield facet, region


def merged(polygons: Iterable[Polygon]) -> Region:
    """Return the union of some polygons, without the hairline cracks and slivers that rounding leaves."""
    region = _clip(pyclipper.CT_UNION, list(polygons), [])
    for growth in (30, -80, 50):
        offset = pyclipper.PyclipperOffset(miter_limit=6)
        offset.AddPaths(region, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
        region = offset.Execute(growth)
    cleaned = pyclipper.CleanPolygons(region, 90)
    return [each for each in cleaned if abs(pyclipper.Area(each)) > 0.25 * GRAIN**2]


def _facets(faces: Iterable[Face], roll: float, lift: float) -> Iterator[Facet]:
    for face in faces:
        x, y, z = rolled(face.normal, roll)
        if abs(z) < (GRAZING if lift else 0.01) or (z < 0 and face.kind == "hull"):
            continue
        corners = [rolled(corner, roll) for corner in face.corners]
        polygon = [(round(GRAIN * across), round(GRAIN * down)) for across, down, _ in corners]
        a, b = -x / z, -y / z
        c = GRAIN * (lift + sum(w - a * u - b * v for u, v, w in corners) / len(corners))
        xs, ys = zip(*polygon, strict=True)
        box = min(xs), min(ys), max(xs), max(ys)
        if z < 0:
            x, y, z, polygon = -x, -y, -z, polygon[::-1]
        yield Facet(face, polygon, (x, y, z), (a, b, c), box)


def _overlap(one: Facet, other: Facet) -> bool:
    a, b = one.box, other.box
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _in_front(cover: Facet, facet: Facet) -> Polygon:
    """Return the part of `cover` that is nearer to the viewer than the plane of `facet`."""
    a, b, c = (near - far for near, far in zip(cover.plane, facet.plane, strict=True))
    leads = [(x, y, a * x + b * y + c - 1) for x, y in cover.polygon]
    part = []
    for (x, y, lead), (next_x, next_y, next_lead) in pairwise([*leads, leads[0]]):
        if lead > 0:
            part.append((x, y))
        if (lead > 0) != (next_lead > 0):
            share = lead / (lead - next_lead)
            part.append((round(x + share * (next_x - x)), round(y + share * (next_y - y))))
    return part


def _clip(operation: int, subject: Sequence[Polygon], cutters: Sequence[Polygon]) -> Region:
    # Clipper refuses polygons that have no area.
    subject, cutters = ([each for each in group if pyclipper.Area(each)] for group in (subject, cutters))
    if not subject:
        return []
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(subject, pyclipper.PT_SUBJECT)
    if cutters:
        clipper.AddPaths(cutters, pyclipper.PT_CLIP)
    region: Region = clipper.Execute(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    return region
