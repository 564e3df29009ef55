"""One download holds all of a season's records."""

from io import BytesIO
from zipfile import ZipFile

from games.leagues.seasons import entries
from games.leagues.seasons.ledger import Ledger
from games.play.models import Game
from rules.core.record_files import read_record
from rules.core.verification import verify
from rules.registry import ruleset_named
from tests.games.leagues.organising import entry, new_season, only_leg, resign
from tests.games.play.passing_time import finish_turn


def files_in(response):
    assert response["Content-Type"] == "application/zip"
    with ZipFile(BytesIO(response.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_archive_has_each_games_record_and_only_finished_games_secrets(owner, client):
    season = new_season(owner, divisions=["../Premier"])
    finished, playing = Ledger(season).open_legs
    finish_turn(finished.game)
    resign(finished, str(finished.sides[0]))
    path = f"{season.get_absolute_url()}/records.zip"
    assert path in client.get(season.get_absolute_url()).text
    files = files_in(client.get(path))
    for leg in (finished, playing):
        name = f"premier/round-01/{leg.sides[0]}-v-{leg.sides[1]}-{leg.game_id}.json".lower()
        data = files.pop(name)
        assert (leg.game.secret.encode() in data) == (leg == finished)
        assert data == client.get(f"/api/games/{leg.game_id}/record").content
        verify(read_record(data, ruleset_named), leg.game.ruleset)
    assert not files


def test_a_game_that_a_withdrawal_stopped_stays_in_the_archive(owner, client):
    season = new_season(owner, 2)
    finish_turn(only_leg(season).game)
    entries.withdraw(entry(season, "Ann"), owner)
    entries.reinstate(entry(season, "Ann"), owner)
    assert len(files_in(client.get(f"{season.get_absolute_url()}/records.zip"))) == 2


def test_a_very_large_season_comes_in_parts_that_hold_each_game_once(owner, client, monkeypatch):
    monkeypatch.setattr("games.leagues.seasons.downloads.GAMES_IN_A_PART", 4)
    path = new_season(owner, at_once=3).get_absolute_url()
    assert f"{path}/records-2.zip" in client.get(path).text
    first, second = (files_in(client.get(f"{path}/records-{part}.zip")) for part in (1, 2))
    assert (len(first), len(second)) == (4, 2)
    assert {name[-17:-5] for name in first | second} == set(Game.objects.values_list("pk", flat=True))
    assert client.get(f"{path}/records-3.zip").status_code == 404


def test_downloads_are_limited_to_six_a_minute(owner, client, settings, monkeypatch):
    path = f"{new_season(owner, 2).get_absolute_url()}/records.zip"
    settings.RATE_LIMITS = True
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    assert [client.get(path).status_code for _ in range(7)] == [200] * 6 + [429]
