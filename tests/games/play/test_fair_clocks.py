"""Nobody's clock runs before they could know that it does."""

from datetime import timedelta

import pytest

from games.play.actions.transaction import changing, find_game
from games.play.clocks.running import hold, restart_move
from games.play.clocks.time_controls import DAY, HOUR, Correspondence, Live
from games.play.lobby.invitations import claim
from games.play.lobby.new_games import Guest
from games.players.models import issue_token
from tests.games.play.passing_time import left
from tests.games.play.sitting import move, start_mirror


@pytest.fixture
def joined(time, player, opponent):
    """A five-minute game that `opponent` has just joined, in which its host `player` is to move."""
    game = start_mirror(player, player, Guest("red"), clock=Live(300))
    with changing(game.id) as game:
        invitation, side = (
            game.invitations.get(),
            next(s.side for s in game.seating if s.key == game.deciding),
        )
        game.seats.filter(side=side).update(player=player, invitation=None)
        game.seats.exclude(side=side).update(player=None, invitation=invitation)
    return claim(game.id, opponent, invitation.token)


def test_a_live_clock_waits_a_minute_for_a_host_who_is_elsewhere(joined, time, player):
    time.passes(59)
    assert left(joined, player) == (300, 300)
    time.passes(11)
    assert left(joined, player) == (290, 300)


@pytest.mark.parametrize("page", ["", "/clocks"])
def test_a_live_clock_starts_when_its_player_sees_the_board(joined, time, player, client_of, page):
    time.passes(10)
    client_of(player).get(f"/games/{joined.id}{page}")
    time.passes(20)
    assert left(joined, player) == (280, 300)


def test_a_live_clock_starts_when_a_program_fetches_its_game(joined, time, player, client):
    client.get(f"/api/games/{joined.id}", headers={"Authorization": f"Bearer {issue_token(player)}"})
    time.passes(20)
    assert left(joined, player) == (280, 300)


def test_a_hidden_tab_or_another_visitor_starts_no_clock(joined, time, player, opponent, client_of):
    client_of(player).get(f"/games/{joined.id}/clocks?hidden")
    assert "clock starts when they have seen the board" in client_of(opponent).get(f"/games/{joined.id}").text
    time.passes(20)
    assert left(joined, player) == (300, 300)


def test_every_page_of_the_absent_player_is_told_until_they_come(joined, player, opponent, client_of):
    def begun(person):
        return [each["url"] for each in client_of(person).get("/mine/turns").json().get("begun", [])]

    assert (begun(player), begun(opponent)) == ([f"/games/{joined.id}"], [])
    move(joined)
    assert begun(player) == []


def test_no_clock_runs_during_a_hold(timed, time, player):
    game = timed(Correspondence(1))
    with changing(game.id) as game:
        hold(game, time.now + timedelta(days=3))
    time.passes(3 * DAY + 23 * HOUR)
    assert left(game, player) == (HOUR, DAY)
    time.passes(HOUR + 1)
    assert find_game(game.id).ending.reason == "time"


def test_a_move_that_is_restarted_has_its_whole_time_again(timed, time, player):
    game = timed(Correspondence(1))
    time.passes(23 * HOUR)
    with changing(game.id) as game:
        restart_move(game)
    time.passes(2 * HOUR)
    assert left(game, player) == (22 * HOUR, DAY)


def test_an_empty_seats_clock_stands_still(timed, time, player, opponent):
    game = timed(Correspondence(1))
    with changing(game.id) as game:
        game.seats.filter(player=player).update(player=None)
        del game.seating
    time.passes(2 * DAY)
    assert (find_game(game.id).status, left(game, opponent)) == ("playing", (DAY, DAY))
