"""An airframe's mesh as the JSON that static/js/sky/aircraft.js draws."""

import json

from games.boards.drawing.aircraft.airframe import Airframe
from games.boards.drawing.aircraft.mesh import Face, Vector, mesh_of

DOTS = 10
"""Corners are given as whole numbers, with this many to a map unit."""
MARKINGS = "roundels", "bullseyes", "stripes"


def solid_of(airframe: Airframe) -> str:
    """Return the corners, each once, and the faces. A face is its paint, its kind and its corners' indices.

    A marking has the kind "mark", and a propeller's disc has the kind "disc".
    """
    mesh, corners = mesh_of(airframe), dict[tuple[int, ...], int]()

    def index(corner: Vector) -> int:
        return corners.setdefault(tuple(round(DOTS * each) for each in corner), len(corners))

    def listed(face: Face, kind: str) -> list[object]:
        return [face.paint, kind, *map(index, face.corners)]

    faces = [listed(face, face.kind) for face in mesh.faces]
    faces += [listed(face, "mark" if face.paint in MARKINGS else "disc") for face in mesh.overlays]
    exhausts = list(map(index, mesh.exhausts))
    return json.dumps({"corners": list(corners), "faces": faces, "exhausts": exhausts}, separators=(",", ":"))
