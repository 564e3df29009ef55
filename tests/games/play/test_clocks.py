import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.due.models import Job
from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.clocks.time_controls import DAY, HOUR, Correspondence, Live
from games.play.live.updates import update_since
from games.play.lobby.arrivals import arrive
from games.play.lobby.invitations import claim
from games.play.lobby.new_games import Computer, Guest, start_game
from games.play.refusals import Conflict
from games.play.store.records import record_of
from rules.core.verification import verify
from rules.registry import RULESETS
from tests.games.play.passing_time import finish_turn, left
from tests.games.play.sitting import let_computers_play, move, options_in, start_mirror
from tests.games.play.tally import Tally


@pytest.fixture
def tally(time, player, opponent, monkeypatch):
    monkeypatch.setitem(RULESETS, "tally", Tally())
    return lambda clock: start_game(
        player, RULESETS["tally"], {}, {"north": player, "south": opponent}, clock=clock
    )


def test_the_increment_follows_a_change_of_side_and_not_an_action_or_an_undo(tally, time, player):
    game = tally(Live(60, 5))
    for action in ("add", "undo", "roll"):
        time.passes(4)
        game = move(game, action)
    assert left(game, player) == (60 - 12, 60)
    move(game, "pass")
    time.passes(7)
    assert left(game, player) == (60 - 12 + 5, 60 - 7)


def test_a_side_whose_standing_orders_move_for_it_gets_its_increment(tally, player):
    game = tally(Live(60, 5))
    game.seats.filter(key="south").update(orders={"always": "pass"})
    assert left(move(game, "pass"), player) == (65, 65)


def test_each_correspondence_move_has_the_full_days_and_saves_none(tally, time, player):
    game = tally(Correspondence(3))
    time.passes(DAY)
    game = move(game, "add")
    assert left(game, player) == (2 * DAY, 3 * DAY)
    move(game, "pass")
    time.passes(HOUR)
    assert left(game, player) == (3 * DAY, 3 * DAY - HOUR)


def test_the_clock_starts_when_the_last_seat_is_taken_and_both_have_seen_the_board(time, player, opponent):
    game = start_mirror(player, player, Guest("friend", public=True), clock=Live(60))
    time.passes(500)
    game = arrive(claim(game.id, opponent, None), player.pk)
    time.passes(59)
    assert left(game, game.deciding_seat.player) == (1, 60)
    time.passes(1)
    assert find_game(game.id).ending.reason == "time"


def test_a_timeout_ends_the_game_with_no_page_open_and_its_record_verifies(timed, time, player):
    game = finish_turn(timed(Live(30, 2), rated=True))
    time.passes(29)
    assert find_game(game.id).status == "playing"
    time.passes(1)
    ended = find_game(game.id)
    assert (ended.ending.winner, ended.ending.reason) == (game.seats_of(player.pk)[0].side, "time")
    assert (ended.seq, ended.rated, left(game, player)) == (game.seq + 1, True, (32, 0))
    verify(record_of(ended), ended.ruleset)
    time.passes(100)
    assert (left(game, player), Job.objects.filter(kind__in=["deadline", "heartbeat"]).count()) == (
        (32, 0),
        0,
    )


def test_the_side_with_less_time_runs_out_promptly_after_a_long_think_by_the_other(tally, time, player):
    game = tally(Live(100))
    time.passes(95)
    game = move(game, "pass")
    time.passes(20)
    move(game, "pass")
    time.passes(5)
    assert find_game(game.id).ending.winner == 1


@pytest.mark.parametrize("arranged", [False, True])
def test_a_timeout_before_the_first_move_is_rated_only_in_an_arranged_game(timed, time, arranged):
    game = timed(Live(30), rated=True, arranged=arranged)
    arrive(game, game.deciding_seat.player_id)
    time.passes(30)
    game = find_game(game.id)
    assert (game.ending.reason, game.rated) == ("time", arranged)


@pytest.mark.parametrize("action", ["pass", "resign"])
def test_a_late_move_is_refused_and_loses_on_time_before_any_worker_looks(tally, time, action):
    game = tally(Live(10))
    time.passes(10, work=False)
    with pytest.raises(Conflict, match="over"):
        move(game, action)
    game = find_game(game.id)
    assert (game.ending.reason, [row.action for row in record_of(game).rows]) == ("time", ["start", "ended"])


def test_a_move_just_in_time_stands_when_the_worker_looks_afterwards(tally, time):
    game = tally(Live(10))
    time.passes(9.99, work=False)
    move(game, "pass")
    time.passes(1)
    assert find_game(game.id).status == "playing"


@pytest.mark.parametrize("moves_before_any_work", [True, False])
@pytest.mark.parametrize(("control", "bank"), [(Live(60), 60), (Correspondence(1), DAY)])
def test_an_outage_is_credited_with_five_seconds_to_reconnect(
    tally, time, player, control, bank, moves_before_any_work
):
    game = tally(control)
    time.passes(20)
    time.passes_in_an_outage(9 * DAY)
    if moves_before_any_work:
        game = move(game, "add")
    time.do_due_work()
    assert left(game, player) == (bank - 20 + 5, bank)
    time.passes(bank - 15)
    assert find_game(game.id).ending.reason == "time"


def test_a_computer_pilot_is_never_on_the_clock(time, player):
    game = start_mirror(player, player, Computer("random"), clock=Live(10))
    if game.awaits(player.pk):
        game = finish_turn(game)
    time.passes(500)
    game = let_computers_play(find_game(game.id))
    time.passes(3)
    assert left(game, player) == (7, 10)


def test_a_clock_adds_one_read_to_a_move_and_under_50_bytes_to_its_update(timed):
    def cost(game):
        action = options_in(game)[0]
        with CaptureQueriesContext(connection) as queries:
            game = act(game.id, game.deciding_seat.player_id, game.seq, action)
            update = json.loads(update_since(game, 0))
        return [query["sql"] for query in queries], update

    (untimed, plain), (queries, update) = cost(timed(None)), cost(timed(Live(600, 5)))
    assert (len(queries), sum("uptime" in sql for sql in queries)) == (len(untimed) + 1, 1)
    assert update.keys() - plain.keys() == {"clock"}
    assert len(json.dumps({"clock": update["clock"]})) < 50
