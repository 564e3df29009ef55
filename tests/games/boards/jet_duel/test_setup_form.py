import pytest
from msgspec.structs import replace

from games.boards.jet_duel.workshop.setup_form import JetDuelSetupForm
from rules.jet_duel import catalogue


def filled(**values):
    defaults = {name: field.initial for name, field in JetDuelSetupForm.base_fields.items()}
    return JetDuelSetupForm(defaults | values)


def scenario(**values):
    form = filled(**values)
    assert form.errors == {}
    return form.scenario()


@pytest.mark.parametrize("slug", catalogue.aircraft())
def test_any_jet_flies_as_it_stands_in_the_hangar(slug):
    flights = scenario(blue_jet=slug, red_jet=slug).flights
    assert [flight.aircraft for flight in flights] == [catalogue.aircraft()[slug]] * 2


def test_the_setting_is_carried_over():
    made = scenario(
        year="1988", band="high", terrain="sea", cloud_deck="on", climate="dry", weather="cloudy",
        low_cloud="patchy", mock_combat="on",
    )  # fmt: skip
    assert (made.year, made.band, made.terrain, made.climate) == (1988, "high", "sea", "dry")
    assert (made.weather, made.low_cloud, made.cloud_deck, made.mock_combat) == (
        "cloudy",
        "patchy",
        True,
        True,
    )


def test_pilots_are_put_best_first():
    made = scenario(red_jets="4", red_pilot1="green", red_pilot3="veteran")
    assert made.flights[1].pilots == ("veteran", "experienced", "experienced", "green")


def test_a_pair_ignores_the_third_and_fourth_pilots():
    made = scenario(blue_pilot1="green", blue_pilot3="veteran", blue_pilot4="veteran")
    assert made.flights[0].pilots == ("experienced", "green")


def test_changed_ratings_are_marked_chosen_and_no_others():
    jet = (
        scenario(blue_jet="f-4c", blue_cannon="on", blue_heat="aim-9l", blue_heat_count="3")
        .flights[0]
        .aircraft
    )
    assert (jet.guns, jet.heat_seekers.missile.slug, jet.heat_seekers.count) == (
        "external cannon",
        "aim-9l",
        3,
    )
    assert {name for name, basis in jet.basis.items() if basis == "chosen"} == {"guns", "heat_seekers"}


def test_naming_the_usual_load_changes_nothing():
    jet = scenario(blue_jet="f-4c", blue_heat="aim-9b", blue_heat_count="4").flights[0].aircraft
    assert jet == catalogue.aircraft()["f-4c"]


def test_a_number_alone_keeps_the_usual_missile_and_none_unloads_it():
    jet = scenario(blue_jet="f-4c", blue_heat_count="1", blue_radar="none").flights[0].aircraft
    assert (jet.heat_seekers.missile.slug, jet.heat_seekers.count, jet.radar_missiles) == ("aim-9b", 1, None)


@pytest.mark.parametrize(("choice", "awards"), [("", None), ("none", (0, 0)), ("red-1.5", (0, 1.5))])
def test_the_handicap_is_the_rulebooks_or_chosen(choice, awards):
    assert scenario(handicap=choice).handicap == awards


def test_the_default_handicap_is_previewed():
    # Two veterans are worth 6, and a veteran with an experienced pilot 5.
    form = filled(blue_pilot1="veteran", blue_pilot2="veteran", red_pilot1="veteran")
    form.is_valid()
    assert "Red starts 0.5 ahead" in form.handicap_note()


@pytest.mark.parametrize(
    ("values", "field", "cause"),
    [
        ({"blue_cannon": "on"}, "blue_cannon", "guns of its own"),
        ({"red_jet": "mig-15", "red_radar": "aim-7e"}, "red_radar", "no radar"),
        ({"red_jet": "mig-15", "red_heat_count": "2"}, "red_heat", "usually carries none"),
        ({"red_heat": "aim-7e"}, "red_heat", "not one of the choices"),
        ({"blue_jet": "spitfire"}, "blue_jet", "“spitfire”"),
        ({"blue_jets": "3"}, "blue_jets", "“3”"),
        ({"band": "low", "terrain": "mountains"}, "terrain", "medium or high"),
        ({"band": "low", "cloud_deck": "on"}, "cloud_deck", "medium or high"),
        ({"year": "1949"}, "year", "1950 to 1991"),
        ({"year": ""}, "year", "1950 to 1991"),
        ({"red_fuel": "41"}, "red_fuel", "0 to 40"),
        ({"red_name": "x" * 61}, "red_name", "at most 60"),
        ({"handicap": "blue-2.5"}, "handicap", "a handicap of at most 1"),
    ],
)
def test_an_error_belongs_to_its_field_and_names_the_cause(values, field, cause):
    form = filled(**values)
    assert list(form.errors) == [field]
    assert cause in form.errors[field][0]
    assert len(form.sides()) == 2


@pytest.mark.parametrize("slug", catalogue.scenarios())
def test_a_scenario_prefills_the_form_with_the_same_fight(slug):
    def as_played(fight):
        flights = [replace(f, leader=141, aircraft=replace(f.aircraft, basis={})) for f in fight.flights]
        return flights, replace(fight, title="Any", briefing="", notes="", flights=original.flights)

    original = catalogue.scenarios()[slug]
    assert as_played(scenario(**JetDuelSetupForm.query_for(original))) == as_played(original)
