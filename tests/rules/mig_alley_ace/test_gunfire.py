"""6.0, 6.1 and 10.0: who may fire, and the roll."""

from itertools import product

import pytest

from rules.mig_alley_ace.events import CriticalHit, Fired, TurretsFired
from rules.mig_alley_ace.gunfire import shots
from tests.rules.mig_alley_ace.positions import (
    HOME,
    NE,
    SE,
    S,
    listed,
    marker,
    mig,
    north,
    of_kind,
    position,
    refusal,
    sabre,
    step,
)


def duel(firer=None, **target):
    return position(sabre(**firer or {}), mig(**{"hex": north(1), **target}), phase="attack")


def net(firer=None, **target):
    state = duel(firer, **target)
    return next((shot.net for shot in shots(state, state.plane(1))), None)


def test_case_8_sixteen_against_nine_is_four_damage_and_one_critical_roll():
    result = step(duel(), "1 fire 2", 7, 5, 1)
    (fired,) = of_kind(result, Fired)
    assert (7 + fired.attack.total, 5 + fired.defence.total, fired.damage) == (16, 9, 4)
    assert len(of_kind(result, CriticalHit)) == 1
    assert (result.state.plane(2).damage, result.state.plane(1).ammunition) == (4, 7)


def test_a_tie_misses_and_still_costs_a_burst():
    state = step(duel(), "1 fire 2", 1, 6).state
    assert (state.plane(2).damage, state.plane(1).ammunition) == (0, 7)


@pytest.mark.parametrize("attack_die", [6, 10])
def test_a_margin_of_ten_or_more_reads_the_last_column(attack_die):
    assert step(duel(), "1 fire 2", attack_die, 1, 1, 1).state.plane(2).damage == 6


@pytest.mark.parametrize(
    ("firer", "target", "change"),
    [
        ({"pilot": "ace"}, {}, 4),
        ({"pilot": "experienced"}, {}, 2),
        ({"pilot": "inexperienced"}, {}, 0),
        ({"pilot": "green"}, {}, -2),
        ({"pilot_hits": 1}, {}, -1),
        ({"marker": marker("left")}, {}, -2),
        ({"marker": marker("roll-right")}, {}, -2),
        ({"marker": marker("tight-left")}, {}, -3),
        ({"marker": marker("loop")}, {}, -3),
        ({}, {"altitude": 4}, -2),
        ({}, {"card": "canberra"}, 2),
        ({}, {"card": "vampire"}, 1),
        ({}, {"pilot": "ace"}, -2),
        ({}, {"pilot": "experienced"}, -1),
        ({}, {"facing": NE}, -2),
        ({}, {"facing": SE}, -3),
        ({}, {"facing": S}, -3),
        ({}, {"hex": north(2)}, -1),
    ],
)
def test_each_modifier(firer, target, change):
    assert net(firer, **target) == 6 + 3 - 4 + change


@pytest.mark.parametrize(
    ("firer", "target"),
    [
        ({"ammunition": 0}, {}),
        ({"moved_at": 0}, {}),
        ({"spinning": True}, {}),
        ({"card": "canberra", "speed": 5}, {}),
        ({}, {"hex": north(3)}),
        ({}, {"hex": HOME.toward(NE)}),
        ({}, {"altitude": 5}),
        ({"climbed": 1}, {"altitude": 2}),
        ({"climbed": -1}, {"altitude": 4}),
    ],
)
def test_no_shot(firer, target):
    assert net(firer, **target) is None


def test_a_climber_may_fire_upward_and_a_diver_downward():
    assert net({"climbed": 1}, altitude=4) == net({"climbed": -1}, altitude=2) == 3


def test_in_one_hex_a_level_apart_any_facing_will_do():
    assert net(hex=HOME, altitude=2, facing=S) == 6 + 0 - 2 - 4


def test_in_one_hex_and_level_the_later_or_else_the_slower_fires_if_both_face_one_way():
    assert net(hex=HOME, entered_at=0) == 5
    assert net(hex=HOME, entered_at=0, facing=NE) is None
    assert [net({"speed": speed}, hex=HOME, speed=7) for speed in (6, 7, 8)] == [5, None, None]


def test_a_refused_shot_says_why():
    state = position(sabre(), [mig(hex=north(1)), mig(hex=north(1), altitude=5)], phase="attack")
    assert listed(state) == ["1 fire 2", "1 hold", "pass"]
    assert refusal(state, "1 fire 3").why == "MiG 3 is more than one level away."


def test_a_manoeuvre_completed_in_this_impulse_costs_nothing():
    state = position(sabre(speed=4), mig(hex=north(1).toward(NE), facing=NE))
    state = step(state, "1 level right").state
    assert [shot.net for shot in shots(state, state.plane(1))] == [5]


def test_an_aircraft_shot_down_does_not_fire_back():
    red = [mig(hex=north(1), facing=S), mig()]
    state = step(position(sabre(), red, phase="attack", queue=(1, 2)), "1 fire 2", 4, 1, 10, 5).state
    assert (state.plane(2).fate, state.phase) == ("destroyed", "mark")


def test_the_odds_of_a_shot_are_those_of_the_dice():
    state = duel({"card": "mig-15"}, facing=SE)
    (shot,) = shots(state, state.plane(1))
    margins = [a + 2 - d - 4 for a, d in product(range(1, 11), repeat=2)]
    assert shot.chance == pytest.approx(sum(margin > 0 for margin in margins) / 100)
    # Margins of 3 to 5 roll one critical, which kills on a 10. Of two rolls, 19 in 100 have a 10, and
    # 1 + 4 + 4 + 1 repeat the pilot, structure, engine or fire.
    one, two = sum(3 <= m <= 5 for m in margins), sum(m >= 6 for m in margins)
    assert shot.kill_chance() == pytest.approx((one * 0.1 + two * 0.29) / 100)


def test_the_il_28_fires_forward_or_backward_at_one_target_and_never_runs_out():
    state = position(
        sabre(card="il-28", speed=5), [mig(hex=north(1)), mig(hex=north(-1), facing=S)], phase="attack"
    )
    assert [(s.tail_gun, s.net) for s in shots(state, state.plane(1))] == [(False, 0), (True, 1)]
    after = step(state, "1 fire 3", 1, 10).state
    assert (after.phase, after.plane(1).ammunition) == ("mark", state.plane(1).ammunition)


def under_the_turrets(red, *faces):
    return of_kind(step(position(sabre(card="b-29", speed=4), red), "1 level straight", *faces), TurretsFired)


def test_b_29_gunners_roll_for_each_enemy_within_two_hexes_and_one_level():
    red = [mig(hex=north(-1)), mig(hex=north(3), altitude=4), mig(hex=north(4)), mig(hex=HOME, altitude=5)]
    assert [(e.target, e.damage) for e in under_the_turrets(red, 2, 10)] == [(2, 0), (3, 0)]


@pytest.mark.parametrize(("speed", "die", "damage"), [(4, 4, 2), (5, 4, 1), (7, 1, 0), (8, 5, 1), (8, 6, 2)])
def test_b_29_gunners_hit_on_a_1_and_do_less_to_fast_targets(speed, die, damage):
    (event,) = under_the_turrets(mig(hex=north(-2), speed=speed), 1, die)
    assert event.damage == damage


def test_a_side_fires_its_aircraft_in_any_order_and_each_only_once():
    blue, red = [sabre(hex=north(-1)), sabre()], mig(hex=north(1), facing=S)
    state = position(blue, red, phase="attack", queue=(1, 2, 3))
    assert refusal(state, "3 fire 2").rule == "sequence"
    state = step(state, "2 fire 3", 1, 10).state
    assert (state.queue, [plane.ammunition for plane in state.planes[:2]]) == ((1, 3), [8, 7])
    assert refusal(state, "2 fire 3").rule == "sequence"
    assert step(state, "1 hold").state.actor.number == 3
