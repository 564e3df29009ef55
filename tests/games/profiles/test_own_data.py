import io
import json
from zipfile import ZipFile

from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.chat.messages import say
from games.chat.models import Message
from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.lobby.invitations import claim
from games.play.lobby.new_games import Guest
from games.play.models import Game
from games.play.store.records import record_of
from games.players.models import Player, issue_token
from games.players.relations import relate
from rules.core.verification import verify
from tests.games.play.sitting import move, start_mirror
from tests.people import PASSWORD, give_account


def test_an_export_has_ones_own_words_and_games_and_no_secret(duel, player, opponent, client_of):
    say(duel, give_account(player), "players", "Check six")
    say(duel, opponent, "players", "Never")
    archive = ZipFile(io.BytesIO(b"".join(client_of(player).get("/settings/export"))))
    data = json.loads(archive.read("player.json"))
    assert [message["text"] for message in data["chat"]] == ["Check six"]
    assert data["email"] == [{"email": "amber.kite@example.org", "verified": True}]
    assert duel.secret not in archive.read(f"games/{duel.id}.json").decode()


def test_deletion_forgets_the_player_and_leaves_the_opponents_game_whole(duel, player, opponent, client_of):
    client = client_of(give_account(player))
    start_mirror(player, player, player)
    say(move(duel), player, "players", "Goodbye")
    issue_token(player)
    assert "not your password" in client.post("/settings/delete", {"password": "wrong"}).text
    client.post("/settings/delete", {"password": PASSWORD})

    game = Game.objects.get()
    assert (game.ending.reason, game.ending.winner) == ("resign", game.seats_of(opponent.pk)[0].side)
    verify(record_of(game), game.ruleset)
    assert set(record_of(game).players.values()) == {"Departed player", "Iron Heron"}
    assert (User.objects.count(), Message.objects.count(), player.tokens.count()) == (0, 0, 0)
    assert "Amber" not in client_of(opponent).get(game.get_absolute_url()).text


def test_a_departing_players_team_mate_flies_on_with_the_computer(duel, player, outsider, client_of):
    duel.seats.filter(pk=duel.seats_of(player.pk)[1].pk).update(player=outsider)
    client_of(player).post("/settings/delete")
    game = find_game(duel.id)
    assert (game.status, sum(bool(seat.pilot) for seat in game.seating)) == ("playing", 1)


def test_the_last_of_a_team_to_depart_resigns(duel, player, opponent, outsider, client_of):
    for seat in duel.seats_of(player.pk):
        duel.seats.create(key=seat.key, side=seat.side, mate=1, player=outsider)
    client_of(player).post("/settings/delete")
    assert find_game(duel.id).status == "playing"
    client_of(outsider).post("/settings/delete")
    ending = find_game(duel.id).ending
    assert (ending.reason, ending.winner) == ("resign", duel.seats_of(opponent.pk)[0].side)


def test_departing_frees_a_seat_in_an_open_game_whose_host_does_not_fly(player, opponent, client_of):
    game = start_mirror(opponent, Guest("blue"), Guest("red"))
    claim(game.id, player, game.invitations.first().token)
    client_of(player).post("/settings/delete")
    assert (find_game(game.id).seats_of(player.pk), game.invitations.count()) == ([], 2)


def test_a_profile_counts_results_and_hides_private_games_from_outsiders(
    duel, player, opponent, client, client_of
):
    act(duel.id, player.pk, None, "resign")
    secret = act(start_mirror(player, player, opponent, private=True).id, opponent.pk, None, "resign")
    public, shared = (each.get(player.get_absolute_url()).text for each in (client, client_of(opponent)))
    assert ">0–0–1<" in public
    assert secret.id not in public
    assert ">1–0–1<" in shared


def test_a_players_pages_take_no_more_queries_as_they_fill(duel, player, opponent, client_of):
    client = client_of(player)
    paths = ["/settings", player.get_absolute_url(), f"/games/{duel.id}/chat"]

    def add_one_of_each():
        other = Player.objects.create(name="Another")
        act(start_mirror(player, player, other).id, other.pk, None, "resign")
        relate(player.pk, other.pk, "mute")
        say(duel, opponent, "players", "Hello")
        issue_token(player)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert [client.get(path).status_code for path in paths] == [200] * 3
        return len(made)

    add_one_of_each()
    few = queries()
    for _ in range(5):
        add_one_of_each()
    assert queries() == few
