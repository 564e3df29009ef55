import pytest
from django.test import Client

from games.play.actions.transaction import find_game
from games.play.lobby.invitations import claim, find_invitation
from games.play.lobby.links import limited_reach
from games.play.lobby.new_games import Guest
from games.play.models import Game
from games.play.refusals import Conflict
from games.players.models import Player
from tests.games.play.sitting import start_mirror


@pytest.fixture
def game(player):
    return start_mirror(player, player, Guest("friend"))


@pytest.fixture
def link(game):
    return game.invitations.get().get_absolute_url()


def red(game):
    return {seat.player.name if seat.player else "" for seat in find_game(game.id).seating if seat.side == 1}


def test_opening_a_link_never_claims_it(game, link, client, client_of, opponent):
    people = Player.objects.count()
    for fetch in (client.get, client.head, client_of(opponent).get):
        assert fetch(link, {"name": "Preview"}).status_code == 200
    assert (red(game), Player.objects.count()) == ({""}, people)


def test_someone_who_read_the_game_just_before_its_last_seat_went_is_told_that_it_is_full(game, opponent):
    token = game.invitations.get().token
    claim(game.id, opponent, token)
    assert game.status == "open"
    with pytest.raises(Conflict, match="Every seat"):
        find_invitation(game, token)


def test_the_button_claims_it_once_and_the_link_then_leads_its_holder_back(
    game, link, client, client_of, outsider
):
    assert client.post(link, {"name": "Zoë"}).url == game.get_absolute_url()
    assert client_of(outsider).post(link, {"name": "Late"}).status_code == 409
    assert client.get(link).url == game.get_absolute_url()
    assert (red(game), find_game(game.id).status) == ({"Zoë"}, "playing")


def test_a_double_click_whose_first_answer_is_dropped_keeps_the_seat(game, link):
    for browser in (Client(), Client()):
        assert browser.post(link, {"name": "Zoë", "csrfmiddlewaretoken": "one form"}).status_code == 302
    assert browser.post(f"/games/{game.id}/play", {"word": "resign"}).status_code == 302


def test_a_dead_link_neither_makes_nor_renames_a_player(game, client, client_of, outsider):
    people, dead = set(Player.objects.values_list("name")), f"/games/{game.id}/seat/{'0' * 32}"
    for visitor in (client, client_of(outsider)):
        assert visitor.post(dead, {"name": "Hopeful"}).status_code == 403
    assert set(Player.objects.values_list("name")) == people


def test_a_revoked_link_is_dead_and_the_new_one_works(game, link, client, client_of, player):
    client_of(player).post(f"{link}/reissue")
    answer = client.post(link, {"name": "Zoë"})
    assert (answer.status_code, "withdrawn" in answer.text, red(game)) == (403, True, {""})
    client.post(game.invitations.get().get_absolute_url(), {"name": "Zoë"})
    assert red(game) == {"Zoë"}


def test_only_the_host_sees_revokes_or_cancels(game, link, client, client_of, player, outsider):
    for stranger in (client, client_of(outsider)):
        assert link not in stranger.get(game.get_absolute_url()).text
        assert stranger.post(f"{link}/reissue").status_code == 403
        assert stranger.post(f"/games/{game.id}/cancel").status_code == 403
    host = client_of(player)
    assert link in host.get(game.get_absolute_url()).text
    host.post(f"/games/{game.id}/cancel")
    assert client.get(link).status_code == 404


def test_a_game_that_has_begun_cannot_be_cancelled(duel, client_of, player):
    assert client_of(player).post(f"/games/{duel.id}/cancel").status_code == 409
    assert Game.objects.filter(pk=duel.id).exists()


def test_a_seat_is_taken_from_the_lobby_only_once_offered(game, link, client_of, player, outsider):
    stranger, offer = client_of(outsider), {"offer": game.invitations.get().pk}
    assert stranger.post(f"/games/{game.id}/join", offer).status_code == 409
    client_of(player).post(f"{link}/reissue", {"public": ""})
    stranger.post(f"/games/{game.id}/join", offer)
    assert red(game) == {outsider.name}


@pytest.mark.parametrize(
    ("origin", "warning"),
    [
        ("", "only on this machine"),
        ("http://192.168.1.20:8000", "only on your own network"),
        ("https://duel.example.org", None),
    ],
)
def test_the_host_is_warned_of_a_link_that_a_distant_friend_cannot_open(
    game, link, client_of, player, settings, origin, warning
):
    settings.PUBLIC_ORIGIN = origin
    page = client_of(player).get(game.get_absolute_url(), headers={"Host": "127.0.0.1:8000"}).text
    assert f"{origin or 'http://127.0.0.1:8000'}{link}" in page
    assert warning in page if warning else "links work only" not in page


@pytest.mark.parametrize(
    ("host", "reach"),
    [("localhost", "machine"), ("[::1]", "machine"), ("laptop", "network"), ("laptop.local", "network")],
)
def test_how_far_a_link_reaches(host, reach):
    assert limited_reach(f"http://{host}:8000/") == reach
