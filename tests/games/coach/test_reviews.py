import pytest

from games.coach import reviews
from games.coach.findings import Finding, Played, judge
from games.coach.models import Review
from games.coach.reviews import REVIEWS, costliest
from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.lobby.new_games import Computer
from games.play.models import Game
from games.play.store.rows import row_at
from tests.games.play.sitting import move, options_in, start_mirror

AWAY = "climb LLL"
"""It takes 141 out of reach of a shot that was there for the taking."""


def resign(game, player):
    return act(game.id, player.pk, None, "resign")


def reviewed(client, game):
    assert client.post(f"/games/{game.id}/review").status_code == 302
    while REVIEWS.run_due():
        pass
    return Review.objects.get(game=game, done=True).findings


@pytest.fixture
def blunder(on_his_tail, player, opponent):
    return resign(move(on_his_tail(opponent), AWAY), player)


def test_a_shot_thrown_away_is_found_and_shown(blunder, client):
    [finding] = reviewed(client, blunder)
    assert (finding.seq, finding.side, finding.played) == (0, 0, (AWAY,))
    assert f"/games/{blunder.id}/review/0" in client.get(f"/games/{blunder.id}/review").text
    assert "Try the better move" in client.get(f"/games/{blunder.id}/review/0").text
    assert client.get(f"/games/{blunder.id}/review/1").status_code == 404


def test_trying_the_better_move_plays_it_in_a_new_game_against_the_ace(blunder, player, client_of):
    client = client_of(player)
    [finding] = reviewed(client, blunder)
    fork = find_game(client.post(f"/games/{blunder.id}/review/0/try").url.rpartition("/")[2])
    assert [seat.holder for seat in fork.seating] == ["Amber Kite (guest)"] * 2 + ["Computer (ace)"] * 2
    assert (row_at(fork, 1).action,) == finding.better
    assert any("guns" in option for option in options_in(fork))
    assert fork.secret != blunder.secret


def test_a_move_that_was_taken_back_is_not_held_against_the_player(on_his_tail, player, opponent, client):
    game = move(move(on_his_tail(opponent), AWAY), "undo")
    assert reviewed(client, resign(game, player)) == []


@pytest.mark.parametrize("terms", [{}, {"rated": True}, {"arranged": True}])
def test_a_game_in_progress_is_not_reviewed(duel, client, terms):
    Game.objects.update(**terms)
    assert client.post(f"/games/{duel.id}/review").status_code == 409
    assert (Review.objects.count(), REVIEWS.jobs.count()) == (0, 0)
    assert 'id="review"' not in client.get(f"/games/{duel.id}/debrief").text


def test_a_game_between_computers_is_not_reviewed(player, client):
    game = start_mirror(player, Computer("book"), Computer("book"))
    Game.objects.update(status="finished")
    assert client.post(f"/games/{game.id}/review").status_code == 409


def test_a_private_games_review_is_hidden_from_outsiders(blunder, player, outsider, client_of):
    reviewed(client_of(player), blunder)
    Game.objects.update(private=True)
    client, address = client_of(outsider), f"/games/{blunder.id}/review"
    answers = [client.get(address), client.get(f"{address}/0"), client.post(f"{address}/0/try")]
    assert [answer.status_code for answer in answers] == [404] * 3


def test_a_review_made_in_parts_judges_each_decision_once(duel, player, client, monkeypatch):
    game, judged = duel, []
    for _ in range(6):
        game = move(game)
    monkeypatch.setattr(reviews, "RUNS_A_LEASE", 1)
    monkeypatch.setattr(reviews.pool, "run", lambda *call: judged.extend(each.seq for each in call[-1]) or [])
    reviewed(client, resign(game, player))
    assert judged == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("action", ["nonsense", "level LLLLLL"])
def test_an_action_that_an_edited_record_could_not_have_had_is_passed_over(blunder, action):
    assert judge("jet-duel", blunder.scenario_data, [Played(0, row_at(blunder, 0).state, action)]) == []


def test_each_side_keeps_its_three_worst_that_matter():
    costs = [(0, 1.0), (0, 4.0), (1, 0.1), (0, 2.0), (0, 3.0), (1, 0.5)]
    kept = costliest([Finding(seq, side, (), (), cost) for seq, (side, cost) in enumerate(costs)])
    assert [each.cost for each in kept] == [4.0, 3.0, 2.0, 0.5]
