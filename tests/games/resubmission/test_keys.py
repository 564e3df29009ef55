"""What counts as the same press, and what does not."""

import pytest
from django.test import Client

from games.play.models import Game
from games.players.models import Player
from tests.games.resubmission.walking import presses_on


@pytest.fixture
def page(db):
    """Open the front page in a new browser, and return its button to play the computer."""

    def page(client=None):
        client = client or Client()
        presses = presses_on("/", client.get("/").text, client.cookies)
        return next(press for press in presses if press.label == "Play the computer")

    return page


def test_a_newcomers_double_click_makes_one_game_and_leaves_them_seated(page):
    press = page()
    press.browser().post(press.address, press.values)
    table = (kept := press.browser()).post(press.address, press.values)["Location"]
    assert (Game.objects.count(), Player.objects.count()) == (1, 1)
    assert table in kept.get("/mine").text


def test_the_same_form_on_a_fresh_page_acts_again(page, player, client_of):
    client = client_of(player)
    for press in (page(client), page(client)):
        client.post(press.address, press.values)
    assert Game.objects.count() == 2


def test_a_form_without_its_key_acts_each_time(page):
    press = page()
    del press.values["once"]
    for _ in range(2):
        assert press.browser().post(press.address, press.values).status_code == 302
    assert Game.objects.count() == 2


def test_another_browser_cannot_collect_the_answer_and_its_cookies(page):
    press, other = page(), page()
    first = press.browser().post(press.address, press.values)
    second = other.browser().post(press.address, press.values)
    assert (first.status_code, second.status_code, "sessionid" in second.cookies) == (302, 403, False)


def test_a_form_that_was_refused_can_be_corrected_and_sent_with_the_same_key(db, client):
    [press] = presses_on("/clubs/new", client.get("/clubs/new").text, client.cookies)
    assert client.post(press.address, press.values).status_code == 200
    assert client.post(press.address, press.values | {"name": "Tangmere Circle"}).status_code == 302
