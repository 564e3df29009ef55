"""One visitor's games must not keep the computer from anyone else."""

import threading

import pytest

from games.due import precedence
from games.play.actions.transaction import find_game
from games.play.computer.turns import COMPUTER_TURNS, SLOW_TURNS, UNATTENDED_TURNS
from games.play.lobby.new_games import Computer
from games.play.refusals import Conflict
from tests.games.play.sitting import against, start_mirror

BOOK = Computer("book")


def rows_in(*games):
    return [find_game(game.id).seq for game in games]


@pytest.mark.parametrize(("pilot", "queue"), [("book", COMPUTER_TURNS), ("veteran", SLOW_TURNS)])
def test_a_persons_reply_does_not_queue_behind_games_with_nobody_in_them(player, opponent, pilot, queue):
    empty = [start_mirror(player, Computer(pilot), Computer(pilot)) for _ in range(3)]
    waiting = against(opponent, pilot)
    queue.run_due()
    assert rows_in(*empty) == [0, 0, 0]
    assert rows_in(waiting) > [0]


def test_someone_with_many_games_gets_one_turn_for_each_of_anothers(player, opponent):
    many = [against(player, "book") for _ in range(4)]
    one = against(opponent, "book")
    for _ in range(2):
        COMPUTER_TURNS.run_due()
    assert [bool(seq) for seq in rows_in(*many, one)] == [True, False, False, False, True]


def test_hosts_of_games_with_nobody_in_them_take_turns_a_move_at_a_time(player, opponent):
    many = [start_mirror(player, BOOK, BOOK) for _ in range(3)]
    one = start_mirror(opponent, BOOK, BOOK)
    for _ in range(6):
        UNATTENDED_TURNS.run_due()
    assert rows_in(*many, one) == [1, 1, 1, 3]


def test_a_job_that_an_earlier_release_queued_moves_to_the_background(player):
    game = start_mirror(player, BOOK, BOOK)
    UNATTENDED_TURNS.jobs.update(kind="computer-turn", owner="")
    COMPUTER_TURNS.run_due()
    assert not COMPUTER_TURNS.jobs.exists()
    UNATTENDED_TURNS.run_due()
    assert rows_in(game) == [1]


def test_a_host_has_at_most_thirty_games_with_nobody_in_them(player, opponent, settings):
    settings.RATE_LIMITS = False
    for _ in range(30):
        start_mirror(player, BOOK, BOOK)
    with pytest.raises(Conflict, match="30 games between computers"):
        start_mirror(player, BOOK, BOOK)
    assert start_mirror(player, player, BOOK)
    assert start_mirror(opponent, BOOK, BOOK)


def test_background_work_starts_only_when_urgent_work_has_ended(monkeypatch):
    monkeypatch.setattr(precedence, "LONGEST_WAIT", 60)
    done = []

    def idle_job():
        with precedence.in_background():
            done.append("background")

    thread = threading.Thread(target=idle_job)
    with precedence.urgently():
        thread.start()
        thread.join(0.2)
        done.append("urgent")
    thread.join()
    assert done == ["urgent", "background"]
