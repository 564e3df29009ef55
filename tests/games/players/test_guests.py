from types import SimpleNamespace

import pytest
from django.test import Client

from games.players import limits
from games.players.models import Player, Token, bearer_of, issue_token

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Red \n Baron ", "Red Baron"), ("A\0B\u202eC", "ABC"), ("李明", "李明"), ("x" * 30, "x" * 30)],
)
def test_a_name_is_one_clean_line(client, typed, kept):
    client.post("/settings", {"name": typed})
    assert Player.objects.get().name == kept


@pytest.mark.parametrize(("typed", "said"), [(" \0", "cannot be empty"), ("x" * 31, "at most 30")])
def test_a_bad_name_is_explained(client, typed, said):
    assert said in client.post("/settings", {"name": typed}).text
    assert not Player.objects.exists()


def test_a_name_stays_text(client):
    page = client.post("/settings", {"name": "<i>Ace</i>"}, follow=True).text
    assert "&lt;i&gt;Ace" in page
    assert "<i>Ace" not in page


def test_looking_makes_no_player_and_renaming_makes_no_second(client):
    client.get("/")
    assert not Player.objects.exists()
    for name in ("One", "Two"):
        client.post("/settings", {"name": name})
    assert Player.objects.get().name == "Two"


def test_a_form_sent_twice_before_its_cookie_arrives_makes_one_player():
    for _ in range(2):
        Client().post("/settings", {"name": "Ace", "csrfmiddlewaretoken": "the same form"})
    assert Player.objects.count() == 1


def test_a_token_is_not_stored(player):
    token = issue_token(player)
    assert bearer_of(token) == player
    assert bearer_of(Token.objects.get().digest) is None


def test_a_page_says_when_to_try_again(client, monkeypatch, settings):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 6010))
    answers = [client.post("/open") for _ in range(7)]
    assert [answer.status_code for answer in answers] == [422] * 6 + [429]
    assert answers[-1]["Retry-After"] == "50"
    settings.RATE_LIMITS = False
    assert client.post("/open").status_code == 422


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("127.0.0.1", "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        ("127.0.0.1", "unknown", "127.0.0.1"),
        ("192.0.2.9", "192.0.2.1", "192.0.2.9"),
        ("::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::1", "::ffff:192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.9", "192.0.2.1", "192.0.2.9"),
        ("::ffff:127.0.0.1", "2001:db8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
    ],
)
def test_only_a_proxy_on_this_machine_can_name_the_client(rf, peer, forwarded, counted):
    assert limits.address_of(rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})) == counted
