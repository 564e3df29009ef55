import io
import os
import subprocess
import sys
import zipfile
from random import Random

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games.play.management.commands.verify import Command
from games.profiles.own_data import export
from rules.core import record_archives
from rules.core.dice import CommittedDice, commitment
from rules.core.record_files import write_record
from rules.pilots.at_random import at_random
from rules.registry import ruleset_named
from rules.simulation import play_out, record_of
from tests.games.play.sitting import move

SECRET = "correct horse"


@pytest.fixture(scope="module")
def record():
    ruleset = ruleset_named("jet-duel")
    scenario = ruleset.scenarios()["mirror"]
    pilots = {seat.key: at_random for seat in ruleset.seats(scenario)}
    game = list(play_out(ruleset, scenario, pilots, CommittedDice(SECRET), Random(0)))
    return replace(record_of(ruleset, scenario, {}, game), commitment=commitment(SECRET), secret=SECRET)


@pytest.fixture
def saved(tmp_path):
    def save(record):
        path = tmp_path / "game.json"
        path.write_bytes(write_record(record))
        return path

    return save


def verify(path):
    output = io.StringIO()
    call_command(Command(), str(path), stdout=output)
    return output.getvalue()


def run(root, path):
    return subprocess.run(
        [sys.executable, root / "manage.py", "verify", path],
        env=os.environ | {"JETDUEL_DATA": str(path.parent), "DATABASE_URL": ""},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_a_good_record_exits_with_0_and_needs_no_database(record, saved, pytestconfig, tmp_path):
    done = run(pytestconfig.rootpath, saved(record))
    assert (done.returncode, done.stderr) == (0, "")
    assert f"to row {len(record.rows) - 1}." in done.stdout
    assert f"All {sum(len(row.dice) for row in record.rows)} rolls follow from the secret" in done.stdout
    assert not list(tmp_path.glob("*.sqlite3"))


def test_a_bad_record_exits_with_1_naming_the_first_bad_action(record, saved, pytestconfig):
    rows = [replace(row, action="loop the loop") if row.seq in (3, 5) else row for row in record.rows]
    done = run(pytestconfig.rootpath, saved(replace(record, rows=tuple(rows))))
    assert (done.returncode, done.stdout) == (1, "")
    assert "row 3, 'loop the loop'" in done.stderr
    assert "Traceback" not in done.stderr


def test_it_says_when_the_dice_went_unchecked(record, saved):
    assert "not checked: the record has no secret" in verify(saved(replace(record, secret=None)))
    unfinished = replace(record, rows=record.rows[:3], ending=None, secret=None)
    assert "not checked: the secret is revealed when the game ends" in verify(saved(unfinished))


def test_it_says_when_the_start_was_taken_on_trust(record, saved):
    rows = (replace(record.rows[0], dice=(), events=()), *record.rows[1:])
    assert "from a copied position" in verify(saved(replace(record, rows=rows, forked=True, secret=None)))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*lost\.json"):
        verify(tmp_path / "lost.json")


def test_a_cut_off_download_is_refused_with_the_place(record, saved):
    path = saved(record)
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(CommandError, match=r"line 4, column \d+: the file ends too soon"):
        verify(path)


def packed(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def lines_before_failing(*paths, match):
    output = io.StringIO()
    with pytest.raises(CommandError, match=match):
        call_command(Command(), *map(str, paths), stdout=output)
    return output.getvalue().splitlines()


def test_every_one_of_several_files_is_checked_and_named(record, saved, tmp_path):
    (bad := tmp_path / "bad.json").write_bytes(write_record(replace(record, secret="wrong horse")))
    lines = lines_before_failing(bad, tmp_path / "lost.json", saved(record), match="2 of 3 did not verify")
    assert [line.split()[0] for line in lines[:3]] == ["BAD", "BAD", "good"]
    assert "bad.json: The SHA-256 of the record's secret is not its commitment" in lines[0]
    assert lines[3] == "Good: 1, of which 0 had no secret to check the dice by. Bad: 2."


def test_an_archive_is_checked_without_the_files_that_are_no_records(record, tmp_path):
    members = {
        "premier/round-01/a.json": write_record(record),
        "games/B.JSON": write_record(replace(record, rows=record.rows[:3], ending=None, secret=None)),
        "player.json": '{"name": "Amber Kite"}',
        "__MACOSX/games/._B.JSON": b"\0\5",
        "notes.txt": "Season 3",
    }
    first, second, total = verify(packed(tmp_path / "season.zip", members)).splitlines()
    assert "season.zip, premier/round-01/a.json: The rules give every row" in first
    assert "the secret is revealed when the game ends" in second
    assert total == "Good: 2, of which 1 had no secret to check the dice by. Bad: 0."


def test_a_players_export_verifies(duel, player, tmp_path):
    move(duel, "resign")
    with (path := tmp_path / "export.zip").open("wb") as file:
        export(player, file)
    assert verify(path).endswith("Good: 1, of which 0 had no secret to check the dice by. Bad: 0.\n")


def test_a_member_that_unpacks_to_too_much_is_bad_and_the_rest_are_still_checked(record, tmp_path):
    path = packed(tmp_path / "a.zip", {"bomb\ngood.json": b" " * 9_000_000, "b.json": write_record(record)})
    first, second, _ = lines_before_failing(path, match="1 of 2")
    assert first.endswith("bomb?good.json: The file is too large. The limit is 8 MB")
    assert second.startswith("good")


def test_a_member_that_is_damaged_or_oddly_packed_is_named_with_the_cause(record, tmp_path):
    path = packed(tmp_path / "a.zip", {"a.json": write_record(record)}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"mirror", b"mirage").replace(b'"start"', b'"stArt"'))
    odd = packed(tmp_path / "b.zip", {"b.json": write_record(record)}, zipfile.ZIP_BZIP2)
    first, second, _ = lines_before_failing(path, odd, match="2 of 2")
    assert "a.json: This part of the archive is damaged" in first
    assert "b.json: The file is compressed by an unusual method" in second


def test_an_archive_that_is_cut_off_or_has_no_records_is_refused(tmp_path):
    path = packed(tmp_path / "a.zip", {"notes.txt": "Season 3"})
    assert not lines_before_failing(path, match="holds no records")
    path.write_bytes(path.read_bytes()[:-30])
    assert not lines_before_failing(path, match="damaged or incomplete")


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_RECORDS", "holds 3 records"), ("MAX_UNPACKED_BYTES", "unpacks to")]
)
def test_an_archive_has_limits(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(record_archives, limit, 2)
    path = packed(tmp_path / "a.zip", {f"{number}.json": "{}" for number in range(3)})
    assert not lines_before_failing(path, match=cause)
