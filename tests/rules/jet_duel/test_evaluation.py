"""The evaluation, the shortlist and the forecasts, mostly as the `rookie` shows them."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.dice import ScriptedDice
from rules.jet_duel.actions import Fly, Leave, Weapon
from rules.jet_duel.ai.tactics import outcomes
from rules.jet_duel.state import Fate, Tally
from rules.pilots.rookie import rookie
from rules.registry import RULESETS
from rules.simulation import Match, simulate
from tests.rules.jet_duel.positions import jet, launch, play, position

RULES = RULESETS["jet-duel"]


def choice(state):
    return rookie(RULES, state, Random(0)).action


def activation(state, turn_die=10):
    """The state once the rookie has flown, and what it then does."""
    flown = RULES.apply(state, choice(state), ScriptedDice(turn_die)).state
    return flown, choice(flown)


def test_rookie_closes_on_a_tail_and_fires_its_guns():
    _, fire = activation(position(jet(141, "Z18"), jet(821, "DD18")))
    assert (fire.shot.weapon, fire.shot.target) == (Weapon.GUNS, 821)


def test_rookie_holds_its_wings_level_to_launch_from_astern():
    _, fire = activation(position(jet(141, "V18", aircraft="f-4e"), jet(821, "DD18")))
    assert fire.shot.weapon is not Weapon.GUNS


def test_rookie_keeps_its_radar_missiles_target_in_the_arc_and_guides():
    phantom = jet(141, "V18", aircraft="f-4e", launch=launch("radar", 821, "V18", paired=True))
    _, fire = activation(position(phantom, jet(821, "CC22")))
    assert fire.guide


def test_rookie_flies_inside_the_minimum_range_of_a_missile():
    phantom = jet(821, "DD18", heading=4, aircraft="f-4e", launch=launch("radar", 141, "DD18", paired=True))
    flown, _ = activation(position(jet(141, "W18"), phantom))
    assert flown.jet(141).hex.distance(flown.jet(821).hex) < 5


def test_rookie_turns_before_the_edge():
    flight = choice(position(jet(141, "AAA18", airspeed=4)))
    assert isinstance(flight, Fly)
    assert flight.turn


@pytest.mark.parametrize(("near_misses", "leaves"), [(0.0, False), (3.0, True)])
def test_rookie_leaves_only_with_more_than_the_two_points_it_costs(near_misses, leaves):
    state = position(jet(141, "DD18", "5.4"), jet(821, "AA18", "5.4"))
    assert (choice(state.with_tally(0, Tally(near_misses=near_misses))) == Leave()) is leaves


@pytest.mark.parametrize(("near_misses", "weighed"), [(0.0, False), (3.0, True)])
def test_shortlist_has_leaving_only_for_a_flight_that_is_ahead(near_misses, weighed):
    state = position(jet(141, "EEE18"), jet(821, "AA18")).with_tally(0, Tally(near_misses=near_misses))
    assert Leave() in RULES.options(state)
    assert ((Leave(),) in RULES.moves(state)) is weighed


def test_shortlist_has_leaving_for_a_jet_that_can_do_nothing_else():
    assert RULES.moves(position(jet(141, "GGG18"), jet(821, "AA18"))) == [(Leave(),)]


def test_rookie_takes_nine_tenths_of_the_points_from_random():
    match = Match(
        "jet-duel", RULES.dump_scenario(RULES.scenarios()["mirror"]), ("rookie", "random"), 7, swap=True
    )
    assert list(simulate(match, 10))[-1].share(0) >= 0.9


def test_swapping_places_swaps_who_is_ahead():
    assert RULES.evaluate(position(jet(141, "Z18"), jet(821, "DD18"))) > 0
    assert RULES.evaluate(position(jet(821, "Z18"), jet(141, "DD18"))) < 0


def test_more_speed_is_worth_more():
    slow, fast = (position(jet(141, "DD18", points=points)) for points in (10.0, 20.0))
    assert RULES.evaluate(fast) > RULES.evaluate(slow)


def test_shortlist_brakes_only_to_reach_a_lower_airspeed():
    # 22 points and no thrust at airspeed 4: the top of airspeed 3 is 1.5 points down.
    flown = play(position(jet(141, "DD18", points=22.0)), "level LLRR").state
    assert [fire.throttle.brakes for (fire,) in RULES.moves(flown)] == [0, 1.5]


def chances(state, action, reading):
    found = Counter()
    for chance, after in outcomes(state, RULES.parse_action(action)):
        found[reading(after)] += chance
    return dict(found)


def test_forecast_of_a_turn_has_the_chance_of_the_table():
    # Type B at airspeed 3 and level 3 needs 1, and loses 1 for level wings and 2 for turning gently.
    state = position(jet(141, "DD18"))
    assert chances(state, "level RRR gentle-right", lambda s: s.jet(141).heading) == pytest.approx(
        {2: 0.7, 1: 0.3}
    )


def test_forecast_of_a_shot_has_the_chances_of_the_rulebook():
    # Same heading, +1: a 9 or 10 hits, and cannon down the target on four faces of six.
    flown = play(position(jet(141, "Y17"), jet(821, "DD18")), "level LRR").state
    [fire] = [RULES.format_action(fire) for (fire,) in RULES.moves(flown) if fire.shot]
    assert chances(flown, fire, lambda s: (s.jet(821).fate, s.tallies[0].near_misses)) == pytest.approx(
        {(Fate.DOWNED, 0): 0.2 * 4 / 6, (Fate.DAMAGED, 0): 0.2 * 2 / 6, (None, 1): 0.2, (None, 0): 0.6}
    )


@pytest.mark.parametrize(("place", "points"), list(product(("DD18", "EEE18"), (1.0, 15.0, 40.5))))
def test_forecast_of_every_flight_is_what_the_rules_do(place, points):
    state = position(jet(141, place, points=points), jet(821, "FF18"))
    for action in RULES.options(state):
        forecast = outcomes(state, action)
        assert sum(chance for chance, _ in forecast) == pytest.approx(1)
        for die in (3, 10):
            played = RULES.apply(state, action, ScriptedDice(die, 5, 5)).state
            assert replace(played, awareness_roll=5) in [after for _, after in forecast]
