from itertools import product
from typing import get_args

import pytest

from games.leagues.formats.knockout import verdict
from games.leagues.formats.margins import EXPLAINED, How, Outcome, margin_text
from games.leagues.formats.registry import KNOCKOUT
from games.leagues.formats.stages import FixtureState, StageState
from rules.core.records import Ending, Reason
from tests.games.leagues.formats.seasons import entry, scored


@pytest.mark.parametrize(
    ("how", "winner", "scores", "margins"),
    [
        (How.RULES, 0, (6, 2), (40, -40)),
        (How.RULES, 1, (0, 25), (-100, 100)),
        (How.RESIGN, 1, (6, 2), (-100, 100)),
        (How.TIME, 0, (2, 6), (100, -100)),
        (How.AGREED, None, (6, 2), (0, 0)),
        (How.ABANDONED, 0, (0, 0), (100, -100)),
        (How.ABANDONED, None, (6, 2), (-100, -100)),
        (How.RULING, 0, (6, 2), (40, -40)),
        (How.RULING, 1, (6, 2), (0, 0)),
        (How.RULING, 1, None, (-100, 100)),
        (How.FORFEIT, None, None, (-100, -100)),
        (How.AS_IT_STANDS, 1, (2, 2.5), (-5, 5)),
        (How.BY_HAND, 0, (3, 1), (20, -20)),
        (How.BY_HAND, None, None, (0, 0)),
    ],
)
def test_each_ending_has_its_margin(how, winner, scores, margins):
    assert Outcome(how, winner, scores, 10).margins == margins


def test_every_ending_on_the_site_is_understood_and_explained():
    assert {Outcome.from_ending(Ending(0, (1, 0), reason), 10).how for reason in get_args(Reason)} < set(How)
    assert set(EXPLAINED) == set(How)


def test_margins_compare_between_games_with_different_scales():
    assert scored(3.1, 0.1, scale=8).margins == scored(80, 5, scale=200).margins == (37.5, -37.5)
    assert [margin_text(m) for m in scored(3, 0, scale=8).margins] == ["+37.5%", "−37.5%"]
    assert margin_text(scored(9, 0, scale=8).margins[0]) == "+100%"


@pytest.mark.parametrize("how", [How.RESIGN, How.TIME, How.ABANDONED, How.FORFEIT])
def test_giving_up_never_pays_against_any_way_of_playing_on(how):
    played = [scored(a, b) for a, b in product([0, 3, 10, 40], repeat=2)]
    other_legs = [(), *((outcome,) for outcome in [*played, Outcome.forfeited(True, True)])]
    for on, other, (me, rival) in product(played, other_legs, [(1, 2), (2, 1)]):
        stage = StageState(KNOCKOUT, [entry(1), entry(2)])
        quits, stays = (FixtureState(1, 1, me, rival, (o, *other)) for o in (Outcome(how, 1, (9, 0), 10), on))
        assert quits.points[0] <= stays.points[0]
        assert quits.margins[0] <= stays.margins[0]
        assert (verdict(stage, quits).winner == me) <= (verdict(stage, stays).winner == me)


def test_two_legs_swap_sides_and_go_to_the_better_total():
    fixture = FixtureState(1, 1, 1, 2, (scored(8, 2), scored(7, 2)))
    assert [fixture.sides(0), fixture.sides(1)] == [(1, 2), (2, 1)]
    assert (fixture.games_won, fixture.margins, fixture.points) == ((1, 1), (10, -10), (1, 0))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((2,), "winner"),
        ((0, (1, 0)), "scale"),
        ((0, (1, 0), 0), "scale"),
        ((0, (float("nan"), 0), 1), "numbers"),
    ],
)
def test_nonsense_entered_by_hand_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Outcome(How.BY_HAND, *arguments)
