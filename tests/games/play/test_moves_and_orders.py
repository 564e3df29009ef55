"""Moves of several actions, and standing orders."""

import pytest

from games.boards.registry import PRESENTERS
from games.play.actions.moves import act
from games.play.actions.standing_orders import set_orders
from games.play.actions.transaction import find_game
from games.play.computer.turns import COMPUTER_TURNS
from games.play.live import pushes
from games.play.lobby.invitations import claim
from games.play.lobby.new_games import Computer, Guest, start_game
from games.play.refusals import Conflict, Forbidden, Illegal
from games.play.store.rows import rows_of, state_of
from rules.registry import RULESETS
from tests.games.play.sitting import due_games
from tests.games.play.tally import Tally, TallyPresenter


@pytest.fixture
def against(monkeypatch, player):
    monkeypatch.setitem(RULESETS, "tally", Tally())
    monkeypatch.setitem(PRESENTERS, "tally", TallyPresenter())
    monkeypatch.setattr(pushes, "to_table", lambda game, after: None)
    return lambda south: start_game(player, RULESETS["tally"], {}, {"north": player, "south": south})


@pytest.fixture
def game(against, opponent):
    return against(opponent)


def played(game):
    return [(row.seat, row.action, *row.reasons) for row in rows_of(find_game(game.id), 1)]


def orders_of(game):
    return [seat.orders for seat in find_game(game.id).seating]


def test_each_action_of_a_move_gets_a_row_and_the_last_may_roll(game, player):
    game = act(game.id, player.pk, 0, "add; add ;roll")
    assert played(game) == [("north", "add"), ("north", "add"), ("north", "roll")]
    assert (game.seq, game.version, game.rolled) == (3, 1, 1)


def test_a_move_can_have_sixty_actions(game, player):
    assert state_of(act(game.id, player.pk, 0, ";".join(["add"] * 60)))["points"] == [60, 0]


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("add;roll;add", "Action 2 rolls dice, and only the last"),
        ("add;pass;add", "Action 3 of 3: north is no longer deciding"),
        ("add;cheat", "Action 2 of 2: No cheating"),
        ("add;", "Action 2 of 2: '' is not an action"),
        ("add;undo", "'undo' is not an action"),
        pytest.param(";".join(["add"] * 61), "at most 60 actions", id="too many"),
        pytest.param("a" * 6001, "6000 characters", id="too long"),
    ],
)
def test_a_bad_move_is_refused_whole(game, player, move, said):
    with pytest.raises(Illegal, match=said):
        act(game.id, player.pk, 0, move)
    game = find_game(game.id)
    assert (game.seq, game.rolled, game.rows.count(), game.deciding) == (0, 0, 1, "north")


def test_a_move_cannot_run_past_the_end(game, player):
    act(game.id, player.pk, 0, ";".join(["add"] * 60))
    with pytest.raises(Illegal, match="Action 41 of 41"):
        act(game.id, player.pk, 60, ";".join(["add"] * 41))
    assert find_game(game.id).status == "playing"


def test_a_computer_plays_its_whole_move_at_once(against, player):
    game = act(against(Computer("counter")).id, player.pk, 0, "pass")
    COMPUTER_TURNS.run_due()
    assert played(game)[1:] == [("south", "add", "Two is enough"), ("south", "add"), ("south", "pass")]
    assert (find_game(game.id).version, due_games()) == (2, [])


def test_orders_given_out_of_turn_are_obeyed_when_the_turn_comes(game, player, opponent):
    assert set_orders(game.id, opponent.pk, "south", {"always": "pass"}).seq == 0
    assert act(game.id, player.pk, 0, "pass").deciding == "north"
    assert played(game) == [("north", "pass"), ("south", "pass", "Standing orders")]


def test_orders_given_in_turn_are_obeyed_at_once_and_can_end_the_game(game, player):
    game = set_orders(game.id, player.pk, "north", {"always": "add"})
    assert (game.seq, game.status, game.ending.winner) == (100, "finished", 0)
    with pytest.raises(Conflict):
        set_orders(game.id, player.pk, "north", {"always": ""})


def test_orders_answer_a_computer_and_call_it_again(against, player):
    game = set_orders(against(Computer("counter")).id, player.pk, "north", {"always": "pass"})
    COMPUTER_TURNS.run_due()
    assert played(game)[4] == ("north", "pass", "Standing orders")
    assert due_games() == [game.id]


def test_orders_wait_for_an_open_game_to_begin(against, player, opponent):
    game = against(Guest("friend", public=True))
    assert set_orders(game.id, player.pk, "north", {"always": "pass"}).seq == 0
    assert claim(game.id, opponent, None).deciding == "south"


def test_orders_are_not_obeyed_straight_after_an_undo(game, player):
    act(game.id, player.pk, 0, "add")
    game.seats.filter(key="north").update(orders={"always": "pass"})
    assert act(game.id, player.pk, 1, "undo").seq == 2
    act(game.id, player.pk, 2, "add")
    assert played(game)[-1] == ("north", "pass", "Standing orders")


def test_orders_that_never_stop_are_cut_short(game, player, opponent):
    set_orders(game.id, opponent.pk, "south", {"always": "pass"})
    game = set_orders(game.id, player.pk, "north", {"always": "pass"})
    assert (game.seq, game.status) == (200, "playing")


def test_an_illegal_standing_action_costs_nobody_a_move(game, player, opponent):
    set_orders(game.id, opponent.pk, "south", {"always": "cheat"})
    act(game.id, player.pk, 0, "pass")
    assert played(game) == [("north", "pass")]


def test_an_order_is_kept_until_it_is_withdrawn(game, opponent):
    set_orders(game.id, opponent.pk, "south", {"always": "pass"})
    set_orders(game.id, opponent.pk, "south", {"mood": "calm"})
    assert orders_of(game) == [{}, {"always": "pass", "mood": "calm"}]
    set_orders(game.id, opponent.pk, "south", {"always": ""})
    assert orders_of(game) == [{}, {"mood": "calm"}]


@pytest.mark.parametrize("orders", [{"always": "roll"}, {"never": "add"}, {"mood": "calm", "\0": ""}])
def test_only_orders_on_the_menus_are_taken(game, player, orders):
    with pytest.raises(Illegal, match="cannot now be given"):
        set_orders(game.id, player.pk, "north", orders)
    assert orders_of(game) == [{}, {}]


def test_only_a_seats_holder_gives_it_orders(game, opponent, outsider):
    for who in (opponent.pk, outsider.pk, None):
        with pytest.raises(Forbidden):
            set_orders(game.id, who, "north", {"always": "add"})
