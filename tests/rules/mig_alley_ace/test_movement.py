"""5.0 to 5.4 and 9.0: markers, manoeuvres, height and loads."""

import pytest

from rules.core.hexes import Hex
from rules.mig_alley_ace.events import Marked, Moved
from rules.mig_alley_ace.preview import forecast
from rules.mig_alley_ace.tailing import is_tailing, marking_order
from tests.rules.mig_alley_ace.positions import (
    HOME,
    NE,
    NW,
    SE,
    SW,
    N,
    S,
    flown,
    listed,
    marker,
    mig,
    north,
    of_kind,
    play,
    position,
    refusal,
    sabre,
    step,
)


def placed(plane, text):
    return of_kind(step(position(plane), f"1 {text}"), Marked)[0].marker


def test_case_5_a_turn_at_speed_8_is_three_ahead_or_two_when_climbing():
    assert (placed(sabre(), "level left").ahead, flown(sabre(), "level left").speed) == (3, 8)
    assert (placed(sabre(), "climb 1 left").ahead, flown(sabre(), "climb 1 left").speed) == (2, 5)


def test_case_6_at_speed_9_a_turn_costs_a_point_and_a_dive_stops_at_10():
    assert flown(sabre(speed=9), "level right").speed == 8
    assert flown(sabre(speed=9), "dive 1 straight").speed == 10


@pytest.mark.parametrize(
    ("manoeuvre", "place", "facing", "speed"),
    [
        ("straight", north(1), N, 8),
        ("left", north(3), NW, 8),
        ("right", north(3), NE, 8),
        ("tight-left", north(3), SW, 6),
        ("tight-right", north(3), SE, 6),
        ("roll-left", north(3).toward(SW), N, 8),
        ("roll-right", north(3).toward(SE), N, 8),
        ("loop", north(5), S, 5),
    ],
)
def test_each_manoeuvre_ends_where_the_card_says(manoeuvre, place, facing, speed):
    plane = flown(sabre(), f"level {manoeuvre}")
    assert (plane.hex, plane.facing, plane.speed, plane.marker) == (place, facing, speed, None)


def test_a_meteors_turn_always_costs_a_point():
    assert flown(sabre(card="meteor", speed=4), "level left").speed == 3


def test_the_turn_footnote_tests_the_speed_after_a_dive():
    assert flown(sabre(), "dive 1 left").speed == 8 + 2 - 1


def test_a_dash_on_the_chart_forbids_the_manoeuvre():
    assert refusal(position(sabre(speed=2)), "1 level loop").rule == "manoeuvres"
    assert "1 level loop" in listed(position(sabre(card="f4u", speed=2)))
    assert all(text.endswith(("straight", "pass")) for text in listed(position(sabre(card="b-29", speed=6))))


def test_each_move_changes_one_level_and_surplus_levels_are_flown_in_the_markers_hex():
    moves = of_kind(step(position(sabre(speed=7)), "1 dive 3 left"), Moved)
    assert [(m.hex, m.altitude, m.speed, m.facing) for m in moves if m.plane == 1] == [
        (north(1), 2, 9, N),
        (north(1), 1, 10, N),
        (north(1), 0, 9, NW),
    ]


def test_a_change_of_speed_changes_the_impulses_at_once():
    # Speed 5 after the climb in impulse 1: the next move is in impulse 4, not speed 8's impulse 3.
    assert play(position(sabre()), "1 climb 1 left").impulse == 4


@pytest.mark.parametrize(
    ("plane", "text"),
    [(sabre(), "climb 2 straight"), (sabre(altitude=6), "climb 1 left"), (sabre(altitude=0), "dive 1 left")],
)
def test_levels_are_limited_by_the_manoeuvre_the_ceiling_and_the_ground(plane, text):
    assert refusal(position(plane), f"1 {text}").rule == "climbing"


def test_a_forecast_flies_every_marker_as_the_game_does():
    state = position(sabre(altitude=1, speed=7), queue=(1, 2), red=mig(marker=None))
    for text in [text for text in listed(state) if text != "pass"]:
        marked = play(state, text)
        expected = forecast(marked.plane(1), marked.clock)
        if not expected.checks and expected.impulses < 5:
            after = play(marked, "2 level straight")
            assert (after.plane(1), after.impulse) == (expected.end, expected.impulses)


@pytest.mark.parametrize("burden", [{"load": "tanks"}, {"load": "bombs"}, {"damage": 7}])
def test_a_loaded_aircraft_turns_a_hex_later_and_neither_tightly_nor_by_looping(burden):
    plane = sabre(speed=5, **burden)
    assert [placed(plane, f"level {each}").ahead for each in ("left", "roll-left", "straight")] == [3, 2, 1]
    assert {refusal(position(plane), f"1 level {each}").rule for each in ("tight-left", "loop")} == {"loaded"}
    assert flown(plane, "dive 1 straight").speed == 5


def test_jettisoning_lifts_the_limits_at_once_but_cures_no_damage():
    assert "1 level loop" in listed(play(position(sabre(speed=5, load="tanks")), "1 jettison"))
    assert play(position(sabre(speed=5, load="tanks", damage=7)), "1 jettison").plane(1).loaded
    assert refusal(position(sabre(), mig(load="tanks")), "2 jettison").rule == "loaded"


@pytest.mark.parametrize(
    ("place", "facing", "tailing"),
    [
        (north(-3), N, True),
        (north(-4), N, False),
        (north(-1), NE, True),
        (north(-1), SE, False),
        (HOME.toward(SE, 3), N, True),
        (HOME.toward(SE).toward(NE), NW, False),
        (HOME, N, False),
    ],
)
def test_tailing_needs_the_enemys_rear_arc_ones_own_front_arc_and_three_hexes(place, facing, tailing):
    state = position(sabre(hex=place, facing=facing, altitude=0), mig(hex=HOME))
    assert is_tailing(*state.planes) is tailing


def test_tailers_mark_last_and_in_a_chain_the_pursued_marks_first():
    blue = [sabre(), sabre(hex=north(4)), sabre(hex=Hex(40, 0))]
    red = [mig(hex=north(2), marker=None), mig(marker=None)]
    assert marking_order(position(blue, red)) == (2, 3, 5, 4, 1)


def test_on_a_fixed_map_an_aircraft_that_crosses_the_edge_is_gone_for_good():
    plane = flown(sabre(hex=Hex(2, 0)), "level straight", map={"columns": 12, "rows": 30})
    assert plane.fate == "left"
    assert flown(sabre(hex=Hex(2, 0)), "level straight").fate is None


def test_an_aircraft_keeps_its_marker_until_it_reaches_it():
    state = play(
        position(sabre(), mig(speed=8, marker=None), queue=(1, 2)), "1 level left", "2 level straight"
    )
    assert (state.queue, state.plane(1).marker) == ((2,), marker("left", 2))
