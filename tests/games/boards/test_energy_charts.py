"""The debrief's chart of total energy, against each rulebook's rate of exchange."""

import pytest

from games.boards.drawing.charts import Stroke
from games.boards.drawing.energy import energy_chart
from games.boards.drawing.tracks import Track
from games.boards.registry import presenter_for
from tests.games.boards import short_games
from tests.games.boards.short_games import moments_in, scripted
from tests.rules.jet_duel.positions import jet, position


def first_lines(record):
    """The first aircraft's values in each chart, by the chart's title."""
    charts = presenter_for(record.ruleset).debrief(moments_in(record)).charts
    return {chart.title: list(chart.series[0].values.values()) for chart in charts}


def test_a_jet_duel_point_is_worth_100_metres():
    lines = first_lines(short_games.jet_dives())
    before, after = lines["Speed"]
    assert (before, lines["Height"]) == (15, [13, 12])
    assert lines["Total energy"] == [13 * 250 + 1500, 12 * 250 + 100 * after]


def test_a_jet_that_has_climbed_shows_no_new_energy_until_it_has_paid_for_the_climb():
    lines = first_lines(scripted("jet-duel", position(jet(141, "R18")), "climb LRL"))
    assert (lines["Height"], lines["Total energy"]) == ([13, 14], [13 * 250 + 1500])


def test_a_climb_in_fighter_duel_lite_changes_the_total_only_by_the_point_of_thrust():
    assert first_lines(short_games.lite_climbs()) == {
        "Total energy": [5 + 3, 5 + 3 + 1],
        "Height": [1, 2],
        "Speed": [5, 5 + 1 - 3],
    }


def test_a_climb_in_mig_alley_ace_costs_3_speed_for_a_level_that_is_worth_2():
    assert first_lines(short_games.sabre_climbs()) == {
        "Total energy": [8 + 2 * 3, 5 + 2 * 4],
        "Height": [3, 4],
        "Speed": [8, 5],
    }


def test_spitfire_has_no_rate_so_its_total_is_from_physics_and_says_so():
    record = short_games.spitfire_bends()
    # Speed 8 is 400 km/h, or 111.1 m/s, and 111.1² / (2 * 9.81) is 629 m. A level is 55 m.
    assert first_lines(record)["Total energy"] == pytest.approx([550 + 629, 495 + 629], abs=0.5)
    assert "our estimate" in presenter_for("spitfire").debrief(moments_in(record)).charts[0].note


@pytest.mark.parametrize(
    ("totals", "in_metres", "labels"),
    [
        ((4750, 4750), True, ["4.7 km", "4.8 km"]),
        ((3100, 7900), True, ["3 km", "4 km", "5 km", "6 km", "7 km", "8 km"]),
        ((1, 18), False, ["0", "5", "10", "15", "20"]),
    ],
)
def test_the_guides_are_round_numbers_that_hold_every_value(totals, in_metres, labels):
    track = Track(Stroke("Lead", 0, 0), "phantom")
    for turn, total in enumerate(totals):
        track.add(turn, height=total, speed=0)
    chart = energy_chart([track], lambda height, speed: height + speed, "", in_metres)
    assert list(chart.guides.values()) == labels
    assert chart.low <= min(totals) <= max(totals) < chart.high
