import pytest

from rules.core.hexes import DIRECTIONS, Hex, hex_at, row_of, seen_from, turned

HOME = Hex(3, -2)


def test_directions_run_clockwise_from_north_and_wrap():
    assert [Hex(0, 0).toward(way) for way in (0, 2, 6, -1)] == [Hex(0, -1), Hex(1, 0), Hex(0, -1), Hex(-1, 0)]
    assert all(HOME.toward(way, 4).toward(way + 3, 4) == HOME for way in range(6))


def test_distance_is_the_fewest_steps_between_neighbours():
    seen, ring = {HOME}, {HOME}
    for steps in range(1, 6):
        ring = {place.toward(way) for place in ring for way in range(6)} - seen
        seen |= ring
        assert len(ring) == 6 * steps
        assert {HOME.distance(place) for place in ring} == {place.distance(HOME) for place in ring} == {steps}


def test_three_hexrows_pass_through_a_hex():
    assert all(HOME.shares_hexrow(HOME.toward(way, 5)) for way in range(6))
    assert not any(HOME.shares_hexrow(HOME.toward(way, 5).toward(way + 1)) for way in range(6))


@pytest.mark.parametrize("facing", range(6))
def test_a_hex_is_seen_in_the_same_place_whichever_way_the_viewer_faces(facing):
    origin = Hex(4, -7)
    two_ahead_and_one_right = origin.toward(facing, 2).toward(facing + 1)
    assert seen_from(origin, facing, two_ahead_and_one_right) == (1, -3)
    assert turned(0, -1, facing) == DIRECTIONS[facing]


def test_the_lower_columns_of_a_map_lie_south_east_of_their_left_neighbours():
    south_east = 2
    assert hex_at(1, 5).toward(south_east) == hex_at(2, 5)
    assert hex_at(2, 5, odd_lower=True).toward(south_east) == hex_at(3, 5, odd_lower=True)
    assert {row_of(hex_at(column, 5, odd), odd) for column in range(4) for odd in (False, True)} == {5}
