import json
from random import Random

import pytest

from rules.core.contract import InvalidData
from rules.core.data import dump
from rules.core.dice import SeededDice
from rules.jet_duel import catalogue
from rules.jet_duel.ruleset import JetDuel
from rules.jet_duel.sequence import apply, options, setup
from rules.jet_duel.storage import dump_state, load_state
from tests.rules.jet_duel.positions import jet, plane, position

STATE = position(jet(141, "DD18", aircraft=plane(heat="aim-9b"), solitaire=True))


def test_states_and_events_survive_json():
    scenario, dice, random = catalogue.scenarios()["vietnam-1972"], SeededDice(3), Random(3)
    steps = [setup(scenario, dice)]
    while not (state := steps[-1].state).over:
        steps.append(apply(state, random.choice(options(state)), dice))
    for step in steps:
        assert load_state(json.loads(json.dumps(dump_state(step.state))), scenario) == step.state
        assert JetDuel().load_events(dump(step.events), scenario) == step.events


def test_a_stored_state_holds_only_what_the_scenario_does_not():
    stored = dump_state(STATE)
    assert "scenario" not in stored
    assert stored["jets"][0] == {
        "id": 141,
        "hex": [30, 3],
        "altitude": 13,
        "heading": 1,
        "points": 15,
        "bursts": 3,
        "heat_seekers": 4,
    }


def counter(**fields):
    return {"launch": {"seeker": "heat", "target": 821, "hex": [30, 3], "altitude": 13} | fields}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"id": 142}, "jets must be"),
        ({"hex": [0, 0]}, "off the board"),
        ({"hex": [1, 0]}, "off the board"),
        ({"altitude": 25}, "off the board"),
        ({"heading": 6}, r"jets\[0\].heading"),
        ({"points": 0.5}, "points"),
        ({"points": 9.3}, "points"),
        ({"fate": "downed"}, "active jet"),
        ({"bursts": 4}, "more bursts"),
        ({"heat_seekers": 5}, "does not carry"),
        ({"radar_missiles": 1}, "does not carry"),
        (counter(seeker="radar"), "does not carry"),
        (counter(target=143), "not an enemy"),
        (counter(hex=[99, 0]), "missile off the board"),
    ],
)
def test_a_damaged_jet_is_refused_with_its_cause(damage, cause):
    stored = dump_state(STATE)
    stored["jets"][0] |= damage
    with pytest.raises(InvalidData, match=cause):
        load_state(stored, STATE.scenario)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"jets": None}, "array"),
        ({"jets": []}, "jets must be"),
        ({"active": 4}, "active jet"),
        ({"turn": 41}, "turn"),
        ({"tallies": [{}]}, "tallies"),
        ({"sky": {"clouds": [[99, 0]]}}, "cloud"),
        ({"move": {"steps": 0, "changes": [[-50, "turn"]]}}, "off the speed track"),
        ({"move": {"steps": 0, "changes": [[0.3, "thrust"]]}}, "changes"),
    ],
)
def test_a_damaged_state_is_refused_with_its_cause(damage, cause):
    with pytest.raises(InvalidData, match=cause):
        load_state(dump_state(STATE) | damage, STATE.scenario)


@pytest.mark.parametrize("stored", [None, [], "state"])
def test_a_state_that_is_not_an_object_is_refused(stored):
    with pytest.raises(InvalidData, match="object"):
        load_state(stored, STATE.scenario)


@pytest.mark.parametrize(
    ("event", "cause"),
    [({"event": "LeftBoard", "jet": 999}, "not in the scenario"), ({"event": "Looped"}, "Looped")],
)
def test_a_damaged_event_is_refused_with_its_cause(event, cause):
    with pytest.raises(InvalidData, match=cause):
        JetDuel().load_events([event], STATE.scenario)
