import pytest
from django.db import transaction

from games.play.actions.transaction import find_game
from games.play.store.recent_rows import history
from games.play.store.rows import moments_of
from tests.games.play.sitting import move, options_in, start_mirror

MEMORY = 2 * 4 * 4
"""Two rows for each of the four moves in the trail of each of four jets."""

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(player):
    return start_mirror(player, player, player)


def play(game, option):
    """A jet leaves the board only if it must."""
    actions = [each for each in options_in(game) if each != "leave"] or ["leave"]
    return move(game, actions[option % len(actions)])


def read(moments):
    return [(each.seq, each.restores, each.events, each.row, each.state) for each in moments]


def test_what_is_remembered_is_what_is_stored_in_whatever_order_it_is_asked_for(game):
    while game.seq < MEMORY + 4 and game.deciding:
        game = play(game, 5 * game.seq)
        assert read(history(game, game.seq)) == read(moments_of(game, game.seq - MEMORY))
    for seq in (game.seq, 0, 3, 2, game.seq, game.seq - 1):
        assert read(history(game, seq)) == read(moments_of(game, seq - MEMORY, seq))


def test_a_row_that_was_rolled_back_is_forgotten(game):
    with transaction.atomic():
        [_, undone] = history(play(game, 0), 1)
        transaction.set_rollback(True)
    game = play(find_game(game.id), 1)
    assert read(history(game, 1)) == read(moments_of(game))
    assert history(game, 1)[1].row != undone.row
