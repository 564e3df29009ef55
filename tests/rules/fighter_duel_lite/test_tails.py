import pytest

from rules.fighter_duel_lite.ai.tactics import TAIL
from tests.rules.fighter_duel_lite.positions import RULES, position


def test_a_place_close_behind_an_enemy_counts_for_whoever_holds_it():
    behind, ahead = "0,0 1 E 4", "2,0 1 E 4"
    # The wingmen, parked far away, add nearly the same little to both.
    swing = RULES.insight(position(behind, ahead)) - RULES.insight(position(ahead, behind))
    assert swing == pytest.approx(2 * TAIL, abs=0.02)


def test_a_head_on_pass_counts_for_neither():
    assert RULES.insight(position("0,0 1 E 4", "2,0 1 W 4")) == pytest.approx(0, abs=0.02)
