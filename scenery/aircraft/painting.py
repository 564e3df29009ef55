"""An airframe's file of art: its mesh in each pose, painted and shaded, as SVG.

The page colours the art through CSS variables. `--side` is the main colour. `--roundels` and `--stripes` are
the opacities of Blue's and Red's markings, and `--flame` is the `display` of the flames.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from games.boards.drawing.aircraft.airframe import Airframe
from games.boards.drawing.aircraft.mesh import Face, Mesh, Vector, mesh_of
from scenery.aircraft.views import GRAIN, Facet, Region, merged, rolled, visible


class View(NamedTuple):
    roll: float
    """The degrees by which the right wing is down."""
    light: Vector
    outline: str = ""
    """The ID of the view's flat shape, if it has one."""


VIEWS = {
    "plan": View(0, (0.2, -0.3, 0.9), "outline"),
    "left": View(-38, (0.2, -0.28, 0.94)),
    "right": View(38, (0.2, 0.28, 0.94)),
    "side": View(-88, (0.15, -0.4, 0.9), "profile"),
}
DOTS = 5
"""The art is drawn on a grid with this many dots to a map unit, which keeps its numbers short."""
AIRFRAME = 'fill="var(--side,#5cb8ff)" stroke="#0b151c" stroke-width="9" paint-order="stroke"'
LAYERS = {
    "pale": 'fill="#f6f5ef"',
    "metal": 'fill="#87909b"',
    "dark": 'fill="#39434f"',
    "glass": 'fill="#1b4468"',
    "roundels": 'fill="#f6f5ef" opacity="var(--roundels,1)"',
    "bullseyes": 'fill="#1d4f8c" opacity="var(--roundels,1)"',
    "stripes": 'fill="#f6f5ef" opacity="var(--stripes,0)"',
    "lit": 'fill="#fff3"',
    "dim": 'fill="#10244a28"',
    "shaded": 'fill="#10244a4c"',
    "unlit": 'fill="#10244a78"',
    "propeller": 'fill="#f6f5ef99" stroke="#0b151c66" stroke-width="2"',
}
SHADES = ((0.97, "lit"), (0.78, ""), (0.55, "dim"), (0.2, "shaded"), (-2, "unlit"))
"""The layer for a face that gets at least this share of the light."""
FLAMES = ((13, 90, "#ff9a3cdd"), (7, 60, "#fff6d8"))
"""The half width and length in dots, and the colour, of a flame and of its core."""
LONGEST_SIDE = 60
"""The most map units that an aircraft takes up from the side, where a tag keeps only so far from it."""
FORMATION = "translate(-12 -11)scale(.48)", "translate(-18 9)scale(.52)", "translate(7 1)scale(.82)"


def art_of(airframe: Airframe) -> str:
    # The span does not show from the side, so there the length may take up the whole of the size.
    span = 2 * max(rib.y for rib in airframe.wing)
    lengthened = replace(airframe, size=min(airframe.size, LONGEST_SIDE) * max(1, span / 100))
    poses = [_pose(mesh_of(lengthened if pose == "side" else airframe), pose) for pose in VIEWS]
    wingmen = "".join(f'<use href="#side" transform="{place}"/>' for place in FORMATION)
    lines = [*chain.from_iterable(poses), f'<g id="formation">{wingmen}</g>']
    return "\n".join(['<svg xmlns="http://www.w3.org/2000/svg">', *lines, "</svg>\n"])


def _pose(mesh: Mesh, pose: str) -> Iterator[str]:
    view = VIEWS[pose]
    layers: defaultdict[str, Region] = defaultdict(list)
    for facet, region in visible(mesh, view.roll):
        layers[facet.face.paint] += region
        if facet.face in mesh.faces:
            layers["airframe"].append(facet.polygon)
            layers[_shade(facet, view)] += region
    outline = _path(merged(layers["airframe"]))
    paths = [(AIRFRAME, outline), *((paint, _path(merged(layers[name]))) for name, paint in LAYERS.items())]
    shapes = "".join(f'<path {paint} d="{path}"/>' for paint, path in paths if path)
    scale, flames = f'transform="scale({1 / DOTS})"', _flames(mesh, view.roll)
    yield f'<g id="{pose}"><g {scale} stroke="none" stroke-linejoin="round">{flames}{shapes}</g></g>'
    if view.outline:
        yield f'<path id="{view.outline}" {scale} vector-effect="non-scaling-stroke" d="{outline}"/>'


def _shade(facet: Facet, view: View) -> str:
    light = sum(a * b for a, b in zip(facet.normal, view.light, strict=True))
    if view.roll and _is_wing(facet.face):
        # The high wing is painted lighter and the low wing darker, so that a small picture shows its bank.
        light = 0.7 if view.roll * sum(y for _, y, _ in facet.face.corners) > 0 else 1
    light -= 0.2 * (facet.face.kind == "flap")
    return next(layer for least, layer in SHADES if light >= least)


def _is_wing(face: Face) -> bool:
    return face.kind != "hull" and abs(face.normal[2]) > 0.7


def _flames(mesh: Mesh, roll: float) -> str:
    starts = [rolled(exhaust, roll) for exhaust in mesh.exhausts]
    flames = []
    for half, length, colour in FLAMES:
        middle, bulge = length // 2, half // 3
        shape = f"q-{middle}-{bulge}-{length} {half}q{middle} {half + bulge} {length} {half}z"
        path = "".join(f"M{round(DOTS * (x + 1))} {round(DOTS * y) - half}{shape}" for x, y, _ in starts)
        flames.append(f'<path fill="{colour}" d="{path}"/>')
    return f'<g display="var(--flame,none)">{"".join(flames)}</g>'


def _path(region: Region) -> str:
    loops = []
    for polygon in region:
        dots = [(round(DOTS * x / GRAIN), round(DOTS * y / GRAIN)) for x, y in polygon]
        steps = " ".join(f"{u - x} {v - y}" for (x, y), (u, v) in pairwise(dots) if (x, y) != (u, v))
        loops.append(f"M{dots[0][0]} {dots[0][1]}l{steps}z")
    return "".join(loops).replace(" -", "-")
