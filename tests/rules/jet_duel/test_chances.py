"""Shot and risk, against arithmetic in set positions and against a brute-force count in seeded games."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.core.dice import SeededDice
from rules.jet_duel.actions import format_action
from rules.jet_duel.state import LAST_TURN
from rules.registry import RULESETS
from rules.simulation import play_out
from tests.rules.jet_duel.counting import Count
from tests.rules.jet_duel.positions import jet, launch, plane, position

RULES = RULESETS["jet-duel"]


def chances(state):
    return {format_action(each.action): (each.shot, each.risk) for each in RULES.chances(state)}


def close_fights(slug, seed, solitaire):
    """The decisions of a game flown by the book, at which an enemy is within ten hexes."""
    scenario, book = RULES.scenarios()[slug], RULES.own_pilots()["book"]
    seats = RULES.seats(scenario)
    scenario = RULES.seated(scenario, {seat.key: "book" for seat in seats if solitaire and seat.side})
    game = play_out(RULES, scenario, {seat.key: book for seat in seats}, SeededDice(seed), Random(seed))
    states = [played.step.state for played in game if not played.step.state.over]
    return [s for s in states if any(s.mover.hex.distance(enemy.hex) <= 10 for enemy in s.enemies(s.mover))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "solitaire"),
    [("korea-1951", False), ("vietnam-1972", True), ("mirage-v-mig-21", False), ("top-gun", False)],
)
def test_shot_and_risk_equal_a_count_over_every_face_of_the_dice(slug, solitaire):
    random, count = Random(slug), Count()
    found = [(state, each) for state in close_fights(slug, 1, solitaire) for each in RULES.chances(state)]
    found = [(state, each) for state, each in found if format_action(each.action) != "leave"]
    shots, risks = [pair for pair in found if pair[1].shot], [pair for pair in found if pair[1].risk]
    checked = 0
    for state, each in [pair for pairs in (shots, risks, found) for pair in random.sample(pairs, 3)]:
        if counted := count.chances(state, each.action):
            assert (each.shot, each.risk) == pytest.approx(counted), (state.turn, format_action(each.action))
            checked += any(counted)
    assert checked >= 5


def test_a_gun_shot_is_weighted_by_the_turn_die():
    # With wings level, a gentle turn at level 3 needs 1 + 2 + 1 = 4, which is 70%. The guns then have +1 for
    # the same heading, +1 for covering his path and -1 for turning, so they hit on a 9 or a 10.
    # If the turn fails, he is outside the gun zone.
    state = position(jet(141, "DD18"), jet(821, "GG21", heading=2))
    assert chances(state)["level RRR gentle-right"][0] == pytest.approx(0.7 * 0.2)
    assert chances(state)["level RRR right"][0] == 0


def test_a_radar_missile_counts_only_if_its_pilot_keeps_awareness_to_guide_it():
    def shot(**enemy):
        firer = jet(141, "V18", aircraft=plane(radar=6, radar_missile="aim-7f"))
        return chances(position(firer, jet(821, "FF18", **enemy)))["level LLR"][0]

    # Among AI pilots a person has -1 on his awareness roll, and so loses it on a 1.
    assert shot(solitaire=True) == pytest.approx(0.9 * shot())
    assert shot() > 0


def test_a_missile_launched_in_the_last_turn_never_arrives():
    state = position(jet(141, "V18", aircraft=plane(heat="aim-9l")), jet(821, "DD18"))
    assert chances(state)["level LLR"][0] > 0
    assert chances(replace(state, turn=LAST_TURN))["level LLR"][0] == 0


def test_flying_inside_a_missiles_minimum_range_removes_its_risk():
    # The Sidewinder needs 4 hexes. It waits 6 hexes away, so three hexes straight at it leave only 3.
    enemy = jet(821, "JJ18", aircraft=plane(heat="aim-9l"), launch=launch("heat", 141, "JJ18"))
    risks = chances(position(jet(141, "DD18"), enemy))
    assert risks["level LLR"][1] == 0
    assert risks["steep-climb LR"][1] > 0


@pytest.mark.parametrize(
    ("place", "heading", "aircraft", "at_risk"),
    [
        ("BB18", 1, plane(), True),
        ("BB18", 4, plane(), False),
        ("X18", 1, plane(), False),
        ("X18", 1, plane(heat="aim-9l"), True),
    ],
    ids=["two astern", "flying away", "six astern with guns", "six astern with a missile"],
)
def test_a_risk_comes_from_an_enemy_that_could_shoot_on_its_next_move(place, heading, aircraft, at_risk):
    state = position(jet(141, "DD18"), jet(821, place, heading=heading, aircraft=aircraft))
    assert (chances(state)["level LLR"][1] > 0) is at_risk
