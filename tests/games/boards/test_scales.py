"""Each game's pieces in metres and degrees, against its rulebook's scale and plain arithmetic."""

from math import sqrt

import pytest
from msgspec.structs import replace

from games.boards.contract import Moment
from games.boards.drawing import hexmap
from games.boards.drawing.projection import HexScale, Place
from games.boards.fighter_duel_lite import geometry as turned_map
from games.boards.registry import presenter_for
from rules.core.dice import SeededDice
from rules.core.hexes import Hex
from rules.core.records import START, Row
from rules.dogfight.board import BACK, CLIMB, DIVE, FORWARDS, LEFT, RIGHT, Pose
from rules.dogfight.scenario import Altitude
from rules.fighter_duel_lite.board import HEADINGS
from rules.jet_duel.units import Hand, parse_altitude
from rules.mig_alley_ace.state import Manoeuvre, Marker
from rules.registry import RULESETS
from rules.spitfire.state import Attitude

COS_30 = sqrt(3) / 2


def start(slug):
    ruleset = RULESETS[slug]
    return ruleset.setup(ruleset.scenarios()[presenter_for(slug).quick_scenario], SeededDice(0)).state


def frame_with(slug, state, field, **changes):
    """The frame of a state in which the first of the aircraft in a field has been changed."""
    first, *rest = getattr(state, field)
    moment = Moment(RULESETS[slug], state.scenario, Row(seq=0, action=START, state={}))
    moment.state = replace(state, **{field: (replace(first, **changes), *rest)})
    return presenter_for(slug).frame([moment])


def test_a_jet_duel_hex_and_step_are_250_metres_and_a_jet_faces_a_corner():
    changes = {
        "hex": Hex(4, 1),
        "altitude": parse_altitude("2.3"),
        "heading": 0,
        "pitch": -1,
        "bank": Hand.LEFT,
    }
    jet = frame_with("jet-duel", start("jet-duel"), "jets", **changes).pieces[0]
    # Four hexes south-east and one south, and 2 levels of 4 steps with 3 more.
    assert jet.place == pytest.approx((4 * 250 * COS_30, -(4 * 125 + 250), 11 * 250))
    assert (jet.heading, jet.pitch, jet.bank) == (30, -45, -60)


@pytest.mark.parametrize(("corner_facing", "heading"), [(False, 240), (True, 270)])
def test_a_spitfire_hex_is_46_metres_and_a_level_55(corner_facing, heading):
    state = start("spitfire")
    state = replace(state, scenario=replace(state.scenario, corner_facing=corner_facing))
    changes = {"hex": Hex(10, 5), "level": 7, "facing": 4, "attitude": Attitude.NOSE_UP}
    plane = frame_with("spitfire", state, "planes", **changes).pieces[0]
    assert plane.place == pytest.approx((460 * COS_30, -(230 + 230), 385))
    assert (plane.heading, plane.pitch, plane.bank) == (heading, 30, 0)


def test_mig_alley_ace_has_our_estimate_of_200_metres_a_hex_and_300_a_level():
    marker = Marker(Manoeuvre.TIGHT_RIGHT, 2)
    changes = {"hex": Hex(-2, 3), "altitude": 2, "facing": 1, "climbed": -1, "marker": marker}
    plane = frame_with("mig-alley-ace", start("mig-alley-ace"), "planes", **changes).pieces[0]
    assert plane.place == pytest.approx((-400 * COS_30, 200 - 600, 750))
    assert (plane.heading, plane.pitch, plane.bank) == (60, -30, 70)


@pytest.mark.parametrize(("compass", "heading"), [("NW", 330), ("NE", 30), ("E", 90), ("SW", 210)])
def test_a_fighter_duel_lite_hex_is_200_yards_in_rows_from_west_to_east_and_a_step_500_feet(compass, heading):
    state = start("fighter-duel-lite")
    first = state.fighters[0]
    pose = replace(first.pose, hex=Hex(3, 2), step=1, heading=HEADINGS.index(compass))
    pieces = frame_with("fighter-duel-lite", state, "fighters", pose=pose).pieces
    [fighter] = [piece for piece in pieces if piece.id == first.id]
    # Three hexes east and two south-east, and one step above our estimate of 10,000 feet.
    assert fighter.place == pytest.approx((4 * 182.88, -2 * 182.88 * COS_30, 3048 + 152.4))
    assert fighter.heading == heading


@pytest.mark.parametrize(
    ("altitude", "pose", "place", "angles", "point"),
    [
        (Altitude.MEDIUM, Pose(2, 3, LEFT, FORWARDS, CLIMB), (2286, 914.4, 4114.8), (90, 18), (260, 740)),
        (Altitude.LOW, Pose(0, 0, RIGHT, BACK, DIVE), (457.2, -914.4, 152.4), (270, -18), (52, 1180)),
    ],
)
def test_a_dogfight_block_is_1000_yards_square_and_1000_feet_high(altitude, pose, place, angles, point):
    """The side view draws a box 104 by 120, from the top of 10 rows, with a band of 40 for each block."""
    state = start("dogfight")
    state = replace(state, scenario=replace(state.scenario, altitude=altitude))
    frame = frame_with("dogfight", state, "counters", pose=pose)
    flight = frame.pieces[0]
    assert flight.place == pytest.approx(place)
    assert (flight.heading, flight.pitch) == angles
    assert frame.projection.point(flight.place) == point
    # A climb to the right and a dive to the left both turn the silhouette anticlockwise.
    assert frame.projection.angle(*angles) == -27


@pytest.mark.parametrize(("turned", "centre"), [(False, hexmap.centre), (True, turned_map.centre)])
def test_a_hex_is_projected_to_the_point_at_which_the_map_draws_it(turned, centre):
    scale = HexScale(46, turned)
    for where in (Hex(q, t) for q in (-999, -1, 0, 7, 999) for t in (-999, 0, 12, 999)):
        assert scale.projection().point(scale.place(where, 1234)) == centre(where)


def test_the_side_view_counts_height_in_the_games_own_steps():
    levels = [HexScale(100).projection(step=250).level(Place(0, 0, up)) for up in (0, 125, 1000)]
    assert levels == ["0", "0.5", "4"]
    assert HexScale(100).projection().level(Place(0, 0, 1000)) == ""
