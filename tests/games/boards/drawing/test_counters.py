from types import SimpleNamespace

import pytest
from lxml import etree

from games.boards.contract import Frame, Piece, Shot, Tag, Trail, Wreck
from games.boards.contract.presenter import SHARED
from games.boards.drawing.counters import shadow_distance
from games.boards.drawing.projection import Place, Projection
from games.boards.drawing.trails import curve, widths
from games.boards.rendering import draw_frame

ABOVE, SIDE = Projection(1, 1, step=100), Projection(1, 1, up=1, origin=Place(0, 0, 1000))
HERE = Place(300, -400, 1000)


def jet(name="A", **fields):
    usual = {"side": 0, "name": name, "family": "phantom", "place": HERE, "heading": 90, "tag": Tag()}
    return Piece(id=name, **usual | fields)


def drawn(*pieces, projection=ABOVE, sprite="", **parts):
    presenter = SimpleNamespace(folder=SHARED, sprite=sprite)
    return etree.fromstring(draw_frame(presenter, Frame(projection, pieces, **parts))["pieces"])


def pictures(svg):
    return [use.get("href").rpartition("/")[2] for use in svg.iter("use")]


@pytest.mark.parametrize(("bank", "pose"), [(-60, "left"), (0, "plan"), (60, "right")])
def test_the_pose_follows_the_bank(bank, pose):
    assert pictures(drawn(jet(bank=bank))) == [f"phantom.svg#{pose}"]


def test_a_game_with_its_own_sprite_uses_one_picture_for_every_pose():
    assert pictures(drawn(jet(family="kite", bank=60), sprite="art/kites.svg")) == ["kites.svg#kite"]


def test_a_side_view_mirrors_what_flies_west_and_has_no_shadows():
    svg = drawn(jet(heading=270), projection=SIDE)
    assert pictures(svg) == ["phantom.svg#side"]
    assert (svg[0].get("class"), svg[0].get("data-lift")) == ("piece s0 west", None)


def test_two_aircraft_in_one_place_are_drawn_side_by_side():
    svg = drawn(jet("A"), jet("B"))
    places = [piece.get("transform") for piece in svg]
    assert places == ["translate(300 416)rotate(0)", "translate(300 384)rotate(0)"]


def test_a_shadow_falls_farther_away_with_every_step_of_height():
    distances = [shadow_distance(1000 + 250 * steps, 1000, 250) for steps in range(9)]
    assert distances == sorted(set(distances))
    assert shadow_distance(0, 0, 250) < distances[0] < shadow_distance(9000, 9000, 250)
    assert shadow_distance(10**7, 10**6, 250) <= 75


def test_a_curve_meets_each_place_along_the_bisector_and_ends_at_the_heading():
    # Handles are 36 long. At the corner that is 25 along each axis, and at the end it points left.
    assert curve(((0, 0), (100, 0), (100, 100)), None, 180) == "M0 0s75-25 100 0 36 100 0 100"


def test_a_curve_cuts_a_corner_that_ends_no_turn():
    # The corner moves 10 towards its neighbours, from 100 30 to 100 20.
    assert curve(((0, 0), (100, 30), (200, 0)), (0, 2), None).startswith("M0 0s63 20 100 20 ")


def test_a_curve_survives_standing_still_and_doubling_back():
    assert curve(((0, 0), (0, 0), (100, 0), (0, 0)), None, None) == "M0 0s0 0 0 0 100 0 100 0-64 0-100 0"


def test_a_trail_is_wider_when_higher_within_limits():
    assert widths([0, 900, 1000, 1200, 9000], 1000, 100) == "33468"


def test_a_wreck_keeps_its_trail():
    svg = drawn(trails=[Trail("A", 1, [Place(200, -400, 1000), HERE])], wrecks=[Wreck("A", 1, HERE, "Down")])
    assert (svg[0].get("class"), svg[0].get("d")) == ("trail s1 lost", "M200 400s64 0 100 0")
    assert pictures(svg) == ["effects.svg#wreck"]


@pytest.mark.parametrize(
    ("weapon", "result", "mark"), [("guns", "hit", "hit"), ("heat", "miss", "miss"), ("radar", "", "missile")]
)
def test_a_shot_runs_from_its_origin_to_its_aim_and_shows_its_result(weapon, result, mark):
    svg = drawn(shots=[Shot("A", 0, "B", weapon, Place(0, 0, 1000), HERE, result)])
    # The shot is the long side of a triangle of 300, 400 and 500.
    assert svg[0].get("transform") == "translate(300 400)rotate(53)"
    assert svg[0][0].get("d").startswith("M-500 0")
    assert pictures(svg) == [f"effects.svg#{mark}"]


@pytest.mark.parametrize(("there", "on_top"), [("B", "effects.svg#hit"), ("C", "phantom.svg#plan")])
def test_a_hit_covers_its_target_but_no_other_aircraft_that_has_taken_its_place(there, on_top):
    svg = drawn(jet(there), shots=[Shot("A", 0, "B", "guns", Place(0, 0, 1000), HERE, "hit")])
    assert pictures(svg)[-1] == on_top


def test_a_shot_at_no_range_comes_from_behind_the_firer():
    svg = drawn(jet(heading=180), shots=[Shot("A", 0, "B", "guns", HERE, HERE, "hit")])
    assert svg[0].get("transform") == "translate(300 400)rotate(90)"
