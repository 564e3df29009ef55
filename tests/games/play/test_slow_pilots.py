"""The ace and the veteran think in the pool, from a queue of their own."""

from games.due import pool
from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.computer.turns import COMPUTER_TURNS, SLOW_TURNS, UNATTENDED_TURNS, play_on
from games.play.lobby.new_games import Computer, start_game
from tests.games.play.sitting import RULES, against, move

VETERAN = Computer("veteran")


def queued():
    return [queue.jobs.count() for queue in (COMPUTER_TURNS, SLOW_TURNS)]


def test_a_slow_pilot_is_left_to_its_own_queue(player):
    game = against(player, "veteran")
    play_on(game.id)
    assert (find_game(game.id).seq, queued()) == (0, [0, 1])


def test_games_that_wait_for_slow_pilots_take_turns(player):
    games = [against(player, "veteran") for _ in range(2)]
    SLOW_TURNS.run_due()
    SLOW_TURNS.run_due()
    assert [find_game(game.id).seq for game in games] == [1, 1]
    assert queued() == [0, 2]


def test_the_turn_passes_between_slow_and_quick_pilots(player):
    scenario = RULES.scenarios()["mirror"]
    pilots = (player, VETERAN, Computer("book"), VETERAN)
    holders = {seat.key: pilot for seat, pilot in zip(RULES.seats(scenario), pilots, strict=True)}
    game, flown = start_game(player, RULES, scenario, holders), set()
    while len(flown) < 3:
        if game.deciding_seat.player:
            game = move(game)
            continue
        flown.add(game.deciding)
        slow = game.deciding_seat.pilot == "veteran"
        assert queued() == [not slow, slow]
        assert (SLOW_TURNS if slow else COMPUTER_TURNS).run_due()
        game = find_game(game.id)


def test_a_move_thought_out_while_the_game_ended_is_dropped(duel, opponent, player, monkeypatch):
    duel.seats.filter(player=player).update(player=None, pilot="veteran")
    SLOW_TURNS.schedule(duel.id)

    def resign_meanwhile(function, *args):
        act(duel.id, opponent.pk, None, "resign")
        return function(*args)

    monkeypatch.setattr(pool, "run", resign_meanwhile)
    SLOW_TURNS.run_due()
    game = find_game(duel.id)
    assert (game.seq, game.ending.reason, queued()) == (1, "resign", [0, 0])


def test_the_api_answers_without_waiting_for_the_ace(client, db):
    token = client.post("/api/guests", {"name": "Script"}, "application/json").json()["token"]
    body = {"ruleset": "jet-duel", "scenario": "mirror", "sides": ["ace", "ace"]}
    game = client.post("/api/games", body, "application/json", headers={"Authorization": f"Bearer {token}"})
    assert (game.json()["seq"], UNATTENDED_TURNS.jobs.count()) == (0, 1)
