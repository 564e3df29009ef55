from random import Random

import pytest

from games.boards.previews import ATTACK
from games.boards.registry import PRESENTERS
from rules.core.contract import IllegalAction
from rules.registry import RULESETS
from tests.games.boards.previewing import shown
from tests.games.boards.test_presenters import leaves, outcome
from tests.rules.jet_duel.positions import jet, launch, plane, play, position
from tests.rules.playouts import SEATINGS, playout_of

RULES, PRESENTER = RULESETS["jet-duel"], PRESENTERS["jet-duel"]


@pytest.mark.parametrize(
    "seating", [s for s in SEATINGS if (s.ruleset, s.label) == ("jet-duel", "explorer")], ids=str
)
def test_the_panel_reaches_every_option_and_bars_only_what_is_refused(seating):
    states = playout_of(seating).states[:-1]
    for state in Random(0).sample(states, min(12, len(states))):
        choices = PRESENTER.choices(state)
        offered = [text for text, offer in leaves(choices.tree) if "why" not in offer]
        reached = [outcome(RULES, state, text) for text in offered + [e.action for e in choices.exits]]
        for option in map(RULES.format_action, RULES.options(state)):
            assert outcome(RULES, state, option) in reached, option
        for text, offer in leaves(choices.tree):
            if "why" in offer and (state.move or " " in text):
                with pytest.raises(IllegalAction):
                    outcome(RULES, state, text)


def test_a_steep_climb_at_airspeed_2_is_shown_barred_with_its_reason_and_rule():
    barred = PRESENTER.choices(position(jet(141, "DD18", airspeed=2))).tree[""]["steep-climb"]
    assert "airspeed" in barred["why"]
    assert barred["link"] == "/rules/jet-duel#altitude"


def test_leaving_the_board_is_offered_only_near_the_edge_and_asks_first():
    assert not PRESENTER.choices(position(jet(141, "DD18"))).exits
    [leaving] = PRESENTER.choices(position(jet(141, "C18", heading=4))).exits
    assert (leaving.action, leaving.question[:18]) == ("leave", "Fly off the board?")


def test_a_burst_that_cannot_score_says_so_and_is_not_preselected():
    # A green pilot with poor sights, against a nimbler veteran, has -4, so even a 10 misses.
    firer = jet(141, "DD18", pilot="green", aircraft=plane(gunnery_penalty=True, turn_type="D"))
    state = play(position(firer, jet(821, "II18", heading=2, pilot="veteran")), "level LLL").state
    choices = PRESENTER.choices(state)
    assert choices.tree["coast"]["guns 821"] == {"hint": "cannot score"}
    [attack] = shown(choices, ATTACK, "coast", "guns 821")
    assert "Hold your fire" in attack.caveat


def test_guiding_a_missile_that_is_sure_to_fail_says_to_let_it_go():
    phantom = jet(141, "DD18", aircraft="f-4e", launch=launch("radar", 821, "HH18"))
    state = play(position(phantom, jet(821, "LL18")), "level LRL").state
    [attack] = shown(PRESENTER.choices(state), ATTACK, "coast", "", "guide")
    assert "let it go" in attack.caveat
