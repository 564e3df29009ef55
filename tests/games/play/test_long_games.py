"""A visit costs the same however long the game is. Cost is counted in rows unpacked and in queries."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from games.play.actions.transaction import find_game
from games.play.live.updates import update_since
from games.play.store import rows
from games.play.store.records import import_record
from tests.games.play.long_games import dithering
from tests.games.play.sitting import move, options_in


@pytest.fixture
def long_game(player):
    return find_game(import_record(dithering(1000), player).id)


@pytest.fixture
def unpacked(monkeypatch):
    """The number of every row that is read from now on."""
    seen, decoder = [], rows._decoder

    class Counting:
        def decode(self, data):
            seen.append((row := decoder.decode(data)).seq)
            return row

    monkeypatch.setattr(rows, "_decoder", Counting())
    return seen


def logged(html):
    return [int(seq) for seq in re.findall(r'<div data-seq="(\d+)"', html)]


@pytest.mark.parametrize(
    ("query", "first", "last"), [("", 880, 1000), ("?at=0", 0, 120), ("?at=500", 380, 620)]
)
def test_the_table_sends_the_log_near_the_moment_in_view(long_game, client, unpacked, query, first, last):
    assert logged(client.get(f"/games/{long_game.id}{query}").text) == list(range(first, last + 1))
    assert set(unpacked) <= {0, *range(first, last + 1)}


def test_the_rest_of_the_log_can_be_fetched(long_game, client):
    log = client.get(f"/games/{long_game.id}/log/130").json()["log"]
    assert [seq for seq, _ in log] == list(range(10, 251))
    assert "takes that back" in dict(log)[130]
    assert client.get(f"/games/{long_game.id}/log/1001").status_code == 404


def test_a_stretch_of_the_log_holds_fewer_rows_if_they_are_crowded(player, client):
    record = dithering(9)
    crowded = [replace(row, events=record.rows[1].events[:1] * 250) for row in record.rows]
    game = import_record(replace(record, rows=tuple(crowded)), player)
    # Two rows of 250 events fit within 600, and three do not.
    assert logged(client.get(f"/games/{game.id}?at=5").text) == [3, 4, 5, 6, 7]


def test_a_page_that_is_far_behind_catches_up_with_the_recent_log(long_game, unpacked):
    update = json.loads(update_since(long_game, 3))
    assert [seq for seq, _ in update["log"]] == list(range(880, 1001))
    assert min(unpacked) == 880


def test_a_debrief_reads_the_rows_only_once(long_game, client, unpacked):
    first = client.get(f"/games/{long_game.id}/debrief")
    assert "The moves follow the rules" in first.text
    unpacked.clear()
    assert "The moves follow the rules" in client.get(f"/games/{long_game.id}/debrief").text
    assert client.get(f"/games/{long_game.id}/debrief.svg").text.count("<svg") >= 1
    assert not unpacked


def test_a_debrief_follows_the_game_and_its_players_names(duel, player, client):
    page = f"/games/{duel.id}/debrief"
    assert "The fight so far" in client.get(page).text
    move(duel, "resign")
    assert "Amber Kite (guest) resigned" in client.get(page).text
    player.name = "Grey Owl"
    player.save()
    assert "Amber Kite" not in client.get(page).text


def test_the_panel_takes_as_many_queries_after_145_undos_as_after_one(duel, player, client_of):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert "Commit" in client.get(f"/games/{game.id}/panel").json()["html"]
        return len(made)

    client, game = client_of(player), duel
    # A flight with no turn rolls no dice, and so can be taken back.
    straight = next(option for option in options_in(game) if len(option.split()) == 2)
    game = move(move(game, straight), "undo")
    queries()
    after_one = queries()
    for _ in range(144):
        game = move(move(game, straight), "undo")
    assert queries() == after_one
