import math
from xml.etree import ElementTree

import pyclipper
import pytest

from games.boards.dogfight.table.pieces import BOMBER_SHAPES
from games.boards.drawing.aircraft import FOLDER, address, embedded
from games.boards.drawing.aircraft.airframe import Airframe, FinRib, Rib, Ring, airframes, families
from games.boards.drawing.aircraft.mesh import Face, Mesh, mesh_of
from rules.dogfight.scenario import BomberKind, Shape
from rules.fighter_duel_lite.scenario import Silhouette
from scenery.aircraft.painting import art_of
from scenery.aircraft.solids import solid_of
from scenery.aircraft.views import GRAIN, merged, rolled, visible

PLANK = Airframe(
    body=(Ring(0, 5, 5), Ring(100, 5, 5)),
    wing=(Rib(0, 40, 60), Rib(100, 40, 60)),
    fin=(FinRib(0, 90, 100), FinRib(20, 90, 100)),
    size=50,
)


def area(region):
    return sum(map(pyclipper.Area, region)) / GRAIN**2


def square(paint, left, side, heights):
    """Return a square face, whose left and right edges are at these heights."""
    low, high = heights
    return Face([(left, 0, low), (left + side, 0, high), (left + side, side, high), (left, side, low)], paint)


def seen(*faces, roll=0):
    return {facet.face.paint: area(region) for facet, region in visible(Mesh(faces, [], []), roll)}


def test_a_mesh_is_scaled_so_that_its_greater_extent_is_its_size():
    xs, ys, zs = zip(*(corner for face in mesh_of(PLANK).faces for corner in face.corners), strict=True)
    # The span of 200 becomes 50, so every figure is quartered.
    assert (min(xs), max(xs), min(ys), max(ys), max(zs)) == (-12.5, 12.5, -25, 25, 5)


def test_every_face_of_a_hull_looks_outwards():
    hull = [face for face in mesh_of(PLANK).faces if face.kind == "hull"]
    assert len(hull) == 8 + 2
    for face in hull:
        assert sum(a * b for a, b in zip(face.normal, face.corners[0], strict=True)) > 0


def test_a_roll_to_the_right_lowers_the_right_wing_and_leans_the_fin_that_way():
    assert rolled((3, 10, 0), 30) == pytest.approx((3, 10 * math.sqrt(3) / 2, -5))
    assert rolled((0, 0, 10), 30) == pytest.approx((0, 5, 10 * math.sqrt(3) / 2))


def test_a_rolled_face_is_foreshortened_by_the_cosine():
    assert seen(square("side", 0, 10, (0, 0)), roll=60) == pytest.approx({"side": 50}, abs=0.1)


def test_a_nearer_face_hides_what_it_overlaps():
    faces = square("side", 0, 10, (0, 0)), square("pale", 6, 10, (1, 1))
    assert seen(*faces) == pytest.approx({"side": 60, "pale": 100}, abs=0.1)


def test_faces_that_pass_through_each_other_are_cut_where_they_meet():
    faces = square("side", 0, 10, (0, 0)), square("pale", 0, 10, (-3, 7))
    assert seen(*faces) == pytest.approx({"side": 30, "pale": 70}, abs=0.1)


def test_a_plan_merges_into_one_outline_with_the_area_of_its_wing_and_body():
    bare = mesh_of(PLANK)._replace(overlays=[])
    outline = merged(facet.polygon for facet, _ in visible(bare, 0))
    width = 2 * 1.25 * math.cos(math.pi / 8)
    assert len(outline) == 1
    assert area(outline) == pytest.approx(50 * 5 + (25 - 5) * width, rel=0.005)


@pytest.mark.parametrize("name", airframes())
def test_an_airframe_is_a_small_mesh_that_is_the_same_on_both_sides(name):
    faces = mesh_of(airframes()[name]).faces
    corners = {corner for face in faces for corner in face.corners}
    assert all(min(math.dist((x, -y, z), other) for other in corners) < 1e-9 for x, y, z in corners)
    assert len(faces) <= 250


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "make"), [("svg", art_of), ("json", solid_of)])
def test_the_files_of_art_are_current(settings, kind, make):
    files = {
        path.stem: path.read_text() for path in (settings.STATICFILES_DIRS[0] / FOLDER).glob(f"*.{kind}")
    }
    assert set(files) == set(airframes())
    stale = [name for name, airframe in airframes().items() if files[name] != make(airframe)]
    assert not stale, "Run python -m scenery.aircraft"


def test_every_file_has_every_pose_and_no_inline_style(settings):
    for name in airframes():
        text = (settings.STATICFILES_DIRS[0] / FOLDER / f"{name}.svg").read_text()
        ids = {each.get("id") for each in ElementTree.fromstring(text)}
        assert ids == {"plan", "left", "right", "side", "formation", "outline", "profile"}
        assert "style" not in text


def test_every_shape_that_a_scenario_can_choose_has_art():
    """The other three games list their aircraft in the hangar, whose tests check the same."""
    bombers = {BOMBER_SHAPES.get(kind, kind.value) for kind in BomberKind}
    assert {each.value for each in (*Silhouette, *Shape)} | bombers <= set(families())


def test_no_family_is_claimed_by_two_airframes():
    assert len(families()) == sum(1 + len(airframe.also) for airframe in airframes().values())


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        (("phantom", "left"), "/art/aircraft/phantom.svg#left"),
        (("f-86f",), "/art/aircraft/sabre.svg#plan"),
        (("../no such family",), "/art/aircraft/hunter.svg#plan"),
        (("kite", "left", "art/kites.svg"), "/art/kites.svg#kite"),
    ],
)
def test_an_address_names_a_file_and_a_picture_in_it(arguments, ending):
    assert address(*arguments).endswith(ending)


def test_an_embedded_aircraft_needs_no_css_and_wears_only_its_own_markings():
    def worn(side):
        markup = embedded("mig-21", side)
        assert "var(" not in markup
        return [path.get("opacity") for path in ElementTree.fromstring(markup) if path.get("opacity")]

    # The layers are the roundels, their centres, and the stripes.
    assert (worn(0), worn(1)) == (["1", "1", "0"], ["0", "0", "1"])
