from math import comb

import pytest

from games.boards.contract.debrief import Rolls


@pytest.mark.parametrize(("tosses", "heads"), [(10, 8), (1000, 530), (1000, 470)])
def test_the_rarity_of_a_run_of_tosses_is_the_binomial_tail(tosses, heads):
    tail = sum(comb(tosses, count) for count in range(min(heads, tosses - heads) + 1)) / 2**tosses
    rolls = Rolls("Heads", [(0.5, toss < heads) for toss in range(tosses)])
    assert rolls.rarity == pytest.approx(tail, abs=0.0001)
