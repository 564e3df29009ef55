"""Uploaded records, and the room that a game takes. `tests/releases` has what earlier releases stored."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from games.play.actions.transaction import find_game
from games.play.live import pushes
from games.play.lobby.new_games import Computer
from games.play.models import Game
from tests.games.play.sitting import let_computers_play, move, start_mirror

STORED = Path(__file__).parent / "stored"
RECORD = (STORED / "format-1.record.json").read_bytes()


def upload(client, content):
    return client.post("/open", {"record": SimpleUploadedFile("duel.json", content)})


def replay(client, game):
    assert client.get(game.get_absolute_url()).status_code == 200
    for seq in range(game.seq + 1):
        assert client.get(f"/games/{game.id}/frames/{seq}").json()["seq"] == seq
    return client.get(f"/games/{game.id}/record").json()


def test_a_record_of_format_1_opens_replays_and_continues(db, client):
    assert upload(client, RECORD).status_code == 302
    game = Game.objects.get()
    assert replay(client, game) == json.loads(RECORD)
    answer = client.post(f"/games/{game.id}/fork/{game.seq}", {"lineup": "both"})
    assert move(find_game(answer.url.rpartition("/")[2])).seq == 1


def test_nobody_moves_in_an_uploaded_record(db, client):
    upload(client, RECORD)
    game = Game.objects.get()
    assert client.post(f"/games/{game.id}/play", {"word": "resign"}).status_code == 403
    assert client.post(f"/games/{game.id}/rematch").status_code == 403


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_by_a_windows_editor_reads_the_same(db, client, encoding):
    upload(client, json.dumps(json.loads(RECORD), indent=4).replace("\n", "\r\n").encode(encoding))
    assert client.get(f"/games/{Game.objects.get().id}/record").json() == json.loads(RECORD)


DAMAGED = {
    "empty": b"",
    "ends too soon": RECORD[:-200],
    "not a game record": b"[1, 2]",
    "newer version": RECORD.replace(b'"format":1', b'"format":99'),
    "no game called": RECORD.replace(b'"jet-duel"', b'"chess"'),
    "out of order": RECORD.replace(b'{"seq":2,', b'{"seq":3,'),
    "NUL": RECORD.replace(b"Amber Kite", rb"Amber\u0000"),
    "not valid JSON": RECORD.replace(b"Amber Kite", rb"Amber\ud800"),
    "not UTF-8": b"\x89PNG\r\n\x1a\n",
    "too large": b" " * 8_000_001,
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_record_is_refused_with_its_cause(db, client, cause):
    answer = upload(client, DAMAGED[cause])
    assert (answer.status_code, Game.objects.count()) == (422, 0)
    assert cause in answer.text


@pytest.mark.sqlite
def test_a_finished_game_of_two_against_two_grows_the_file_by_under_200_kb(
    transactional_db, player, monkeypatch
):
    def size(*first):
        with connection.cursor() as cursor:
            for statement in (*first, "PRAGMA wal_checkpoint(TRUNCATE)"):
                cursor.execute(statement)
        return Path(connection.settings_dict["NAME"]).stat().st_size

    monkeypatch.setattr(pushes, "to_table", lambda game, after: None)
    before = size("VACUUM")
    assert let_computers_play(start_mirror(player, Computer("book"), Computer("book"))).status == "finished"
    assert 0 < size() - before < 200_000
