from random import Random

import pytest

from rules.core.dice import SeededDice
from rules.mig_alley_ace.actions import Fire, Hold
from rules.mig_alley_ace.ai.tactics import reckon
from rules.mig_alley_ace.state import Fate
from rules.pilots.rookie import rookie
from rules.registry import ruleset_named
from rules.simulation import play_out
from tests.rules.mig_alley_ace.positions import S, mig, north, position, sabre

RULES = ruleset_named("mig-alley-ace")
BURSTS = 1500


@pytest.fixture(scope="module")
def burst():
    """The first of a seeded game, with the position before it."""
    scenario, state = RULES.scenarios()["first-jets"], None
    for each in play_out(RULES, scenario, {"Blue": rookie, "Red": rookie}, SeededDice(1), Random(1)):
        if each.choice and isinstance(each.choice.action, Fire):
            return state, each.choice.action
        state = each.step.state
    pytest.fail("Nobody fired")


def test_the_chances_are_those_of_firing_the_burst_many_times(burst):
    state, fire = burst
    misses = sum(not RULES.apply(state, fire, SeededDice(n)).events[0].damage for n in range(BURSTS))
    (miss, missed, _), (wound, wounded, _), (kill, killed, _) = reckon(state, fire)
    assert miss == pytest.approx(misses / BURSTS, abs=0.04)
    assert miss + wound + kill == pytest.approx(1)
    assert missed.plane(fire.target) == state.plane(fire.target)
    assert wounded.plane(fire.target).damage > 0
    assert killed.plane(fire.target).fate is Fate.DESTROYED


def test_every_result_spends_the_burst_and_plays_on(burst):
    state, fire = burst
    for _, dealt, onward in reckon(state, fire):
        assert dealt.actor.ammunition == state.actor.ammunition - 1
        assert RULES.apply(dealt, onward, SeededDice(0)).state != dealt
    assert reckon(state, Hold(state.actor.number)) == []


def test_a_burst_out_of_number_order_plays_on_even_if_it_kills_its_only_target():
    blue, red = [sabre(hex=north(-1)), sabre()], mig(hex=north(1), facing=S)
    state = position(blue, [red, mig(hex=north(9))], phase="attack", queue=(1, 2, 3))
    missed, _, killed = (
        RULES.apply(dealt, onward, SeededDice(0)).state for _, dealt, onward in reckon(state, Fire(2, 3))
    )
    assert missed.queue == (1, 3)
    assert (killed.plane(2).ammunition, killed.plane(3).fate) == (7, Fate.DESTROYED)
