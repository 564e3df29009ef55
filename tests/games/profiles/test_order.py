"""Chat's limits, muting, reports, and what a host can do."""

import pytest

from games.chat.messages import say
from games.chat.models import Message
from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.refusals import Forbidden
from tests.games.play.sitting import move


def heard_by(client, game):
    return [message["html"] for message in client.get(f"/games/{game.id}/chat").json()["messages"]]


def test_players_read_the_spectators_chat_only_after_the_game(duel, player, outsider, client_of):
    say(duel, outsider, "spectators", "Break left")
    assert heard_by(client_of(player), duel) == []
    act(duel.id, player.pk, None, "resign")
    assert "Break left" in heard_by(client_of(player), duel)[0]


def test_a_muted_player_is_not_heard_until_unmuted(duel, player, opponent, client_of):
    client = client_of(player)
    say(duel, opponent, "players", "Too slow")
    for kind, count in (("mute", 0), ("", 1)):
        client.post(f"/players/{opponent.pk}/relation", {"kind": kind})
        assert len(heard_by(client, duel)) == count


def test_messages_have_a_limit_on_length_and_on_rate(duel, player, client_of, monkeypatch):
    monkeypatch.setattr("games.players.limits.WINDOW", 10**10)
    client = client_of(player)

    def send(text):
        return client.post(f"/games/{duel.id}/chat", {"room": "players", "text": text})

    assert "at most 400" in send("x" * 401).json()["detail"]
    assert [send("x" * 400).status_code for _ in range(21)] == [200] * 20 + [429]


def test_a_report_reaches_the_host(player, opponent, client_of, admin_client):
    client_of(player).post(f"/players/{opponent.pk}/report", {"complaint": "<b>Rude</b>"})
    assert "&lt;b&gt;Rude" in admin_client.get("/admin/profiles/report/").text


def test_a_banned_player_can_neither_talk_nor_move(duel, player, client_of, admin_client):
    admin_client.post("/admin/players/player/", {"action": "ban", "_selected_action": player.pk})
    assert (
        client_of(player).post(f"/games/{duel.id}/chat", {"room": "players", "text": "Hi"}).status_code == 403
    )
    with pytest.raises(Forbidden, match="banned"):
        move(duel)


def test_a_host_removes_a_message_and_ends_a_game(duel, player, admin_client):
    message = say(duel, player, "players", "Rude")
    admin_client.post(f"/admin/chat/message/{message.pk}/delete/", {"post": "yes"})
    assert not Message.objects.exists()
    assert duel.secret not in admin_client.get(f"/admin/play/game/{duel.id}/change/").text
    admin_client.post("/admin/play/game/", {"action": "end_for_red", "_selected_action": duel.id})
    ending = find_game(duel.id).ending
    assert (ending.winner, ending.reason) == (1, "ruling")
