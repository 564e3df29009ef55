"""11.0: spotting and wingmen."""

import pytest

from rules.core.dice import ScriptedDice
from rules.core.hexes import Hex
from rules.mig_alley_ace.events import SpotTried
from rules.mig_alley_ace.gunfire import shots
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.spotting import spot, spotting_modifiers
from tests.rules.mig_alley_ace.positions import (
    marker,
    mig,
    north,
    of_kind,
    play,
    position,
    refusal,
    sabre,
    step,
)


def segment(state, *faces):
    dice = ScriptedDice(*faces)
    working = Play(state, dice)
    spot(working)
    assert not dice.remaining
    return working.step()


def spots(blue, red, *faces):
    return [plane.spots for plane in segment(position(blue, red, spotting=True), *faces).state.planes]


def test_the_spotter_must_beat_a_die_plus_the_range_with_height_included():
    red = mig(hex=north(4), altitude=5, spots=(1,))
    assert spots(sabre(), red, 9, 5)[0] == ()
    assert spots(sabre(), red, 10, 5)[0] == (2,)


def test_beyond_range_10_nobody_rolls_and_spots_are_lost():
    assert spots(sabre(spots=(2,)), mig(hex=north(10), spots=(1,))) == [(2,), (1,)]
    assert spots(sabre(spots=(2,)), mig(hex=north(10), altitude=4, spots=(1,))) == [(), ()]


@pytest.mark.parametrize(
    ("spotter", "target", "controller", "total"),
    [
        ({}, {}, False, 2),
        ({"card": "hunter"}, {}, False, 0),
        ({"card": "b-29"}, {}, False, 1),
        ({"pilot": "ace"}, {}, False, 5),
        ({"pilot": "experienced"}, {}, False, 4),
        ({"pilot": "green"}, {}, False, 0),
        ({}, {}, True, 5),
        ({}, {"altitude": 0}, False, 0),
        ({}, {"card": "il-28"}, False, 4),
        ({}, {"card": "vampire"}, False, 1),
    ],
)
def test_each_spotting_modifier(spotter, target, controller, total):
    state = position(sabre(**spotter), mig(**target), controller=controller, spotting=True)
    assert spotting_modifiers(state, *state.planes).total == total


def test_each_aircraft_tries_for_the_nearest_enemy_unless_it_names_another():
    state = position(sabre(), [mig(hex=north(5), spots=(1,)), mig(hex=north(2), spots=(1,))], spotting=True)
    assert [e.target for e in of_kind(segment(state, 1, 1), SpotTried)] == [3]
    assert [e.target for e in of_kind(segment(play(state, "1 look 2"), 1, 1), SpotTried)] == [2]
    assert refusal(position(sabre(), [mig(), mig()]), "1 look 2").rule == "spotting"


@pytest.mark.parametrize(("apart", "shared"), [(5, (3,)), (6, ())])
def test_wingmen_share_spots_within_five_hexes(apart, shared):
    blue = [sabre(wingman=2, spots=(3,)), sabre(hex=north(apart))]
    assert spots(blue, mig(hex=north(2), spots=(1, 2)), *(() if shared else (1, 10)))[1] == shared


def test_other_friends_share_nothing():
    assert spots([sabre(spots=(3,)), sabre()], mig(hex=north(2), spots=(1, 2)), 1, 10)[1] == ()


def test_firing_needs_a_spot_and_gains_4_if_the_target_has_none():
    def nets(mine, theirs):
        state = position(sabre(spots=mine), mig(hex=north(1), spots=theirs), phase="attack", spotting=True)
        return [shot.net for shot in shots(state, state.plane(1))]

    assert [nets((), ()), nets((2,), (1,)), nets((2,), ())] == [[], [5], [9]]


@pytest.mark.parametrize(("wingman", "kept"), [(None, (3,)), (2, (3, 4))])
def test_firing_loses_every_other_spot_unless_a_wingman_shares_it(wingman, kept):
    blue = [sabre(spots=(3, 4), wingman=wingman), sabre(spots=(3, 4), hex=north(-2))]
    state = position(blue, [mig(hex=north(1), spots=(1,)), mig(hex=north(5))], phase="attack", spotting=True)
    assert step(state, "1 fire 3", 1, 10).state.plane(1).spots == kept


def test_a_spin_loses_every_spot():
    blue = sabre(pilot="green", marker=marker("loop"), spots=(2,))
    red = mig(hex=Hex(24, 20), speed=8, marker=None, spots=(1,))
    state = step(position(blue, red, queue=(2,), spotting=True), "2 level straight", 10).state
    assert (state.plane(1).spinning, state.plane(1).spots) == (True, ())


def test_an_aircraft_can_name_another_enemy_in_each_impulse_of_a_turn():
    state, named = position(sabre(speed=10), [mig(), mig()], spotting=True), []
    for enemy in (2, 3, 2, 3):
        state = play(state, f"1 look {enemy}", "1 level straight")
        named.append((state.impulse, state.plane(1).looking_for))
    assert named == [(1, 2), (2, 3), (3, 2), (4, 3)]


def test_naming_enemies_cannot_go_on_for_ever_in_one_decision():
    state = play(position(sabre(), [mig(), mig()], spotting=True), "1 look 2", "1 look 3")
    assert refusal(state, "1 look 2").rule == "spotting"
