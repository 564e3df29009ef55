"""Nobody can pass for an account, or for one of the site's own labels."""

import pytest
from django.test import Client

from games.chat.messages import say
from games.players.models import Player
from tests.games.profiles.visiting import account_of, sign_in, sign_up
from tests.people import give_account

pytestmark = pytest.mark.django_db

RESERVED = [
    "Computer (ace)",
    "computer(ACE)",
    "Computer [veteran]",
    "Computer - book",
    "Computer",
    "Cornputer (ace)",
    "C0mputer (ace)",
    "\u0421\u043emputer (\u0430\u0441\u0435)",
    "\uff23omputer \uff08ace\uff09",
    "Co\u200dmputer (ace)",
    "Departed player",
    "Departed pIayer.",
    "Départed p1ayer",
    "Departed member 12",
    "Empty seat",
    "Iron Heron (guest)",
    "Iron Heron (gu\u0435st)",
    "Bob, Departed player",
]


@pytest.mark.parametrize("name", RESERVED)
def test_the_sites_labels_and_their_look_alikes_are_reserved(client, name):
    assert "own labels" in client.post("/settings", {"name": name}).text
    assert "own labels" in sign_up(client, name).text
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "name", ["Christopher Guest", "Computer Club", "Ace", "Ann (Leeds)", "Иван", "李明", "Zoë"]
)
def test_names_that_only_share_a_word_with_a_label_are_free(client, name):
    sign_up(client, name)
    assert Player.objects.get().label == name


def test_blank_letters_cannot_push_a_guests_mark_out_of_sight(client):
    assert "invisible character" in client.post("/settings", {"name": "Iron Heron" + "\u3164" * 20}).text


@pytest.mark.parametrize(
    "name", ["Ir\u043en Heron", "\u0406ron Heron", "Iron He\u200dron", "Iron Heron\ufe0f"]
)
def test_an_account_cannot_copy_anothers_name_in_other_letters(client, opponent, name):
    give_account(opponent)
    assert "looks just like" in sign_up(client, name).text


def test_a_reserved_name_that_is_stored_keeps_working_and_is_marked(client, player, client_of):
    early = give_account(Player.objects.create(name="Computer (ace)"), "early@example.org")
    sign_in(client, "Computer (ace)")
    assert account_of(client) == "Computer (ace)"
    assert client.post("/settings", {"name": "Computer (ace)", "sound": "on"}).status_code == 302
    assert "Computer (ace) (player)" in Client().get(early.get_absolute_url()).text

    new_game = "/new/jet-duel/mirror"
    assert client.post(new_game, {"name": early.name, "lineup": "friend"}).status_code == 302
    challenge = {"name": player.name, "lineup": "challenge", "opponent": early.name}
    assert client_of(player).post(new_game, challenge).status_code == 302


def test_a_guest_with_an_accounts_name_is_marked_wherever_it_is_shown(
    duel, player, opponent, client, client_of
):
    give_account(player)
    opponent.name = "Amber Kite"
    opponent.save()
    say(duel, opponent, "players", "It is I")
    pages = [
        duel.get_absolute_url(),
        f"/games/{duel.id}/chat",
        "/watch",
        "/mine",
        opponent.get_absolute_url(),
    ]
    for path in pages:
        assert "Amber Kite (guest)" in client_of(player).get(path).text, path
    assert "(guest)" not in client.get(player.get_absolute_url()).text
