import pytest
from msgspec.structs import replace

from rules.core.data import load, read_toml
from rules.jet_duel.aircraft import Guns
from rules.jet_duel.catalogue import DATA, aircraft
from rules.jet_duel.estimates import JetFigures, MissileFigures, jet_ratings, missile_guidance

JETS = {
    slug: table
    for file in (DATA / "aircraft").iterdir()
    for slug, table in read_toml(file.read_text("utf-8")).items()
}
MISSILES = read_toml((DATA / "missiles.toml").read_text("utf-8"))

# 200 kg/m², with a thrust of 1.02 times its weight.
PLAIN_JET = JetFigures(
    variant="Plain",
    in_service=1960,
    top_speed_kmh=1200,
    service_ceiling_m=15000,
    empty_kg=5000,
    wing_m2=25,
    length_m=12,
    thrust_kn=50,
    engine="turbojet",
)
ALL_DEFENCES = frozenset({"warning", "decoys", "jammer"})


def estimated(slug):
    return jet_ratings(load(JETS[slug]["published"], JetFigures), slow_roll=aircraft()[slug].slow_roll)


@pytest.mark.parametrize("slug", sorted(JETS))
def test_every_estimated_rating_follows_from_the_published_figures(slug):
    assert JETS[slug]["estimated"].items() <= estimated(slug).items()


@pytest.mark.parametrize("slug", [slug for slug, table in MISSILES.items() if "estimated" in table])
def test_every_estimated_missile_class_follows_from_the_published_figures(slug):
    figures = load(MISSILES[slug]["published"], MissileFigures)
    assert MISSILES[slug]["estimated"] == {"guidance": missile_guidance(figures)}


def test_the_method_agrees_with_the_rulebook_except_where_the_manual_says():
    disagreements = {
        (slug, rating)
        for slug, table in JETS.items()
        for rating, value in {**table.get("stated", {}), **table.get("deduced", {})}.items()
        if estimated(slug).get(rating, value) != value
    }
    assert disagreements == {
        ("f-5a", "max_speed"),
        ("javelin", "turn_type"),
        ("mig-17c", "afterburner"),
        ("tornado", "max_speed"),
        ("tornado", "heat_seekers"),
    }


@pytest.mark.parametrize(
    ("figures", "rating", "expected"),
    [
        ({"top_speed_kmh": 1259}, "max_speed", 10),
        ({"top_speed_kmh": 1260}, "max_speed", 11),
        ({"top_speed_kmh": 600}, "max_speed", 7),
        ({"top_speed_kmh": 3000}, "max_speed", 20),
        ({"service_ceiling_m": 15999}, "ceiling", 17),
        ({"service_ceiling_m": 16000}, "ceiling", 18),
        ({"empty_kg": 4900, "wing_m2": 20}, "turn_type", "B"),
        ({"wing_m2": 20}, "turn_type", "D"),
        ({"wing_m2": 16}, "turn_type", "E"),
        ({"wing_m2": 14}, "turn_type", "F"),
        ({"thrust_kn": 25}, "turn_type", "D"),  # 200 * 0.75 / 0.51 = 294
        ({"wing_m2": 10, "swing_wing": True}, "turn_type", "B"),
        ({"thrust_kn": 70, "afterburner": True}, "turn_type", "A"),
        ({"thrust_kn": 68, "afterburner": True}, "turn_type", "B"),
        ({"thrust_kn": 70}, "turn_type", "B"),
        ({"engine": "turbofan", "afterburner": True}, "high_acceleration", True),
        ({"afterburner": True, "thrust_kn": 87.5}, "high_acceleration", True),
        ({"afterburner": True, "thrust_kn": 87}, "high_acceleration", False),
        ({"thrust_kn": 70, "wing_m2": 16}, "turn_type", "D"),
        ({"straight_wing": True}, "max_speed", 9),
        ({"defences": ALL_DEFENCES, "in_service": 1980}, "countermeasures", 7),
        ({"engine": "turbofan"}, "high_acceleration", False),
        ({"afterburner": True}, "high_acceleration", False),
        ({"length_m": 16.9, "wing_m2": 44}, "large", False),
        ({"length_m": 17}, "large", True),
        ({"wing_m2": 45}, "large", True),
        ({"guns": Guns.CANNON}, "gunnery_penalty", True),
        ({"guns": Guns.CANNON, "ranging_sight": True}, "gunnery_penalty", False),
        ({}, "gunnery_penalty", False),
        ({}, "radar", 0),
        ({"radar": "ground"}, "radar", 1),
        ({"radar": "search", "radar_km": 29}, "radar", 2),
        ({"radar": "search", "radar_km": 30}, "radar", 3),
        ({"radar": "search", "radar_km": 200}, "radar", 5),
        ({"radar": "look-down", "radar_km": 45}, "radar", 6),
        ({"in_service": 1980}, "countermeasures", 0),
        ({"defences": frozenset({"warning"})}, "countermeasures", 2),
        ({"defences": ALL_DEFENCES, "in_service": 1974}, "countermeasures", 4),
        ({"defences": ALL_DEFENCES, "in_service": 1975}, "countermeasures", 6),
    ],
)
def test_a_rating_changes_at_the_documented_threshold(figures, rating, expected):
    assert jet_ratings(replace(PLAIN_JET, **figures), slow_roll=False)[rating] == expected


@pytest.mark.parametrize(("wing_m2", "expected"), [(25, "D"), (20, "E"), (10, "F")])
def test_a_slow_rolling_jet_turns_one_type_worse_but_never_worse_than_f(wing_m2, expected):
    assert jet_ratings(replace(PLAIN_JET, wing_m2=wing_m2), slow_roll=True)["turn_type"] == expected


@pytest.mark.parametrize(
    ("seeker", "year", "expected"),
    [
        ("rear-aspect heat", 1980, "HN"),
        ("all-aspect heat", 1980, "HA"),
        ("radar", 1967, "RR"),
        ("radar", 1968, "RA"),
    ],
)
def test_a_missile_is_classed_by_its_seeker_and_date(seeker, year, expected):
    assert missile_guidance(MissileFigures(seeker=seeker, in_service=year)) == expected


@pytest.mark.parametrize("slug", ["tornado", "f-16c", "mig-29"])
def test_the_countermeasures_that_figures_3_and_11_praise_earn_the_modifier_for_a_rating_of_6(slug):
    assert aircraft()[slug].countermeasures >= 6 > aircraft()["buccaneer"].countermeasures


def test_the_design_notes_powerhouse_has_high_acceleration():
    assert aircraft()["f-104"].high_acceleration


def test_the_mig_15_has_the_clear_edge_over_the_f_80_that_figure_1_describes():
    assert aircraft()["mig-15"].max_speed >= aircraft()["f-80"].max_speed + 2


def test_the_sea_harrier_turns_better_than_a_tu_28():
    assert aircraft()["sea-harrier"].turn_type < aircraft()["tu-28"].turn_type


def test_the_f_86as_turn_type_is_marked_as_an_estimate_since_figure_10_fits_two():
    assert aircraft()["f-86a"].basis["turn_type"] == "estimated"
