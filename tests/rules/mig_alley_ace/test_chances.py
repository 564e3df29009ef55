"""Shot and risk, against a count over `apply` and against the rulebook's arithmetic."""

from itertools import islice, product
from random import Random

import pytest

from rules.core.dice import SeededDice
from rules.mig_alley_ace.actions import Fire, Hold, Mark, SetSpeed
from rules.mig_alley_ace.events import TurretsFired
from rules.mig_alley_ace.state import Phase
from rules.pilots.rookie import rookie
from rules.simulation import play_out
from tests.rules.mig_alley_ace.counting import FACES, counted, rolling
from tests.rules.mig_alley_ace.positions import NE, RULES, S, marker, mig, north, of_kind, position, sabre


def figures(state, text):
    return next(
        (each.shot, each.risk) for each in RULES.chances(state) if each.action == RULES.parse_action(text)
    )


def close_fights(slug, seed):
    """Positions with an enemy near. The count knows nothing of the dice for fires, spins and breaking off."""
    scenario = RULES.scenarios()[slug]
    game = play_out(RULES, scenario, {"Blue": rookie, "Red": rookie}, SeededDice(seed), Random(seed))
    return [
        state
        for state in (played.step.state for played in islice(game, 130))
        if state.phase is not Phase.OVER
        and not any(plane.burning or plane.spinning or plane.breaking_off for plane in state.flying)
        and any(state.actor.hex.distance(enemy.hex) <= 3 for enemy in state.enemies(state.actor))
    ]


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["mig-alley", "first-jets", "corsairs", "beagles"])
def test_shot_and_risk_equal_a_count_over_every_face(slug):
    random, states, found = Random(1), close_fights(slug, 1), []
    for phase, positions in ((Phase.MARK, 6), (Phase.SPEED, 2), (Phase.ATTACK, 2)):
        kind = [state for state in states if state.phase is phase]
        for state in random.sample(kind, min(positions, len(kind))):
            chances = RULES.chances(state)
            assert [each.action for each in chances] == RULES.options(state)
            chances = [each for each in chances if isinstance(each.action, Mark | SetSpeed | Fire | Hold)]
            for each in {random.choice(chances), max(chances, key=lambda each: each.shot)}:
                found.append(counted(state, each.action))
                assert (each.shot, each.risk) == pytest.approx(found[-1]), (state, each)
    assert sum(shot > 0 for shot, _ in found) >= 3
    assert sum(risk > 0 for _, risk in found) >= 3


def test_a_shot_after_a_tight_turn_is_weighted_by_the_check_of_control():
    # A green pilot keeps control on 1 to 4. Then 6 for guns, 3 for position and -2 against 4 hits 72 in 100.
    state = position(sabre(pilot="green"), mig(hex=north(3).toward(2), facing=2))
    assert figures(state, "1 level tight-right") == pytest.approx((0.4 * 0.72, 0))
    assert counted(state, RULES.parse_action("1 level tight-right")) == pytest.approx((0.4 * 0.72, 0))


def test_risk_allows_for_the_manoeuvre_that_an_enemy_has_yet_to_choose():
    # Both reach their hexes in impulse 1. The MiG points at the Sabre only if it turns right there.
    free = mig(hex=north(1).toward(4).toward(S), speed=4, marker=None)
    assert figures(position(sabre(), free, queue=(1, 2)), "1 level straight")[1] > 0
    assert figures(position(sabre(), free | {"marker": marker("left")}), "1 level straight")[1] == 0


def test_the_risk_from_turrets_is_the_share_of_their_two_dice_that_do_damage():
    state = position(sabre(), mig(card="b-29", hex=north(2), speed=4, marker=marker("straight")))
    action = RULES.parse_action("1 level straight")
    state_after = rolling(state, action).state
    volleys = [
        of_kind(rolling(state_after, Hold(1), *pair), TurretsFired)[0] for pair in product(FACES, FACES)
    ]
    assert 0 < figures(state, "1 level straight")[1] == sum(each.damage > 0 for each in volleys) / 100


def test_a_firer_is_taken_to_have_spotted_a_target_that_has_not_spotted_him():
    # 6 for guns, 3 for position and 4 for being unseen, against 4, fails only on a 1 against a 10.
    state = position(sabre(), mig(hex=north(3).toward(NE), facing=NE), spotting=True)
    assert figures(state, "1 level right")[0] == pytest.approx(0.99)


def test_a_spinning_enemy_is_a_target_until_he_rolls_to_recover():
    # Speed 1 rolls in impulse 5, and speed 4 in impulse 1.
    spinning = mig(hex=north(2), marker=None, spinning=True)
    assert figures(position(sabre(), spinning), "1 level straight") == pytest.approx((0.85, 0))
    assert figures(position(sabre(), spinning | {"speed": 4}), "1 level straight") == (0, 0)


def test_dropping_tanks_has_the_figures_of_the_best_manoeuvre_that_it_allows():
    # Only a tight turn, which a loaded aircraft cannot fly, comes out behind the MiG.
    state = position(sabre(speed=5, load="tanks"), mig(hex=north(2).toward(2), facing=2))
    assert figures(state, "1 jettison") == pytest.approx((0.85, 0))
    assert figures(state, "pass")[0] < 0.85
