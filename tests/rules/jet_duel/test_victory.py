import pytest
from msgspec.structs import replace

from rules.jet_duel.combat import hit_points
from rules.jet_duel.events import AwarenessChecked, EffectivenessLost
from rules.jet_duel.scenario import Skill
from rules.jet_duel.state import Fate, Tally
from rules.jet_duel.victory import is_effective, scores
from rules.registry import RULESETS
from tests.rules.jet_duel.positions import happened, jet, launch, offered, plane, play, position, refusal

JET_DUEL = RULESETS["jet-duel"]
LEFT, DAMAGED, DOWNED = Fate


def fire(*dice, firer=None, target=None, tally=None, **fields):
    """Jet 141 fires on 823 with a modifier of 0, if both pilots are experienced."""
    state = position(jet(141, "DD18", **firer or {}), jet(823, "II18", heading=2, **target or {}), **fields)
    return play(play(state.with_tally(0, tally or Tally()), "level LLL").state, "coast guns 823", *dice)


def fly_on(state, activations):
    for _ in range(activations):
        state = play(play(state, "level LRL").state, "brake-1.5").state
    return state


@pytest.mark.parametrize(
    ("fates", "effective", "points"),
    [
        ({823: LEFT}, False, 2),
        ({823: DAMAGED}, False, 3),
        ({824: LEFT}, True, 1),
        ({822: DAMAGED}, True, 2),
        ({822: DAMAGED, 824: LEFT}, False, 5),
        ({824: DOWNED}, False, 7),
        ({821: LEFT, 824: None}, False, 4),
        ({821: DAMAGED, 824: None}, False, 5),
    ],
)
def test_a_flight_is_spent_by_a_downing_or_the_loss_of_its_leader_or_half_the_rest(fates, effective, points):
    state = position(jet(141, "DD18"), *(jet(each, "K9", fate=fate) for each, fate in fates.items()))
    assert (is_effective(state, 1), scores(state)) == (effective, (points, 0))


@pytest.mark.parametrize(
    ("pilot", "damaged", "downed"), [("green", 1, 2), ("experienced", 2, 4), ("veteran", 4, 8)]
)
def test_better_pilots_are_worth_more(pilot, damaged, downed):
    for fate, points in ((DAMAGED, damaged), (DOWNED, downed)):
        assert scores(position(jet(141, "DD18"), jet(821, "K9", pilot=pilot, fate=fate))) == (points + 1, 0)


@pytest.mark.parametrize(
    ("guns", "pilot", "points"),
    [
        ("cannon", "experienced", 1),
        ("machine guns", "experienced", 0.5),
        ("cannon", "green", 0.5),
        ("machine guns", "green", 0.5),
    ],
)
def test_a_near_miss_scores_1_or_a_half(guns, pilot, points):
    assert scores(fire(8, firer={"aircraft": plane(guns=guns)}, target={"pilot": pilot}).state) == (points, 0)


def test_a_hit_wipes_out_near_misses_but_not_the_handicap():
    step = fire(10, 1, tally=Tally(handicap=0.5, near_misses=2))
    assert scores(step.state) == (2 + 1 + 0.5, 0)
    assert happened(step, EffectivenessLost) == [EffectivenessLost(1)]


def test_jets_activate_in_id_order_and_removed_ones_are_skipped():
    state, order = position(jet(141, "DD18"), jet(142, "K9", fate=LEFT)), []
    for _ in range(6):
        order.append((state.turn, state.mover.id))
        state = fly_on(state, 1)
    assert order == [(1, 141), (1, 143), (1, 144), (1, 821), (1, 823), (2, 141)]


def test_a_pilot_who_has_flown_cannot_fly_again():
    assert (
        refusal(play(position(jet(141, "DD18")), "level LLL").state, "level LLL", "has flown") == "sequence"
    )


def test_a_spent_flight_has_one_last_round_of_activations():
    state = fly_on(fire(10, 6).state, 1)
    assert (state.mover.id, JET_DUEL.result(state)) == (821, None)
    state = fly_on(state, 1)
    assert (JET_DUEL.result(state).winner, JET_DUEL.result(state).scores) == (0, (5, 0))
    assert (JET_DUEL.decision(state), offered(state)) == (None, [])
    assert refusal(state, "level LLL", "over") == "victory"


def test_a_flight_spent_during_its_own_activations_plays_on_to_its_next():
    state = fly_on(play(position(jet(141, "DD18", "5.4")), "leave").state, 3)
    assert (state.turn, state.mover.id, state.over) == (2, 143, False)
    assert fly_on(state, 1).over


def test_the_game_ends_when_a_flight_has_no_jets_left_to_activate():
    state = position(jet(143, "DD18"), jet(821, "K9", fate=LEFT), jet(823, "K9", fate=LEFT))
    step = play(play(state, "level LLL").state, "coast")
    assert (step.state.over, happened(step, AwarenessChecked)) == (True, [])


@pytest.mark.parametrize(("target", "over"), [(821, True), (823, False)])
def test_a_missile_keeps_the_game_alive_only_while_its_target_is_on_the_board(target, over):
    launcher = jet(141, "K9", aircraft=plane(heat="aim-9b"), launch=launch("heat", target, "K9"))
    assert fly_on(position(jet(143, "DD18"), launcher, jet(821, "K20", fate=LEFT)), 2).over == over


def test_the_game_ends_after_turn_40_with_missiles_unresolved():
    launcher = jet(141, "K9", aircraft=plane(heat="aim-9b"), launch=launch("heat", 823, "K9"))
    assert not fly_on(position(jet(823, "DD18"), turn=39), 1).over
    result = JET_DUEL.result(fly_on(position(jet(823, "DD18"), launcher, turn=40), 1))
    assert (result.winner, result.scores) == (None, (0, 0))


def test_a_new_turn_frees_targets_that_were_only_fired_on():
    state = replace(position(jet(823, "DD18")), engaged=(141,), marked=(143,))
    assert (fly_on(state, 1).engaged, fly_on(state, 1).marked) == ((), ())


@pytest.mark.parametrize(
    ("modifier", "machine_guns", "target", "points"),
    [
        (-3, False, "veteran", 0),
        (-2, False, "green", 1),
        (-2, False, "experienced", 2),
        (-1, False, "experienced", 3),
        (0, False, "veteran", 8),
        (5, False, "experienced", 21),
        (0, True, "veteran", 6),
        (-1, True, "green", 2),
    ],
)
def test_mock_combat_scores_hit_points(modifier, machine_guns, target, points):
    assert hit_points(modifier, machine_guns, Skill(target)) == points


def test_a_mock_attack_rolls_nothing_removes_nobody_and_scores_a_tenth_for_each_point():
    state = fire(mock_combat=True).state
    assert (scores(state), state.jet(823).fate, state.jet(823).shaken) == ((0.6, 0), None, False)


@pytest.mark.parametrize(("before", "points", "effective"), [(34, 4.0, True), (35, 2.6 + 2, False)])
def test_over_40_hit_points_fall_by_15_and_spend_the_enemy(before, points, effective):
    state = fire(mock_combat=True, tally=Tally(hit_points=before)).state
    assert (scores(state)[0], is_effective(state, 1)) == (pytest.approx(points), effective)


def test_hit_points_fall_by_30_against_four_jets_and_only_once():
    state = position(jet(141, "DD18"), jet(824, "II18", heading=2), mock_combat=True)
    flown = play(state.with_tally(0, Tally(hit_points=35)), "level LLL").state
    assert play(flown, "coast guns 824").state.tallies[0].hit_points == 11
    again = flown.with_tally(1, Tally(outfought=True))
    assert play(again, "coast guns 824").state.tallies[0].hit_points == 41


def test_nothing_is_deducted_once_the_enemy_has_lost_effectiveness_by_leaving():
    """The pair is worth 2 either way, and a shot at +0 on an experienced pilot scores 6."""
    state = position(
        jet(141, "DD18"), jet(821, "K9", fate=LEFT), jet(823, "II18", heading=2), mock_combat=True
    )
    flown = play(state.with_tally(0, Tally(hit_points=40)), "level LLL").state
    assert scores(flown)[0] == 6.0
    assert scores(play(flown, "coast guns 823").state)[0] == 6.6
