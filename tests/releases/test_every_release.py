"""What each release stored still opens, replays and continues."""

import gzip
import json
import re
from pathlib import Path

import pytest

from tests.releases.make import PASSWORD, TOKEN
from tests.services.visitors import Visitor
from tests.serving import Server

HERE = Path(__file__).parent
RELEASES = sorted(backup.parent for backup in HERE.glob("*/site.backup"))
assert RELEASES
GAMES = [
    f"{game}.{stage}"
    for game in ("jet-duel", "fighter-duel-lite", "dogfight", "mig-alley-ace", "spitfire")
    for stage in ("playing", "finished")
]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def owner(request, tmp_path_factory, on_chosen_database):
    """Signed in to a site restored from that release's backup."""
    server = Server(tmp_path_factory.mktemp("release"), **on_chosen_database(migrated=False))
    restored = server.run("restore", request.param / "site.backup")
    assert restored.returncode == 0, restored.stderr
    with server:
        owner = Visitor(server.url)
        assert owner.submit("/accounts/login/", login="Amber Kite", password=PASSWORD).status == 302
        owner.token, owner.folder = TOKEN, request.param
        yield owner
        assert "Traceback" not in server.output, server.output


def replays(owner, game_id, rows):
    assert owner.api(f"/games/{game_id}/record").json()["rows"] == rows
    for page in ("", "/debrief", *(f"/frames/{row['seq']}" for row in rows[:: len(rows) // 6 + 1])):
        assert owner.request(f"/games/{game_id}{page}").status == 200


def continues(owner, game_id):
    game = owner.api(f"/games/{game_id}").json()
    assert owner.play(game).json()["seq"] > game["seq"]


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_and_its_record(owner, name):
    [file] = owner.folder.glob(f"{name}.*.json.gz")
    game_id, record = file.name.split(".")[2], gzip.decompress(file.read_bytes())
    rows = json.loads(record)["rows"]
    replays(owner, game_id, rows)
    copy = owner.upload(record).headers["Location"].rpartition("/")[2].partition("?")[0]
    replays(owner, copy, rows)
    if name.endswith("playing"):
        continues(owner, game_id)
        fork = owner.submit(f"/games/{copy}/fork/{rows[-1]['seq']}", lineup="both")
        continues(owner, fork.headers["Location"].rpartition("/")[2])


def test_the_workshop_and_the_club(owner):
    pages = re.findall(r'href="(/scenarios/\w+|/workshop/designs/\d+)"', owner.request("/workshop").text)
    assert [owner.request(page).status for page in pages] == [200] * 9
    assert "Test Squadron" in owner.request("/clubs").text
