"""The site's dice, checked by the published formula and none of our code."""

import hashlib
import hmac

import pytest

from games.play.actions.transaction import find_game
from games.play.lobby.new_games import Computer
from games.play.refusals import Illegal
from games.play.store.rows import row_at
from tests.games.play.sitting import let_computers_play, move, options_in, start_mirror

BOOK = Computer("book")


def faces(secret, rolls):
    digests = (hmac.new(secret.encode(), b"%d" % n, hashlib.sha256).hexdigest() for n in range(len(rolls)))
    return [[sides, 1 + int(digest, 16) % sides] for (sides, _), digest in zip(rolls, digests, strict=True)]


def rolls_and_secret(client, game):
    record = client.get(f"/api/games/{game.id}/record").json()
    return [roll for row in record["rows"] for roll in row.get("dice", [])], record["secret"]


def test_every_roll_recomputes_from_the_revealed_secret(client, player):
    game = start_mirror(player, BOOK, BOOK)
    promised = client.get(f"/api/games/{game.id}").json()["commitment"]
    rolls, secret = rolls_and_secret(client, let_computers_play(game))
    assert hashlib.sha256(secret.encode()).hexdigest() == promised
    assert len(rolls) > game.rolled
    assert rolls == faces(secret, rolls)


def test_a_refused_move_uses_no_dice(client, duel):
    game = duel
    for _ in range(12):
        with pytest.raises(Illegal):
            move(game, f"{options_in(game)[0]};nonsense")
        game = move(game)
    rolls, secret = rolls_and_secret(client, move(game, "resign"))
    assert rolls == faces(secret, rolls)


def test_the_secret_is_nowhere_to_be_seen_until_the_end(duel, player, client_of):
    game, client = move(duel), client_of(player)
    pages = ["", "/panel", "/record", "/frames/1", "/fork/1", "/debrief"]
    paths = [f"/games/{game.id}{page}" for page in pages] + [
        f"/api/games/{game.id}{p}" for p in ("", "/record")
    ]
    for path in paths:
        assert game.secret not in client.get(path).text, path
    move(game, "resign")
    assert game.secret in client.get(f"/games/{game.id}/record").text


def test_a_fork_predicts_nothing_about_its_parent(duel, player, client_of):
    client = client_of(player)
    answer = client.post(f"/games/{duel.id}/fork/0", {"lineup": "watch"})
    fork = let_computers_play(find_game(answer.url.rpartition("/")[2]))
    rolls, secret = rolls_and_secret(client, fork)
    assert row_at(fork, 0).state == row_at(duel, 0).state
    assert rolls == faces(secret, rolls)
    assert secret != duel.secret
    assert fork.pilot_seed != duel.pilot_seed
    assert find_game(duel.id).rolled == duel.rolled
