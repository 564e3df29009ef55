"""A page offers only what can be done, and leads to everything that waits."""

import re

import pytest
from django.utils.html import escape

from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.clocks.time_controls import Correspondence, Live
from games.play.lobby.invitations import bar_on_claiming, claim, decline
from games.play.lobby.new_games import Guest, start_game
from games.play.lobby.rematches import rematch
from games.play.models import Game
from games.players.models import Player
from games.players.relations import relate
from games.profiles.departures import forget
from tests.games.play.sitting import RULES, start_mirror
from tests.people import give_account

ANYONE = Guest("open", public=True)


def buttons(answer):
    return [
        re.sub("<[^>]+>", "", each).strip() for each in re.findall("(?s)<button.*?</button>", answer.text)
    ]


def started(answer):
    assert answer.status_code == 302, answer.text
    return find_game(answer["Location"].rpartition("/")[2])


@pytest.mark.parametrize("public", [True, False])
def test_a_seat_can_be_given_back_until_the_game_starts(player, opponent, outsider, client_of, public):
    scenario = RULES.scenarios()["mirror"]
    holders = (player, player, Guest("first", public), Guest("second", public))
    keys = [seat.key for seat in RULES.seats(scenario)]
    game = start_game(player, RULES, scenario, dict(zip(keys, holders, strict=True)))
    claim(game.id, opponent, game.invitations.first().token)
    page = client_of(opponent)
    assert "Give my seat back" in buttons(page.get(f"/games/{game.id}"))
    assert client_of(outsider).post(f"/games/{game.id}/leave").status_code == 403
    assert page.post(f"/games/{game.id}/leave").status_code == 302
    assert not opponent.seats.exists()
    assert [each.public for each in game.invitations.all()] == [public, public]

    for person, invitation in zip((opponent, outsider), game.invitations.all(), strict=True):
        claim(game.id, person, invitation.token)
    assert find_game(game.id).status == "playing"
    assert page.post(f"/games/{game.id}/leave").status_code == 409


@pytest.mark.parametrize(("address", "holder", "count"), [("/", ANYONE, 14), ("/watch", None, 27)])
def test_every_game_of_a_long_list_can_be_reached(player, client, address, holder, count):
    games = {start_mirror(player, player, holder or player).id for _ in range(count)}
    first = client.get(address).text
    second = client.get(address + re.search(r'href="(\?page=2)#', first)[1]).text
    assert set(re.findall(r'href="/games/(\w+)"', first + second)) == games


def test_my_games_lists_a_challenge_and_a_rematch_offer(duel, player, opponent, outsider, client_of):
    challenge = start_mirror(player, player, Guest("friend", reserved_for=outsider))
    act(duel.id, player.pk, None, "resign")
    offer = rematch(duel.id, player)
    for person, game in ((outsider, challenge), (opponent, offer)):
        page = client_of(person).get("/mine").text
        assert "no games yet" not in page
        assert f"/games/{game.id}" in page.partition("Waiting for your answer")[2]


@pytest.mark.parametrize("address", ["/mine", "/", "/mine/turns"])
def test_a_players_lists_take_as_many_queries_for_twenty_games_as_for_four(
    player, opponent, client_of, address, django_assert_max_num_queries
):
    page, counts = client_of(player), []
    for sets in (1, 4):
        for _ in range(sets):
            start_mirror(player, player, ANYONE, clock=Live(300))
            start_mirror(opponent, opponent, Guest("friend", reserved_for=player))
            start_mirror(player, player, opponent, clock=Correspondence(3))
            start_mirror(opponent, opponent, ANYONE)
        page.get(address)
        with django_assert_max_num_queries(40) as queries:
            page.get(address)
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_rematch_that_is_accepted_while_its_page_is_drawn_shows_no_bar(duel, player, opponent):
    act(duel.id, player.pk, None, "resign")
    offer = find_game(rematch(duel.id, player).id)
    invitation = offer.invitations.get()
    rematch(duel.id, opponent)
    assert bar_on_claiming(offer, invitation, opponent) == ""


def test_a_declined_rematch_cannot_be_accepted(duel, player, opponent, client_of):
    act(duel.id, player.pk, None, "resign")
    offer, page = rematch(duel.id, player), client_of(opponent)
    assert any(each.startswith("Accept") for each in buttons(page.get(f"/games/{duel.id}")))
    decline(offer.id, opponent)
    after = page.get(f"/games/{duel.id}")
    assert not any("rematch" in each.lower() for each in buttons(after))
    assert "ask Amber Kite" in after.text


@pytest.mark.parametrize("cause", ["departed", "banned", "blocked"])
def test_no_rematch_is_offered_with_someone_who_cannot_play_it(duel, player, opponent, client_of, cause):
    act(duel.id, player.pk, None, "resign")
    assert "Rematch" in buttons(client_of(player).get(f"/games/{duel.id}"))
    if cause == "blocked":
        relate(opponent.pk, player.pk, "block")
    else:
        Player.objects.filter(pk=opponent.pk).update(**{cause: True})
    assert "Rematch" not in buttons(client_of(player).get(f"/games/{duel.id}"))


@pytest.mark.parametrize(
    ("cause", "advice", "listed"),
    [
        ("blocked", "Choose another", False),
        ("banned", "Choose another", False),
        ("rated", "Sign in or", True),
    ],
)
def test_a_seat_that_would_be_refused_says_what_to_do(player, opponent, client_of, cause, advice, listed):
    game = start_mirror(give_account(player), player, ANYONE, rated=cause == "rated")
    relate(player.pk, opponent.pk, "block" * (cause == "blocked"))
    Player.objects.filter(pk=player.pk).update(banned=cause == "banned")
    page = client_of(opponent)
    for address in (game.get_absolute_url(), game.invitations.get().get_absolute_url()):
        answer = page.get(address)
        assert "Take the seat" not in buttons(answer)
        assert advice in answer.text
    assert (game.id in page.get("/").text) == listed


def test_a_missing_game_suggests_signing_in_whether_or_not_it_is_private(player, client):
    hidden = client.get(start_mirror(player, player, player, private=True).get_absolute_url())
    assert (hidden.status_code, hidden.text) == (404, client.get("/games/nosuchgame22").text)
    assert "If you are one of them, sign in" in hidden.text


def test_whoever_declined_is_not_named_once_they_have_left(player, opponent, client_of):
    game = start_mirror(player, player, Guest("friend", reserved_for=give_account(opponent)))
    decline(game.id, opponent)
    assert "Iron Heron has declined" in client_of(player).get(f"/games/{game.id}").text
    forget(opponent)
    assert "Departed player has declined" in client_of(player).get(f"/games/{game.id}").text


@pytest.mark.parametrize("fields", [{}, {"side": "2"}, {"side": "0"}])
def test_a_solitaire_raid_seats_a_person_on_the_side_that_has_decisions(client, db, fields):
    game = started(client.post("/new/dogfight/fortresses-1942", {"lineup": "computer", **fields}))
    assert [seat.side for seat in game.seating if seat.player] == [0]


@pytest.mark.parametrize("fields", [{"lineup": "computer", "side": "1"}, {"lineup": "friend", "side": "0"}])
def test_a_solitaire_raid_neither_offers_nor_gives_the_bombers(client, db, fields):
    page = client.get("/new/dogfight/fortresses-1942").text
    assert 'name="side"' not in page
    assert "Invite a friend" not in page
    answer = client.post("/new/dogfight/fortresses-1942", fields)
    assert (answer.status_code, Game.objects.count()) == (422, 0)
    assert "Only one side has decisions" in answer.text


def test_a_green_pilot_goes_to_the_rulebooks_ai_unless_a_warned_person_takes_him(client, db):
    seats = RULES.seats(RULES.scenarios()["korea-1951"])
    [green, *_] = (seat for seat in seats if seat.rulebook_pilot)
    address = "/new/jet-duel/korea-1951"
    usual = started(client.post(address, {"lineup": "computer", "side": green.side}))
    assert [seat.pilot for seat in usual.seating if seat.side == green.side] == ["", "book"]
    assert escape(green.warning) not in client.get(usual.get_absolute_url()).text

    assert escape(green.warning) in client.get(address).text
    chosen = {f"seat_{seat.key}": "me" if seat is green else "book" for seat in seats}
    table = client.get(started(client.post(address, chosen)).get_absolute_url() + "/clocks")
    assert escape(green.warning) in table.json()["offers"]


def test_against_a_friend_a_person_flies_the_green_pilot_too(client, db):
    game = started(client.post("/new/jet-duel/korea-1951", {"lineup": "friend", "side": 1}))
    assert not any(seat.pilot for seat in game.seating)
