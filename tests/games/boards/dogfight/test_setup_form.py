import pytest
from msgspec.structs import replace

from games.boards.dogfight.workshop import DogfightSetupForm as Form
from rules.dogfight.ruleset import Dogfight


def filled(**values):
    return Form({name: field.initial for name, field in Form.base_fields.items()} | values)


@pytest.mark.parametrize("slug", Dogfight().scenarios())
def test_the_form_can_describe_every_scenario(slug):
    scenario = Dogfight().scenarios()[slug]
    form = filled(**Form.query_for(scenario))
    assert form.errors == {}
    assert form.scenario() == replace(scenario, title=form.scenario().title, briefing="", notes="")


def test_the_longest_names_make_a_title_that_can_be_stored():
    form = filled(blue_A_aircraft="x" * 28, bomber="y" * 28)
    assert form.is_valid()
    assert len(form.scenario().title) <= 60


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"squadrons": "3"}, "squadrons"),
        ({"forward_guns": "on"}, "forward_guns"),
        ({"red_flights": "0"}, "red_flights"),
        ({"kind": "heavy", "altitude": "low"}, "altitude"),
        ({"kind": "kamikaze", "approach": "astern"}, "approach"),
        ({"ceiling": "0", "blue_flights": "4"}, "ceiling"),
        ({"red_A_weak": "against-fighters"}, "red_A_weak"),
        ({"blue_name": "two\nlines"}, "blue_name"),
    ],
)
def test_a_mistake_is_marked_at_its_field(values, field):
    assert list(filled(**values).errors) == [field]
