"""8.0, and our own victory conditions."""

import pytest

from rules.mig_alley_ace.break_off import break_off_modifiers
from rules.mig_alley_ace.scenario import column_and_row
from rules.mig_alley_ace.state import Fate
from tests.rules.mig_alley_ace.positions import (
    RULES,
    listed,
    marker,
    mig,
    north,
    play,
    position,
    refusal,
    sabre,
    step,
)


def test_breaking_off_must_beat_the_enemys_die():
    state = position(sabre(), phase="speed")
    assert step(state, "1 speed 8 break", 4, 6).state.plane(1).fate is None
    assert RULES.result(step(state, "1 speed 8 break", 5, 6).state).scores == (0, 1)


def test_a_tailed_aircraft_cannot_break_off():
    state = position(sabre(), mig(hex=north(-3)), phase="speed")
    assert refusal(state, "1 speed 8 break").rule == "break-off"
    assert not any("break" in text for text in listed(state))


def test_the_break_off_modifiers():
    def total(plane, red=None, **options):
        state = position(plane, red, **options)
        return break_off_modifiers(state, state.plane(1)).total

    assert [total(sabre(), turn=turn) for turn in range(1, 10)] == [2, 2, -2, -2, -2, 2, 4, 4, 4]
    assert [total(sabre(pilot=pilot)) for pilot in ("ace", "experienced", "green")] == [3, 2, 0]
    assert [total(sabre(), [mig(), mig(spots=s)], spotting=True) for s in ((), (1,))] == [7, 2]


def test_the_game_ends_with_the_last_impulse_and_level_scores_draw():
    result = RULES.result(play(position(sabre(), turn=8, impulse=9), "1 level straight"))
    assert (result.winner, result.scores) == (None, (0, 0))


@pytest.mark.parametrize(("victory", "scores"), [({}, (4, 0)), ({"kill": 5, "departure": 0}, (5, 0))])
def test_kills_and_departures_score_what_the_scenario_says(victory, scores):
    red = [mig(), mig(fate=Fate.DESTROYED), mig(fate=Fate.LEFT)]
    assert RULES.scores(position(sabre(), red, victory=victory)) == scores


def raid(**changes):
    bomber = sabre(card="canberra", speed=5, load="bombs", **changes)
    return position(bomber, target=list(column_and_row(north(3))))


def test_bombs_fall_by_themselves_within_a_hex_of_the_target():
    state = play(raid(), "1 level straight")
    assert RULES.scores(state) == (0, 0)
    state = play(state, "1 level straight")
    assert (RULES.scores(state), state.plane(1).loaded) == ((4, 0), False)


def test_jettisoned_bombs_score_nothing():
    assert RULES.scores(play(raid(), "1 jettison", "1 level straight", "1 level straight")) == (0, 0)


def test_a_bomber_that_has_bombed_goes_home_free():
    assert RULES.scores(position([sabre(), sabre(bombed=True, fate=Fate.LEFT)])) == (4, 0)


def test_bombers_left_unopposed_get_through():
    state = position(sabre(speed=5, load="bombs", marker=marker("left")), mig(fate=Fate.LEFT), target=[1, 1])
    assert RULES.scores(state) == (5, 0)
