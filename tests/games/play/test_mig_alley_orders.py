"""MiG Alley Ace's standing orders on the site: they end, and they act between decisions."""

import pytest

from games.play.actions.moves import act
from games.play.actions.standing_orders import set_orders
from games.play.actions.transaction import find_game
from games.play.lobby.new_games import start_game
from games.play.store.records import record_of
from games.play.store.rows import state_of
from rules.core.verification import verify
from tests.rules.mig_alley_ace.positions import RULES, S, marker, mig, north, position, sabre


@pytest.fixture
def begin(player, opponent):
    holders = {"Blue": player, "Red": opponent}
    return lambda state: start_game(player, RULES, state.scenario, holders, position=RULES.dump_state(state))


def test_until_contact_does_not_start_again_when_the_enemy_draws_away(begin, player):
    # Only the Sabre moves in impulse 5, which brings contact. By impulse 7 the range is seven hexes again.
    fleeing = mig(hex=north(7), speed=9, marker=marker("left", 10))
    game = begin(position(sabre(speed=5), fleeing, impulse=4))
    game = set_orders(game.id, player.pk, "Blue", {"fly-1": "approach", "speed-1": "keep"})
    assert (game.seq, state_of(game).impulse) == (1, 5)
    game = act(game.id, player.pk, 1, "1 level straight")
    assert (game.seq, state_of(game).impulse) == (2, 7)
    assert find_game(game.id).seating[0].orders == {"speed-1": "keep"}


def test_orders_given_while_the_enemy_decides_act_in_the_enemys_move_and_the_record_verifies(
    begin, player, opponent
):
    blue = sabre(speed=5, load="tanks", marker=marker("left", 5))
    game = begin(position(blue, mig(speed=8, facing=S, marker=None), queue=(2,)))
    set_orders(game.id, player.pk, "Blue", {"initiative": "at 1.3", "load-1": "at 1.2"})
    game = act(game.id, opponent.pk, 0, "2 level loop")
    state = state_of(game)
    assert (game.seq, state.impulse, state.initiative, state.plane(1).load) == (1, 6, 1, None)
    assert find_game(game.id).seating[0].orders == {}
    verify(record_of(game), RULES)
