import re
from html import unescape

import pytest

from games.play.models import Game

pytestmark = pytest.mark.django_db

FIGHT = "/new/jet-duel?blue_jet=f-4c&blue_cannon=on&red_jet=mig-17c&red_jets=4&year=1967"


def change_link(response):
    return unescape(re.search(r'href="([^"]+)">Change the set-up', response.text)[1])


@pytest.mark.parametrize("query", ["", "?utm_source=chat"])
def test_an_address_without_a_set_up_shows_the_form(client, query):
    response = client.get(f"/new/jet-duel{query}")
    assert response.status_code == 200
    assert "Choose who flies</button>" in response.text


def test_an_unknown_game_is_not_found(client):
    assert client.get("/new/chess").status_code == 404


def test_a_valid_set_up_leads_to_its_seats_and_back(client):
    seats = client.get(FIGHT)
    assert "<h1>F-4C Phantom II v MiG-17C, 1967</h1>" in seats.text
    form = client.get(change_link(seats)).text
    assert '<option value="mig-17c" selected>' in form
    assert 'value="1967"' in form


def test_posting_the_seats_starts_the_fight_that_was_set_up(client):
    response = client.post(FIGHT, {"lineup": "both"})
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    blue, red = game.scenario.flights
    assert (blue.aircraft.guns, blue.aircraft.basis["guns"], len(red.pilots)) == (
        "external cannon",
        "chosen",
        4,
    )


def test_an_invalid_set_up_starts_nothing_and_keeps_what_was_typed(client):
    response = client.post(f"{FIGHT}&year=2001&red_name=<b>Aces", {"lineup": "both"})
    assert response.status_code == 422
    assert not Game.objects.exists()
    assert 'id="id_year_error">Give a whole number from 1950 to 1991.' in response.text
    assert 'value="2001"' in response.text
    assert 'value="&lt;b&gt;Aces"' in response.text


def test_a_handicap_that_only_an_ai_flight_may_have_is_refused_to_people(client):
    response = client.post(f"{FIGHT}&handicap=blue-2", {"lineup": "both"})
    assert response.status_code == 422
    assert "handicap of at most 1" in response.text


def test_the_preview_shows_the_jet_despite_an_error_elsewhere(client):
    response = client.get("/new/jet-duel?preview&red_jet=f-14a&year=soon")
    assert response.status_code == 200
    assert "aircraft/tomcat.svg#" in response.text


def test_a_briefing_links_to_its_own_set_up(client):
    form = client.get(change_link(client.get("/new/jet-duel/falklands"))).text
    assert '<option value="dagger" selected>' in form
    assert '<option value="red-3" selected>' in form
