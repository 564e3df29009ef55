"""What the map says of the aircraft, and of what they have just done."""

import pytest

from games.boards.mig_alley_ace.geometry import place
from games.boards.mig_alley_ace.names import name_of
from games.boards.mig_alley_ace.table import pieces, traces
from rules.mig_alley_ace.events import Marked
from tests.rules.mig_alley_ace.positions import NE, S, marker, mig, north, position, sabre, step


def test_aircraft_are_named_by_their_place_and_by_colour_if_both_sides_fly_the_type():
    state = position([sabre(), sabre(), mig()], [mig(), mig(), mig(card="b-29")])
    assert [name_of(state, number) for number in range(1, 7)] == [
        *("Sabre lead", "Sabre wing", "Blue MiG"),
        *("Red MiG lead", "Red MiG wing", "B-29"),
    ]


@pytest.mark.parametrize(("facing", "aspect"), [(0, "tail-on"), (1, "side-on"), (S, "nose-on")])
def test_a_tag_gives_height_range_and_aspect_from_the_mover(facing, aspect):
    state = position(sabre(), mig(hex=north(3), altitude=5, speed=7, facing=facing))
    own, other = (piece.tag for piece in pieces.thumbnail(state).pieces)
    assert (own.height, own.figures) == ("", "level 3 · speed 8")
    assert (other.height, other.figures) == ("+2", "2 levels above · speed 7")
    assert other.bearing == f"3 hexes, 12 o’clock, {aspect}"


def test_a_burst_stays_on_the_map_until_both_sides_have_placed_a_marker():
    # 1 + 6 for guns + 3 for position does not beat 10 + 4.
    fired = step(position(sabre(), mig(hex=north(1)), phase="attack"), "1 fire 2", 1, 10)
    blue, red = (Marked(number, marker("left"), False) for number in (1, 2))
    [shot] = traces.shots(fired.state, [*fired.events, red])
    assert (shot.result, shot.label) == ("miss", "Guns 85% · rolled 1 against 10 · missed")
    assert traces.shots(fired.state, [*fired.events, red, blue]) == []


def test_a_trail_has_a_place_at_each_bend_and_a_tick_where_a_turn_ended():
    # Speed 8 moves in impulses 6, 7 and 8, which complete the turn, and then in 10 and 1.
    state, happened = position(sabre(throttle=8), impulse=5), []
    for text in "1 level right", "1 level straight", "1 level straight", "1 speed 8", "2 speed 1":
        result = step(state, text)
        state, happened = result.state, [*happened, *result.events]
    [trail] = traces.trails(state, happened)
    hexes = north(0), north(3), north(3).toward(NE), north(3).toward(NE, 2)
    assert (trail.places, trail.ticks) == ([place(each, 3) for each in hexes], [2])
