"""What a league game's own page says of its league."""

import json

from games.leagues.seasons import entries
from games.play.live.pushes import table_topic
from tests.games.leagues.organising import award, enrol, entry, match_of, new_season, resign, wait

CORRECTED = "An organiser corrected this result."


def leg_of(season):
    return match_of(season, "Bob").leg_list[0]


def panel(client, leg):
    return client.get(f"/games/{leg.game_id}/panel").json()["html"]


def test_the_table_links_to_its_club_season_and_fixture(owner, client):
    season = new_season(owner, 2)
    leg = leg_of(season)
    page = client.get(leg.game.get_absolute_url()).text
    for each in (owner.club, season, leg.match):
        assert f'href="{each.get_absolute_url()}"' in page


def test_a_correction_is_shown_beside_the_games_own_ending(owner, client):
    leg = leg_of(new_season(owner, 2))
    resign(leg, "Ann")
    assert "Bob won by resignation." in panel(client, leg)
    assert CORRECTED not in panel(client, leg)
    award(leg, "Ann", owner, "<i>Misclick</i>")
    for said in ("wins by resignation", CORRECTED, "Ann won as entered by hand.", "&lt;i&gt;Misclick"):
        assert said in panel(client, leg)


def test_a_game_that_the_deadline_ended_says_so_and_is_no_correction(owner, time, client):
    leg = leg_of(new_season(owner, 2))
    slow, quick = (str(leg.sides[leg.game.deciding_seat.side ^ other]) for other in (0, 1))
    wait(time, 10)
    assert f"{quick} won by forfeit." in panel(client, leg)
    assert CORRECTED not in panel(client, leg)
    award(leg, slow, owner, "They were ill.")
    assert CORRECTED in panel(client, leg)


def test_open_pages_reload_when_a_substitute_takes_a_seat(
    owner, monkeypatch, django_capture_on_commit_callbacks
):
    season, sent = new_season(owner, 2), []
    monkeypatch.setattr("games.play.live.pushes.send", sent.append)
    with django_capture_on_commit_callbacks(execute=True):
        entries.substitute(entry(season, "Ann"), enrol(owner.club, "Zed"), owner)
    heard = [
        json.loads(push.text)["type"] for push in sent if push.topic == table_topic(leg_of(season).game_id)
    ]
    assert "gone" in heard
