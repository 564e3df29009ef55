"""What the table offers and tells: playing on from a moment, and what standing orders did."""

import re

import pytest

from games.play.actions.moves import act
from games.play.actions.standing_orders import set_orders
from games.play.actions.transaction import find_game
from games.play.lobby.new_games import start_game
from games.play.models import Game
from games.play.store.records import import_record
from games.play.store.rows import rows_of, state_of
from rules.registry import RULESETS
from tests.games.play.long_games import played
from tests.games.play.sitting import move

OFFER = "Play on from here"


def offered_at(client, game, seq):
    on_the_page = OFFER in client.get(f"/games/{game.id}?at={seq}").text
    assert on_the_page == (OFFER in client.get(f"/games/{game.id}/frames/{seq}").json()["html"])
    return on_the_page


@pytest.mark.parametrize("slug", RULESETS)
def test_playing_on_is_offered_until_the_moment_at_which_the_rules_end_the_game(player, client, slug):
    game = import_record(played(slug), player)
    assert [offered_at(client, game, seq) for seq in (game.seq - 1, game.seq)] == [True, False]
    assert "Step back to play on" in client.get(f"/games/{game.id}").text


@pytest.mark.parametrize("kind", ["rated", "arranged"])
def test_playing_on_from_a_rated_or_league_game_is_offered_once_it_is_over(duel, client, kind):
    Game.objects.update(**{kind: True})
    assert not offered_at(client, duel, 0)
    move(find_game(duel.id), "resign")
    assert offered_at(client, duel, 0)


def by_hand(game):
    """Play the deciding seat's first option."""
    action = game.ruleset.format_action(game.ruleset.options(state_of(game))[0])
    return act(game.id, game.deciding_seat.player_id, game.seq, action)


@pytest.fixture
def ordered(player, opponent):
    """MiG Alley Ace, once Blue's orders have run out, and the row of Blue's last move by hand."""
    ruleset = RULESETS["mig-alley-ace"]
    scenario = ruleset.scenarios()["mig-alley"]
    game = start_game(player, ruleset, scenario, {"Blue": player, "Red": opponent})
    while game.deciding != "Blue":
        game = by_hand(game)
    last_by_hand = game.seq + 1
    by_hand(game)
    blue = [plane.number for plane in state_of(game).planes if plane.side == 0]
    orders = {f"speed-{n}": "keep" for n in blue} | {f"fly-{n}": "until 1.3" for n in blue}
    game = set_orders(game.id, player.pk, "Blue", orders)
    while game.deciding != "Blue":
        game = by_hand(game)
    return game, last_by_hand


def test_the_replay_since_your_move_starts_at_your_last_move_by_hand(ordered, player, client_of):
    game, last_by_hand = ordered
    assert any(row.seat == "Blue" for row in rows_of(game, last_by_hand + 1))
    panel = client_of(player).get(f"/games/{game.id}/panel").json()["html"]
    assert f'data-replay-from="{last_by_hand}"' in panel


def test_the_log_marks_what_standing_orders_did_and_nothing_else(ordered, client):
    game, last_by_hand = ordered
    page = client.get(f"/games/{game.id}").text
    entries = re.findall(r'<div data-seq="(\d+)">(.*?)</div>', page)
    marked = [int(seq) for seq, lines in entries if "</b> <span>follows standing orders" in lines]
    assert marked == [row.seq for row in rows_of(game, last_by_hand + 1) if row.seat == "Blue"]
