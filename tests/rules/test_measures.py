import pytest

from rules.core.base import BaseRuleset
from rules.core.measures import Measured
from rules.registry import RULESETS
from tests.rules.playouts import SEATINGS, playout_of


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_scenario_has_a_decisive_lead(ruleset):
    assert isinstance(ruleset, Measured)
    assert all(ruleset.decisive_lead(scenario) > 0 for scenario in ruleset.scenarios().values())


@pytest.mark.parametrize("slug", ["jet-duel", "fighter-duel-lite", "dogfight", "mig-alley-ace", "spitfire"])
def test_the_five_games_measure_kills_and_leads_in_their_own_way(slug):
    assert type(RULESETS[slug]).kills is not BaseRuleset.kills
    assert type(RULESETS[slug]).decisive_lead is not BaseRuleset.decisive_lead


@pytest.mark.parametrize("seating", SEATINGS, ids=str)
def test_kills_start_at_none_and_only_grow_and_a_side_with_kills_has_points(seating):
    playout = playout_of(seating)
    kills = [playout.ruleset.kills(state) for state in playout.states]
    assert kills[0] == (0, 0)
    for side in (0, 1):
        own = [each[side] for each in kills]
        assert own == sorted(own)
        for before, after, row in zip(own, own[1:], range(1, len(own)), strict=False):
            if after > before and not playout.ruleset.result(playout.states[row]):
                assert playout.ruleset.scores(playout.states[row])[side] > 0
