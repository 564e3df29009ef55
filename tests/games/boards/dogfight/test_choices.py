from random import Random

import pytest

from games.boards.dogfight.decisions.choices import choices
from games.boards.previews import ATTACK
from rules.core.dice import SeededDice
from rules.dogfight.actions import BreakOff, Forfeit
from tests.games.boards.previewing import notes_for, shown
from tests.rules.dogfight.positions import GAME, WEAK, play, position, scenario


def offered(tree, words=()):
    for word, offer in tree["/".join(words)].items():
        if "why" not in offer:
            whole = (*words, word)
            yield from (
                offered(tree, whole) if "/".join(whole) in tree else [offer.get("action", " ".join(whole))]
            )


def notes(state, key):
    return notes_for(choices(state), key)


@pytest.mark.parametrize("slug", GAME.scenarios())
def test_the_panel_offers_exactly_the_legal_actions(slug):
    random, dice = Random(slug), SeededDice(slug)
    state = GAME.setup(GAME.scenarios()[slug], dice).state
    for _ in range(45):
        if state.over:
            break
        found, options = choices(state), GAME.options(state)
        exits = [each.action for each in found.exits if ";" not in each.action]
        assert set(map(GAME.parse_action, [*offered(found.tree), *exits])) == set(options)
        action = random.choice([each for each in options if not isinstance(each, BreakOff | Forfeit)])
        state = GAME.apply(state, action, dice).state


def test_one_click_sets_up_a_whole_side():
    state = GAME.setup(scenario(escorts=({},) * 6), SeededDice(1)).state
    [suggestion] = choices(state).exits
    for text in suggestion.action.split("; "):
        state = GAME.apply(state, GAME.parse_action(text), SeededDice(1)).state
    assert GAME.decision(state).seat == "Interceptors"


def test_a_tail_attack_on_bombers_is_preselected_with_its_odds():
    """With +2 it hits on 4 to 6, and twice on 5 or 6. With +1 the gunners hit on 5 or 6."""
    state = position(["4,3,M F"])
    tree = choices(state).tree
    assert tree[""]["M6-middle"] == {"hint": "◎ 50%", "preferred": True}
    assert tree["M6-middle"]["forwards-level"]["preferred"]
    [attack] = shown(choices(state), ATTACK, "M6-middle/forwards-level/")
    assert attack.odds == (("50%", "to hit"), ("33%", "twice"), ("33%", "to be hit"), ("33%", "to go home"))


def test_a_pinned_flight_is_told_why_it_cannot_attack():
    barred = choices(position(["4,3,M F"], ["4,3,M F"])).tree[""]["M6-middle"]
    assert barred["link"] == "/rules/dogfight#pinning"


def test_a_covering_escort_is_warned_of_as_it_will_stand_after_the_shift():
    state = position(["4,3,M F"], ["5,3,L F"])
    assert "Escort A (33% to hit) could then attack it." in notes(state, "M6-middle/forwards-level")


def test_stopping_just_ahead_of_the_bombers_is_warned_of():
    assert notes(position(["6,3,L F"]), "O6-middle/forwards-level") == [
        "The bombers then fly into this flight: 33% to be hit, and no chance to reply."
    ]


def test_a_move_that_leaves_no_move_next_turn_asks_first():
    """Shifted to column E and heading back, an interceptor could end only in A or C."""
    offers = choices(position(["4,6,M B"])).tree["G12-left"]
    assert "no move next turn" in offers["back-level"]["question"]
    assert offers["forwards-level"] == {"preferred": True}


def test_a_defender_sees_its_own_odds_either_way():
    """The weak attacker cannot hit, so all that the defender risks is its ammunition."""
    state = play(position([("9,5,M B", WEAK)], ["8,5,M F"]), "8,5,M B").state
    assert shown(choices(state), ATTACK, "fire")[0].odds == (
        ("17%", "to hit"),
        ("0%", "to be hit"),
        ("17%", "to go home"),
    )
    assert {figure for figure, _ in shown(choices(state), ATTACK, "hold")[0].odds} == {"0%"}


def test_fire_that_cannot_hit_says_to_hold_and_holding_is_preselected():
    """A weak fighter has -1 head-on, so even a 6 misses."""
    found = choices(position([("9,5,M B", WEAK)], ["8,5,M F"]))
    assert found.tree["Q10-middle"]["back-level"]["hint"] == "no shot"
    assert found.tree["Q10-middle/back-level"] == {"": {"hint": "cannot hit"}, "hold": {"preferred": True}}
    assert "Hold your fire instead" in shown(found, ATTACK, "Q10-middle/back-level/")[0].caveat
