"""Records that release 0.1.0 wrote, each of a case that the rules now play differently."""

from pathlib import Path

import pytest

from rules.core.contract import InvalidData
from rules.core.record_files import read_record
from rules.core.verification import BadRecord, verify
from rules.jet_duel.ruleset import JetDuel
from rules.registry import ruleset_named
from tests.rules.jet_duel.positions import jet, position

RULES = JetDuel()


class TodayOnly(JetDuel):
    def earlier_editions(self):
        return []


def record(name):
    return read_record((Path(__file__).parent / "first_edition" / f"{name}.json").read_bytes(), ruleset_named)


@pytest.mark.parametrize("name", ["weave", "weave-at-set-up", "mock-combat"])
def test_a_record_that_todays_rules_would_play_differently_still_verifies(name):
    verify(record(name), RULES)
    with pytest.raises(BadRecord):
        verify(record(name), TodayOnly())


def test_a_record_with_a_handicap_outside_the_solitaire_bounds_still_verifies():
    old = record("handicap")
    verify(old, RULES)
    assert RULES.scores(RULES.load_state(old.rows[0].state, RULES.load_scenario(old.scenario))) == (0, 3)


def test_a_stored_position_cannot_ask_for_the_earlier_rules():
    state = position(jet(141, "DD18"))
    with pytest.raises(InvalidData, match="first_edition"):
        RULES.load_state(RULES.dump_state(state) | {"first_edition": True}, state.scenario)
