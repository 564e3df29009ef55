import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.play.actions.transaction import find_game
from games.play.computer.turns import play_on
from games.play.lobby.invitations import cancel, claim
from games.play.lobby.new_games import Computer
from games.play.lobby.rematches import rematch
from games.play.models import Game
from games.play.refusals import Conflict, Forbidden
from games.play.store.rows import row_at
from rules.core.data import dump
from rules.core.hexes import hex_at
from tests.games.play.sitting import let_computers_play, move, start_mirror, stored


def holders(game):
    return [seat.holder for seat in find_game(game.id).seating]


def test_a_rematch_is_offered_once_and_accepted_by_asking_too(duel, player, opponent):
    move(duel, "resign")
    offer = rematch(duel.id, player)
    assert (offer.status, rematch(duel.id, player).id) == ("open", offer.id)
    accepted = rematch(duel.id, opponent)
    assert (accepted.id, accepted.status, holders(accepted)) == (offer.id, "playing", holders(duel))
    assert accepted.secret != duel.secret


def test_a_rematch_is_for_those_who_played_and_finished(duel, player, outsider):
    with pytest.raises(Conflict):
        rematch(duel.id, player)
    move(duel, "resign")
    with pytest.raises(Forbidden):
        rematch(duel.id, outsider)
    offer = rematch(duel.id, player)
    with pytest.raises(Forbidden, match="kept for someone else"):
        claim(offer.id, outsider, offer.invitations.get().token)


def test_a_cancelled_rematch_can_be_offered_again(duel, player, opponent):
    move(duel, "resign")
    cancel(rematch(duel.id, player).id, player)
    assert rematch(duel.id, opponent).host == opponent


def test_a_rematch_with_the_computer_begins_at_once_and_can_keep_the_start(player, client_of):
    game = move(let_computers_play(start_mirror(player, player, Computer("book"))), "resign")
    answer = client_of(player).post(f"/games/{game.id}/rematch", {"same_start": ""})
    again = find_game(answer.url.rpartition("/")[2])
    assert (again.status, holders(again)) == ("playing", holders(game))
    assert row_at(again, 0).state == row_at(game, 0).state


def test_the_computer_can_take_over_a_fork_at_any_decision(duel, outsider, client_of):
    game, client = duel, client_of(outsider)
    for _ in range(5):
        game = move(game)
    before = stored(game)
    for seq in range(6):
        fork_id = client.post(f"/games/{game.id}/fork/{seq}", {"lineup": "watch"}).url.rpartition("/")[2]
        play_on(fork_id)
        fork = find_game(fork_id)
        assert fork.seq > 0
        assert row_at(fork, 0).state == row_at(game, seq).state
    assert stored(game) == before


def test_no_fork_begins_beyond_the_game_or_at_its_end(player, client):
    game = let_computers_play(start_mirror(player, Computer("book"), Computer("book")))
    assert client.get(f"/games/{game.id}/fork/{game.seq + 1}").status_code == 404
    answer = client.post(f"/games/{game.id}/fork/{game.seq}", {"lineup": "both"})
    assert (answer.status_code, "game is over at" in answer.text, Game.objects.count()) == (422, True, 1)


def test_a_pilot_that_cannot_take_over_a_jet_where_it_stands_is_named(duel, player, client):
    position = row_at(duel, 0).state
    jet = position["jets"][-1]
    jet["hex"] = dump(hex_at(1, 1))
    game = start_mirror(player, player, player, position=position)
    answer = client.post(f"/games/{game.id}/fork/0", {"lineup": "computer"})
    assert answer.status_code == 422
    assert f"Computer (standard) cannot take over {jet['id']}" in answer.text
    seats = {f"seat_{seat.key}": "rookie" for seat in game.seating}
    assert client.post(f"/games/{game.id}/fork/0", seats).status_code == 302


@pytest.mark.parametrize("audience", ["public", "unlisted", "private"])
def test_a_fork_has_its_games_audience_unless_another_is_chosen(player, client_of, audience):
    game = start_mirror(player, player, player, listed=audience == "public", private=audience == "private")
    page, address = client_of(player), f"/games/{game.id}/fork/0"
    assert f'<option value="{audience}" selected>' in page.get(address).text
    fork = find_game(page.post(address, {"lineup": "both"})["Location"].rpartition("/")[2])
    assert (fork.listed, fork.private) == (game.listed, game.private)


@pytest.mark.parametrize("private", [False, True])
def test_the_upload_of_a_private_games_record_is_private(player, client_of, client, private):
    game, page = start_mirror(player, player, player, private=private), client_of(player)
    record = SimpleUploadedFile("game.json", page.get(f"/games/{game.id}/record").content)
    copy = page.post("/open", {"record": record})["Location"]
    assert (page.get(copy).status_code, client.get(copy).status_code) == (200, 404 if private else 200)
