"""The log, the animation and the debrief of whole games, and the set-up form."""

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from games.boards.contract import Moment
from games.boards.contract.animation import Trace
from games.boards.drawing.hexmap import centre
from games.boards.registry import presenter_for
from rules.spitfire.events import Fired, Flew
from tests.rules.playouts import SEATINGS, playout_of
from tests.rules.spitfire.positions import GAME

PRESENTER = presenter_for("spitfire")


@pytest.fixture(params=[s for s in SEATINGS if s.ruleset == "spitfire" and s.label != "explorer"], ids=str)
def moments(request):
    playout = playout_of(request.param)
    return [Moment(GAME, playout.scenario, row) for row in playout.record().rows]


def test_every_event_is_logged_and_every_flight_is_animated_to_where_it_ended(moments):
    for moment in moments:
        assert len(PRESENTER.log(moment)) == len(moment.events)
        for step in PRESENTER.animation(moment):
            if isinstance(step, Trace):
                assert step.poses[-1][:2] == centre(moment.state.plane(step.piece).hex)
    assert any(isinstance(event, Flew) for moment in moments for event in moment.events)


def test_the_debrief_accounts_for_every_point_and_shot(moments):
    debrief = PRESENTER.debrief(moments)
    totals = tuple(sum(points for points, _ in sheet.lines) for sheet in debrief.sheets)
    assert totals == GAME.scores(moments[-1].state)
    assert len(debrief.shots) == sum(isinstance(e, Fired) for moment in moments for e in moment.events)
    assert debrief.story
    assert ">B1</text>" in render_to_string(debrief.picture.template, {"drawing": debrief.picture.drawing})


def form(**given):
    fields = PRESENTER.setup_form.base_fields
    return PRESENTER.setup_form({name: field.initial for name, field in fields.items()} | given)


@pytest.mark.parametrize("scenario", GAME.scenarios().values(), ids=GAME.scenarios())
def test_the_form_can_set_up_every_scenario(scenario):
    filled = form(**PRESENTER.setup_form.query_for(scenario))
    assert filled.errors == {}

    def essence(it):
        forces = tuple(replace(force, name="-") for force in it.forces)
        return replace(it, title="-", briefing="", notes="", period=scenario.period, forces=forces)

    assert essence(filled.scenario()) == essence(scenario)


def test_a_start_of_ones_own_replaces_only_what_is_given():
    filled = form(red_hexes="3012, 3113", red_bonus="0")
    assert filled.is_valid()
    red = filled.scenario().forces[1]
    assert (red.hexes, red.bonus, red.altitude) == (("3012", "3113"), 0, 15)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"red_aircraft": "fw-190a"}, "shares no period"),
        ({"red_aircraft": "hurricane-i"}, "Allied and the other German"),
        ({"red_aircraft": "zero"}, "not one of the choices"),
        ({"setup": "bombing"}, "needs a bomber"),
        ({"setup": "formation", "corner_facing": "on"}, "cannot use corner facing"),
        ({"blue_hexes": "9999"}, "not a hex of the map"),
        ({"blue_hexes": "0101 0102 0103 0104 0105"}, "at most four"),
    ],
)
def test_a_set_up_that_cannot_be_played_says_why(given, complaint):
    filled = form(**given)
    assert complaint in filled.errors.as_text()
    assert len(filled.sides()) == 2
