import gzip
import threading

import pytest

from tests.people import PASSWORD
from tests.services.visitors import Visitor
from tests.serving import Server, wait_until


def tables_in(backup):
    return gzip.decompress(backup.read_bytes()).splitlines()


def report_with_a_variation(author):
    game = f"/games/{author.start('both')}"
    option = author.request(f"/api{game}/previews").json()[0]["action"]
    author.submit(f"{game}/play", word0="resign")
    line = author.send(f"{game}/plans/move", action=option).json()["line"]["id"]
    report = author.submit(f"{game}/reports", nothing="").headers["Location"].removesuffix("/edit")
    author.send(f"{report}/note", key="a", tab="a", version=0, seq=0, text="Ça tourne", line=line)
    author.send(f"{report}/reply", key="b", seq=0, text="Bien joué")
    return report


@pytest.mark.slow
def test_a_backup_taken_during_play_on_sqlite_restores_whole_on_postgresql_and_back(tmp_path, new_postgres):
    file, stop = tmp_path / "site.backup", threading.Event()
    with Server(tmp_path / "laptop") as laptop:
        member, script = Visitor(laptop.url), Visitor(laptop.url).with_token()
        member.submit("/accounts/signup/", username="Ámber Kite", password1=PASSWORD)
        members_game, seen = member.start("both"), [script.create("me", "me")]

        report = report_with_a_variation(member)

        def play():
            while not stop.wait(0.3):
                seen.append(
                    script.play(seen[-1]).json() if seen[-1]["options"] else script.create("me", "me")
                )

        playing = threading.Thread(target=play)
        playing.start()
        wait_until(lambda: len(seen) > 3)
        before = seen[-1]
        done = laptop.run("backup", file)
        stop.set()
        playing.join()
        assert done.returncode == 0, done.stderr
        assert seen[-1] != before
    assert file.stat().st_mode & 0o777 == 0o600

    big = Server(tmp_path / "big", DATABASE_URL=new_postgres())
    assert "Restored" in big.run("restore", file).stdout
    big.run("backup", tmp_path / "second.backup")
    small = Server(tmp_path / "small")
    small.run("restore", tmp_path / "second.backup")
    small.run("backup", tmp_path / "third.backup")
    # PostgreSQL reorders the keys of JSON, so the characters are compared and not their order.
    assert [sorted(line) for line in tables_in(tmp_path / "third.backup")] == [
        sorted(line) for line in tables_in(file)
    ]

    with big:
        assert 'id="decision"' in member.at(big.url).request(f"/games/{members_game}").text
        page = member.at(big.url).request(report).text
        assert ("Ça tourne" in page, "Bien joué" in page) == (True, True)
        assert member.at(big.url).request(f"{report}/game/plans/line?line=note-a").json()["tracks"]
        script = script.at(big.url)
        game = script.api(f"/games/{before['id']}").json()
        assert game["seq"] >= before["seq"]
        assert game["state"] in [each["state"] for each in seen]
        assert script.play(game if game["options"] else script.create("me", "me")).status == 200
        assert Visitor(big.url).with_token().create("me", "book")["status"] == "playing"


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A site with one game, and a backup from before that game."""
    with Server(tmp_path_factory.mktemp("stopped")) as server:
        script = Visitor(server.url).with_token()
        server.backup = server.data / "earlier.backup"
        server.run("backup", server.backup)
        server.game = script.create("me", "me")["id"].encode()
    return server


def holds_the_game(server):
    server.run("backup", server.data / "now.backup")
    return any(server.game in line for line in tables_in(server.data / "now.backup"))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: gzip.compress(b"\n".join(gzip.decompress(data).splitlines()[:-1])), "ends too soon"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b"0001_initial", b"0999_later")),
            "newer version",
        ),
    ],
    ids=["cut", "unfinished", "newer"],
)
def test_a_bad_backup_is_refused_before_anything_is_touched(stopped, tmp_path, spoil, said):
    (tmp_path / "bad").write_bytes(spoil(stopped.backup.read_bytes()))
    refused = stopped.run("restore", "--overwrite", tmp_path / "bad")
    assert (refused.returncode, said in refused.stderr) == (1, True)
    assert not list(stopped.data.glob("before-restore-*"))


@pytest.mark.slow
def test_nothing_is_overwritten_silently(stopped):
    assert "not a backup" in stopped.run("backup", stopped.data / "jetduel.sqlite3").stderr
    assert "--overwrite" in stopped.run("restore", stopped.backup).stderr
    assert holds_the_game(stopped)
    assert stopped.run("restore", "--overwrite", stopped.backup).returncode == 0
    assert not holds_the_game(stopped)
    [aside] = stopped.data.glob("before-restore-*")
    assert any(stopped.game in line for line in tables_in(aside))
