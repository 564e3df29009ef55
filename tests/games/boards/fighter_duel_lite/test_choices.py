from random import Random

import pytest

from games.boards.fighter_duel_lite.decisions.choices import choices
from rules.core.dice import SeededDice
from tests.games.boards.previewing import notes_for
from tests.rules.fighter_duel_lite.positions import RULES, play, position


def offered(tree, words=()):
    offers = tree.get("/".join(words))
    if not offers:
        return [" ".join(words)]
    return [text for word, it in offers.items() if "why" not in it for text in offered(tree, (*words, word))]


def notes(state, key):
    return notes_for(choices(state), key)


@pytest.mark.parametrize("slug", RULES.scenarios())
def test_the_panel_offers_only_legal_moves_and_reaches_every_outcome(slug):
    random, dice = Random(slug), SeededDice(1)
    state = RULES.setup(RULES.scenarios()[slug], dice).state
    for _ in range(8):
        if RULES.result(state):
            break
        outcomes = {play(state, text).fighters for text in offered(choices(state).tree)}
        listed = [RULES.apply(state, action, dice).state for action in RULES.options(state)]
        assert {each.fighters for each in listed} <= outcomes
        state = random.choice(listed)


def test_straight_and_level_is_preselected():
    tree = choices(position("0,0 1 E 3")).tree
    assert tree["B1"]["level"]["preferred"]
    assert tree["B1/level"]["AA"]["preferred"]


def test_an_unskilled_pilot_is_told_why_he_cannot_weave_twice():
    barred = choices(position("0,0 1 E 3")).tree["B1/level"]["RR"]
    assert "skilled" in barred["why"]
    assert barred["link"].startswith("/rules/fighter-duel-lite#")


def test_a_tail_attack_is_marked_with_its_three_points():
    state = position("0,0 1 E 3", "2,0 1 E 3")
    assert choices(state).tree["B1/level"]["AA"]["hint"] == "+3"
    assert "Damages R1 from dead astern and removes him: 3 points." in notes(state, "B1/level/AA/")


def test_leaving_asks_first_and_names_the_opening_cost():
    question = choices(position("0,0 1 E 3")).tree["B1"]["leave"]["question"]
    assert "gives Red 2 points" in question


def test_a_move_into_an_enemys_reach_is_warned_of():
    state = position("0,0 1 E 3", "0,0 2 E 3")
    assert "R1 could then damage B1, for 3 points." in notes(state, "B1/level/AA/")


def test_the_confirmation_says_who_would_be_engaged():
    state = play(position("0,0 1 E 3", "3,0 1 E 3"), "B1 level AA")
    assert "B1 engages R1: 1 point to Blue." in notes(state, "confirm")
