"""A table that was left open belongs to its player only while its browser is signed in."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator

from games.chat.messages import say
from games.play.actions.transaction import find_game
from jetduel_site.asgi import application
from tests.games.play.sitting import options_in
from tests.people import PASSWORD, give_account

pytestmark = pytest.mark.django_db(transaction=True)

HEARTBEAT = {"type": "sync", "seq": 0, "version": 0, "routine": True}
PATIENCE = 30


@async_to_sync
async def heard_at_table(browser, game, *steps):
    """The types of all that the socket hears. A step is a message to send, or a call to make meanwhile."""
    headers = {"host": "localhost", "origin": "http://localhost"}
    headers["cookie"] = f"sessionid={browser.cookies['sessionid'].value}"
    socket = WebsocketCommunicator(
        application,
        f"/ws/games/{game.id}",
        [(name.encode(), text.encode()) for name, text in headers.items()],
    )
    assert (await socket.connect(PATIENCE))[0]
    assert (await socket.receive_json_from(PATIENCE))["type"] == "watchers"
    heard = []
    for step in steps:
        if callable(step):
            await sync_to_async(step)()
            continue
        await socket.send_json_to(step)
        while (kind := (await socket.receive_json_from(PATIENCE))["type"]) in ("update", "chat"):
            heard.append(kind)
        heard.append(kind)
    await socket.disconnect(timeout=PATIENCE)
    return heard


def first_move(game):
    return {"type": "act", "seq": 0, "action": options_in(game)[0]}


def test_signing_out_ends_that_browsers_sockets_and_no_others(duel, player, client_of):
    laptop, phone = client_of(give_account(player)), client_of(player)
    move = first_move(duel)
    assert heard_at_table(laptop, duel, lambda: laptop.post("/accounts/logout/"), move) == ["gone"]
    assert find_game(duel.id).seq == 0
    tablet = client_of(player)
    assert heard_at_table(phone, duel, lambda: tablet.post("/accounts/logout/"), move)[-1] == "accepted"


def test_a_new_password_ends_another_browsers_sockets(duel, player, client_of):
    laptop, phone = client_of(give_account(player)), client_of(player)
    form = {"oldpassword": PASSWORD, "password1": "a new tailwind", "password2": "a new tailwind"}
    steps = (lambda: phone.post("/accounts/password/change/", form), first_move(duel))
    assert heard_at_table(laptop, duel, *steps) == ["gone"]
    assert find_game(duel.id).seq == 0


def test_a_guest_who_deletes_their_data_cannot_move_for_the_seat_that_a_team_mate_keeps(
    duel, player, outsider, client_of
):
    for seat in duel.seats_of(player.pk):
        duel.seats.create(key=seat.key, side=seat.side, mate=1, player=outsider)
    laptop, phone = client_of(player), client_of(player)
    assert heard_at_table(laptop, duel, lambda: phone.post("/settings/delete"), first_move(duel)) == ["gone"]
    assert find_game(duel.id).seq == 0


def test_an_idle_page_finds_out_by_heartbeat_and_then_hears_no_private_talk(
    duel, player, opponent, client_of, monkeypatch
):
    monkeypatch.setattr("games.play.live.versions.is_current", lambda game_id, version: True)
    laptop = client_of(give_account(player))

    def talk():
        say(duel, opponent, "players", "Check six")

    def sign_out_a_while_ago():
        # The push that closes the socket at once can be lost, as when Redis is down.
        with monkeypatch.context() as patch:
            patch.setattr("games.play.live.pushes.send", lambda push: None)
            laptop.post("/accounts/logout/")
        monkeypatch.setattr("games.players.identities.TRUSTED_SECONDS", 0)

    heard = heard_at_table(laptop, duel, talk, HEARTBEAT, sign_out_a_while_ago, HEARTBEAT, talk, HEARTBEAT)
    assert heard == ["chat", "current", "gone", "gone"]
