"""The routes that the 3D view, the scrubber and the front page's fight are drawn from."""

from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from games.play.actions.transaction import find_game
from games.play.models import Game
from games.play.store.records import import_record
from games.play.views import film
from games.players.limits import Limit
from rules.registry import RULESETS
from tests.games.coach.test_fair_play import upload
from tests.games.play.long_games import dithering, played
from tests.games.play.sitting import move


def page_of(client, game, seq=0):
    return client.get(f"/games/{game.id}/film/{seq}?setting").json()


def after(game, moves):
    for _ in range(moves):
        game = move(game)
    return game


@pytest.mark.parametrize("slug", RULESETS)
def test_every_picture_and_mesh_that_a_film_names_exists(player, client, slug):
    page = page_of(client, import_record(played(slug, rows=30), player))
    meshes = {piece["mesh"] for take in page["takes"] for piece in take["pieces"]}
    assert meshes
    for address in (*meshes, *page["setting"]["art"].values()):
        assert finders.find(address[address.index("art/") :]), address


def test_a_page_has_sixty_rows_and_is_the_same_whatever_was_asked_for_before(player, client):
    first, second = (import_record(played("spitfire", "air-superiority", rows=100), player) for _ in "ab")
    assert [take["seq"] for take in page_of(client, first, 70)["takes"]] == list(range(70, 100))
    assert [take["seq"] for take in page_of(client, first, 30)["takes"]] == list(range(30, 90))
    page_of(client, second)
    assert page_of(client, first, 30) == page_of(client, second, 30)


def test_a_row_that_has_not_been_played_is_not_found(duel, client):
    assert client.get(f"/games/{duel.id}/film/1").status_code == 404


def test_a_friendly_game_has_a_chance_for_each_row(duel, client):
    page = page_of(client, after(duel, 3))
    assert len(page["chances"]) == len(page["takes"]) >= 4
    assert all(0 < chance < 1 for chance in page["chances"])


@pytest.mark.parametrize("terms", [{"rated": True}, {"arranged": True}, {"aids": False}], ids=str)
def test_nobody_gets_the_chances_of_a_contest_or_its_copy_until_it_ends(
    duel, player, outsider, client_of, terms
):
    game = after(duel, 3)
    page_of(client_of(player), game)  # The chances are now in the cache.
    Game.objects.update(**terms)
    copy = find_game(upload(client_of(outsider), game).rpartition("/")[2])
    asked = [(player, game), (outsider, game), (outsider, copy)]
    assert [page_of(client_of(who), each)["chances"] for who, each in asked] == [None] * 3
    move(find_game(game.id), "resign")
    assert all(page_of(client_of(who), each)["chances"] for who, each in asked)


def test_only_pages_with_many_new_rows_count_towards_the_limit(
    player, client, settings, time_machine, monkeypatch
):
    game = import_record(dithering(200), player)
    settings.RATE_LIMITS = True
    time_machine.move_to(game.created, tick=False)
    monkeypatch.setattr(film, "NEW_PAGES", Limit(2, "new pages of films from one address"))
    answers = [client.get(f"/games/{game.id}/film/{seq}") for seq in (0, 60, 120, 0, 195)]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 200]
    assert "new pages of films" in answers[2].json()["detail"]


def test_with_no_live_game_the_front_page_plays_a_whole_fight_that_ends_in_a_kill(db, client):
    shown = client.get("/showpiece").json()
    assert (shown["title"], shown["link"], shown["takes"][0]["seq"]) == ("Vietnam, 1972", "", 0)
    assert any(each.get("downed") for take in shown["takes"][-8:] for each in take["happenings"])


def test_the_front_page_plays_a_listed_game_that_is_lively_and_somebody_elses(
    duel, client, client_of, player
):
    def link(client=client):
        return client.get("/showpiece").json()["link"]

    Game.objects.update(listed=True)
    assert link() == ""
    game = after(find_game(duel.id), 24)
    assert (link(), link(client_of(player))) == (f"/games/{game.id}", "")
    assert client.get("/showpiece").json()["takes"][-1]["seq"] == game.seq
    assert client.get("/showpiece?shipped").json()["link"] == ""
    Game.objects.update(listed=False)
    assert link() == ""
    Game.objects.update(listed=True, updated=timezone.now() - timedelta(minutes=3))
    assert link() == ""
