"""The figures here are the rulebook's."""

from functools import cache

import pytest

from games.boards.jet_duel.reference import REFERENCE
from games.boards.jet_duel.reference.hangar import listings
from games.reference.hangar import Shelf
from rules.jet_duel import catalogue

figures = cache(REFERENCE.figures)


def row(table, heading):
    [found] = [cells for cells in table.rows if cells[0] == heading]
    return [str(cell) for cell in found[1:]]


@pytest.mark.parametrize(
    ("table", "heading", "cells"),
    [
        ("bands", "Levels", ["0–5", "1–6", "3–8", "6–11"]),
        ("pilot_values", "Veteran", ["3", "5"]),
        ("climbs", "Steep climb", ["barred", "+2, 2 hexes", "+2, 3 hexes"]),
        ("climbs", "Steep dive", ["−2, 2 hexes", "−2, 2 hexes", "−3, 3 hexes"]),
        ("turn_costs", "Max speed 10–12", ["3", "3.5", "4", "4.5", "5", "5.5", "6", "1.5"]),
        ("turn_costs", "Max speed 17–20", ["4", "5", "6", "7", "8", "9", "10", "2"]),
        ("sighting", "A large jet", ["18", "9"]),
        ("radar_heights", "Usually", list("112233445566")),
        ("locks", "Any other jet, or a radar hampered by clutter", ["10", "8"]),
        ("classes", "HW, improved heat seeker", ["level + 4", "4", "4"]),
        ("classes", "HA, all-aspect heat seeker", ["any lock", "6", "4"]),
        ("classes", "RR, rear-aspect radar", ["any lock", "any lock", "5"]),
        # At +2, a 6 or 7 is a near miss and 8 to 10 hits. Two hits in three kill, or one with machine guns.
        ("odds", "+2", ["20%", "30%", "20%", "10%"]),
        ("victory_points", "Downed", ["2", "4", "8"]),
        ("victory_points", "Near miss", ["0.5", "1", "1"]),
        ("hit_points", "+5", ["14 (10)", "21 (14)", "28 (19)"]),
    ],
)
def test_a_table_reads_as_the_rulebook_does(table, heading, cells):
    assert row(figures()["tables"][table], heading) == cells


def test_the_turn_and_thrust_tables_are_split_by_airspeed():
    tables = figures()["tables"]
    assert row(tables["turns"][1], "Type B") == ["1 / 4", "1 / 4", "2 / 3.5", "3 / 3.5", "4 / 3", "5 / 3"]
    assert row(tables["thrust"][2], "Max speed 7") == ["0", *["−0.5"] * 5]


def test_every_modifier_in_the_rulebook_is_listed():
    counts = {name: len(table.rows) for name, table in figures()["modifiers"].items()}
    assert counts == {"awareness": 5, "turning": 6, "guns": 13, "missiles": 10, "heat": 3, "radar": 7}


def test_a_slow_roll_is_noted_beside_the_usual_penalty():
    assert figures()["modifiers"]["turning"].rows[-1] == (
        "−3",
        "Opposite bank",
        "You began banked the other way. With a slow roll it is −6.",
    )


def test_the_fire_zone_is_drawn_with_its_six_hexes():
    assert [len(area.hexes) for area in figures()["diagrams"]["fire_zone"].areas] == [1, 5]


def test_a_right_bank_is_drawn_blind_to_the_left():
    [seen] = figures()["diagrams"]["views"][2].areas
    assert (0, 52) in seen.centres
    assert (0, -52) not in seen.centres


def test_the_hangar_has_every_rating_of_every_jet_and_missile():
    for listing, known in zip(listings(), (catalogue.aircraft(), catalogue.missiles()), strict=True):
        assert {entry.slug for entry in listing.entries} == set(known)
        for entry in listing.entries:
            shown = {c.key: v.basis for c, v in zip(listing.columns, entry.values, strict=True)}
            assert shown == known[entry.slug].basis


def test_the_best_turn_type_sorts_first():
    entries = Shelf(listings()[0], "jets-turn_type", []).entries
    types = [catalogue.aircraft()[entry.slug].turn_type for entry in entries]
    assert types == sorted(types)
