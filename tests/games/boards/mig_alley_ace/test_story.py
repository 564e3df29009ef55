"""The log, the animation and the debrief of whole games, and the set-up form."""

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from games.boards.contract import Moment
from games.boards.drawing.hexmap import centre
from games.boards.mig_alley_ace.table.log import FAILURES
from games.boards.registry import presenter_for
from rules.mig_alley_ace import events
from tests.rules.mig_alley_ace.positions import RULES
from tests.rules.playouts import SEATINGS, playout_of

PRESENTER = presenter_for(RULES.slug)
ROUTINE = events.ImpulseBegan | events.Marked | events.Moved


@pytest.fixture(params=[s for s in SEATINGS if s.ruleset == RULES.slug and s.label != "random"], ids=str)
def moments(request):
    playout = playout_of(request.param)
    return [Moment(RULES, playout.scenario, row) for row in playout.record().rows]


def test_all_but_routine_flight_is_logged_and_each_move_is_animated_to_where_it_ended(moments):
    for moment in moments:
        lines, told = PRESENTER.log(moment), [each for each in moment.events if not isinstance(each, ROUTINE)]
        # Failed rolls of a kind are the details of one line, and critical hits are the dice of one.
        gathered = sum(len(line.details) - 1 for line in lines if line.text in FAILURES.values())
        gathered += sum(len(line.dice) - 1 for line in lines if line.rule == "criticals")
        assert len(lines) + gathered >= len(told)
        steps = [step for group in PRESENTER.animation(moment) for step in getattr(group, "steps", ())]
        moved = {event.plane for event in moment.events if isinstance(event, events.Moved)}
        ends = {step.piece: step.poses[-1][:2] for step in steps}
        assert ends == {number: centre(moment.state.plane(number).hex) for number in moved}


def test_the_debrief_accounts_for_every_point_and_burst(moments):
    debrief = PRESENTER.debrief(moments)
    totals = tuple(sum(points for points, _ in sheet.lines) for sheet in debrief.sheets)
    assert totals == RULES.scores(moments[-1].state)
    bursts = sum(isinstance(event, events.Fired) for moment in moments for event in moment.events)
    assert sum(shot.weapon != "turrets" for shot in debrief.shots) == bursts
    assert ">1</text>" in render_to_string(debrief.picture.template, {"drawing": debrief.picture.drawing})


def form(**given):
    fields = PRESENTER.setup_form.base_fields
    return PRESENTER.setup_form({name: field.initial for name, field in fields.items()} | given)


@pytest.mark.parametrize("scenario", RULES.scenarios().values(), ids=RULES.scenarios())
def test_the_form_can_set_up_every_scenario(scenario):
    filled = form(**PRESENTER.setup_form.query_for(scenario))
    assert filled.errors == {}

    def essence(it):
        aircraft = [(side, replace(entry, wingman=None)) for side, entry in it.roster]
        controllers = [side.controller for side in it.sides]
        return aircraft, it.pairs, controllers, it.targets, it.map, it.spotting, it.victory, it.ground

    assert essence(filled.scenario()) == essence(scenario)


@pytest.mark.parametrize("opening", ["head-on", "blue-behind", "red-behind", "crossing"])
def test_six_loaded_bombers_fit_any_opening_on_the_usual_fixed_map(opening):
    bombers = {
        f"red{n}_{name}": it for n in range(1, 7) for name, it in (("card", "b-29"), ("load", "bombs"))
    }
    filled = form(opening=opening, map="fixed", **bombers)
    assert filled.errors == {}
    assert [entry.speed for entry in filled.scenario().sides[1].aircraft] == [4] * 6
    assert filled.scenario().pairs == ((1, 2), (3, 4), (5, 6), (7, 8))


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"blue1_card": "zero"}, "not one of the choices"),
        ({"blue1_speed": "9"}, "cannot start faster than speed 8"),
        ({"blue1_at": "north"}, "Give a column and a row"),
        ({"blue_target": "5, 5"}, "no aircraft with bombs"),
        ({"map": "fixed", "columns": "12", "rows": "12"}, "at least 12 by 18"),
        ({"map": "fixed", "red1_at": "40, 5"}, "starts off the map"),
    ],
)
def test_a_set_up_that_cannot_be_played_says_why(given, complaint):
    assert complaint in form(**given).errors.as_text()
