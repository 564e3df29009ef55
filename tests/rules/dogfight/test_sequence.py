import pytest
from msgspec.structs import replace

from rules.core.contract import Result
from rules.core.dice import ScriptedDice
from rules.dogfight.ruleset import Dogfight
from rules.dogfight.state import Departure, Phase, with_counter
from tests.rules.dogfight.positions import (
    GAME,
    HEAVY,
    at,
    play,
    position,
    refusal,
    scenario,
    to_the_shift,
)


def begin(*faces, **options):
    dice = ScriptedDice(*faces)
    state = GAME.setup(scenario(**options), dice).state
    assert not dice.remaining
    return state


def after_the_escorts(*faces, **options):
    return play(play(begin(**options), "deploy K6-left").state, "deploy K6-right", *faces).state


def open_to(state):
    blocks = [action.block for action in GAME.options(state)]
    return {x for x, _, _ in blocks}, {y for _, y, _ in blocks}


def test_escorts_deploy_first_in_columns_e_to_v_and_rows_0_to_11():
    state = begin()
    assert GAME.decision(state).seat == "Escorts"
    assert open_to(state) == (set(range(2, 11)), set(range(6)))
    assert len(GAME.options(state)) == 9 * 6 * 3 - 1
    assert refusal(play(state, "deploy K6-left").state, "deploy K6-left") == "set-up"
    assert refusal(state, "break") == "set-up"


def test_escorts_deploy_lower_at_very_low_altitude_or_when_heavy():
    assert open_to(begin(altitude="very-low"))[1] == {0, 1, 2, 3}
    assert open_to(begin(escorts=[HEAVY, {}]))[1] == {0, 1, 2, 3, 4}


def test_interceptors_may_deploy_in_cloud_but_escorts_may_not():
    assert open_to(begin(weather="low-cloud"))[1] == {2, 3, 4, 5}
    assert open_to(after_the_escorts(3, weather="low-cloud"))[1] == {0, 1, 2, 3, 4}


def test_the_sun_die_comes_before_the_escorts():
    assert [begin(die, weather="roll").weather for die in range(1, 7)] == [
        "sun-back-left",
        "sun-back-right",
        "sun-front-left",
        "sun-front-right",
        "low-cloud",
        "high-cloud",
    ]


@pytest.mark.parametrize(("die", "box", "pose"), [(2, "A8", "0,4,L F"), (3, "Y8", "12,4,L B")])
def test_the_entry_die_brings_the_interceptors_from_astern_or_ahead(die, box, pose):
    state = after_the_escorts(die)
    assert open_to(state) == ({at(pose).x}, {0, 1, 2, 3, 4})
    assert play(state, f"deploy {box}-left").state.poses[0] == at(pose)


def test_fighter_bombers_and_solitaire_raids_are_met_head_on_without_a_die():
    assert open_to(after_the_escorts(bombers={"kind": "fighter-bomber"}))[0] == {12}
    assert open_to(begin(escorts=[], bombers={"kind": "heavy"}))[0] == {12}


def test_heavy_interceptors_deploy_a_row_lower_and_are_left_room():
    assert open_to(after_the_escorts(3, interceptors=[HEAVY, {}]))[1] == {0, 1, 2, 3}
    assert open_to(after_the_escorts(3, interceptors=[{}, HEAVY, HEAVY, HEAVY], ceiling=2))[1] == {1}


def test_a_turn_is_the_interceptors_the_shift_and_then_the_escorts():
    state = to_the_shift(play(position(["2,6,M F"], ["7,3,M F"]), "4,6,M F").state).state
    assert state.poses == list(map(at, ["3,6,M F", "11,9,R F", "6,3,M F", "8,9,R F", "6,3,M F"]))
    assert (state.phase, state.active, state.marker) == (Phase.ESCORT, 2, 0)
    state = play(play(state, "8,3,M F").state, "10,9,R F").state
    assert (state.phase, state.active, state.marker) == (Phase.INTERCEPTOR, 0, 1)


def test_a_dead_end_is_legal_and_its_removal_scores_nothing():
    state = to_the_shift(play(position(["4,6,M B"]), "2,6,M B").state).state
    state = play(play(state, "break").state, "break").state
    assert (state.counters[0].gone, GAME.scores(state)) == (Departure.NO_MOVE, (0, 0))


@pytest.mark.parametrize(("handicap", "winner"), [(0, 0), (1, None), (2, 1)])
def test_the_game_ends_when_the_last_interceptor_leaves_and_the_escorts_add_the_handicap(handicap, winner):
    state = to_the_shift(play(position(["4,3,M F"], handicap=handicap), "6,3,M F", 5).state).state
    for _ in range(3):
        state = play(state, "break").state
    assert GAME.result(state) == Result(winner, (2, 1 + handicap))


@pytest.mark.parametrize(("marker", "over"), [(18, False), (19, True)])
def test_the_game_ends_after_turn_20(marker, over):
    state = play(play(position(escorts_move=True, marker=marker), "break").state, "break").state
    assert (GAME.result(state) is not None) == over


def test_a_forfeit_loses_whatever_the_score_and_is_only_the_escorts_to_make():
    assert GAME.result(play(position(escorts_move=True, handicap=5), "forfeit").state).winner == 0
    assert refusal(position(), "forfeit") == "forfeit"


def test_hits_go_on_past_the_end_of_the_track():
    state = position(["4,3,M F"])
    state = replace(state, counters=with_counter(state.counters, 4, replace(state.counters[4], hits=19)))
    assert GAME.scores(play(state, "6,3,M F", 5).state) == (21, 1)


def test_the_bombers_of_the_two_solitaire_raids_are_the_only_seats_without_decisions():
    rules = Dogfight()
    idle = [
        (slug, seat.key)
        for slug, scenario in rules.scenarios().items()
        for seat in rules.seats(scenario)
        if not seat.decides
    ]
    assert idle == [("fortresses-1942", "Escorts"), ("schweinfurt-1943", "Escorts")]
