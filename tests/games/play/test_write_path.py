"""What `act` takes and refuses, on a real game."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.actions import moves, transaction
from games.play.actions.moves import COMPUTER, act, restorable
from games.play.actions.transaction import changing, find_game
from games.play.computer.turns import COMPUTER_TURNS
from games.play.live import pushes
from games.play.lobby.new_games import Computer
from games.play.refusals import Conflict, Forbidden, Illegal
from games.play.store.rows import latest_moment, row_at
from tests.games.play.sitting import against, due_games, move, options_in, start_mirror, stored


def test_a_double_click_acts_once(duel, player):
    action = options_in(duel)[0]
    act(duel.id, player.pk, 0, action)
    before = stored(duel)
    with pytest.raises(Conflict, match="moved on"):
        act(duel.id, player.pk, 0, action)
    assert stored(duel) == before


def test_another_seats_turn_a_spectator_and_an_action_never_offered_are_refused(
    duel, player, opponent, outsider
):
    before, action = stored(duel), options_in(duel)[0]
    for actor, text, refusal, said in [
        (opponent.pk, action, Forbidden, "not your move"),
        (outsider.pk, action, Forbidden, "no seat"),
        (outsider.pk, "resign", Forbidden, "no seat"),
        (None, action, Forbidden, "no seat"),
        (COMPUTER, action, Forbidden, "no seat"),
        (player.pk, "win at once", Illegal, None),
    ]:
        with pytest.raises(refusal, match=said):
            act(duel.id, actor, 0, text)
    assert stored(duel) == before


def test_a_player_can_resign_out_of_turn_and_then_nobody_moves(duel, player, opponent):
    game = act(duel.id, opponent.pk, None, " Resign ")
    assert (game.ending.winner, game.ending.reason, game.seq) == (duel.deciding_seat.side, "resign", 1)
    with pytest.raises(Conflict, match="over"):
        act(duel.id, player.pk, 1, "resign")


def test_undo_crosses_no_roll_and_no_other_seat_and_otherwise_restores_the_exact_state(duel):
    game, undone, refused = duel, 0, 0
    while game.status == "playing" and not (undone and refused):
        before, game = game, move(game)
        row = row_at(game, game.seq)
        if game.deciding == before.deciding and not row.dice:
            game, undone = move(game, "undo"), undone + 1
            assert row_at(game, game.seq).state == row_at(before, before.seq).state
            assert (game.seq, game.rolled) == (before.seq + 2, before.rolled)
            game = move(game)
        elif game.status == "playing":
            refused += 1
            assert restorable(game, row) is None
            with pytest.raises(Illegal, match="only your own last choice"):
                move(game, "undo")
    assert undone
    assert refused


def test_undoing_cannot_make_a_game_endless(duel, monkeypatch):
    monkeypatch.setattr(moves, "UNDO_ROWS", 1)
    with pytest.raises(Illegal, match="Nothing can be taken back"):
        move(move(duel), "undo")


def test_a_failure_while_saving_leaves_no_row_and_tells_nobody(
    duel, monkeypatch, django_capture_on_commit_callbacks
):
    before = stored(duel)
    monkeypatch.setattr(transaction, "update", lambda game, fields: 1 / 0)
    with django_capture_on_commit_callbacks() as told, pytest.raises(ZeroDivisionError):
        move(duel)
    assert (stored(duel), told) == (before, [])


def test_a_move_stands_though_its_push_fails(duel, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(pushes, "update_since", lambda game, after: 1 / 0)
    with django_capture_on_commit_callbacks(execute=True):
        move(duel)
    assert find_game(duel.id).seq == 1


def test_a_long_reason_cannot_make_a_row_unreadable(duel, player):
    game = act(duel.id, player.pk, 0, options_in(duel)[0], ("why " * 100,))
    assert row_at(game, 1).reasons[0].startswith("why why")


def test_a_computers_turn_is_repeated_once_a_lost_lease_runs_out(player):
    game = against(player, "random")
    assert due_games() == [game.id]
    COMPUTER_TURNS.jobs.update(due=timezone.now() + timedelta(hours=1))
    COMPUTER_TURNS.run_due()
    assert (find_game(game.id).seq, due_games()) == (0, [])
    COMPUTER_TURNS.jobs.update(due=timezone.now())
    COMPUTER_TURNS.run_due()
    assert find_game(game.id).seq > 0


def test_resigning_calls_the_computer_off(player):
    game = start_mirror(player, player, Computer("book"))
    while not game.deciding_seat.pilot:
        game = move(game)
    assert due_games() == [game.id]
    act(game.id, player.pk, None, "resign")
    assert not COMPUTER_TURNS.jobs.exists()


def test_the_row_that_this_process_played_last_is_not_read_back(duel, django_assert_num_queries):
    game = find_game(move(duel).id)
    with django_assert_num_queries(0):
        latest = latest_moment(game)
    assert latest.row.action == row_at(find_game(duel.id), 1).action


def test_whatever_is_changed_under_the_lock_is_saved(duel):
    with changing(duel.id) as game:
        game.title, game.listed, game.host = "Rebuttal", False, None
        game.scenario_data["title"] = "Rebuttal"
    game = find_game(duel.id)
    assert (game.title, game.listed, game.host, game.scenario_data["title"]) == (
        "Rebuttal",
        False,
        None,
        "Rebuttal",
    )
