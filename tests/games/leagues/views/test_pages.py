import csv
import html
import io
import re
from datetime import UTC, date, datetime
from datetime import time as clock_time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from games.leagues.clubs import administration
from games.leagues.formats.margins import How, Outcome
from games.leagues.models import Club, Leg, Member, Role
from games.leagues.seasons import interventions
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.progress import advance
from games.players.signals import exporting
from games.profiles.departures import forget
from tests.games.leagues.organising import (
    enrol,
    entry,
    fixture_of,
    logged,
    new_season,
    play_out,
    play_round,
    table,
    wait,
)
from tests.people import PASSWORD, give_account

SETTINGS = {
    "name": "Spring",
    "format": "round-robin",
    "legs": 1,
    "scenario": "jet-duel/mirror",
    "clock": "1d",
    "divisions": "League",
    "places": 1,
    "title_play_off": 0,
    "policy": "forfeit",
    "zone": "UTC",
    "start_day": "2027-01-04",
    "start_time": "19:00",
    "round_days": 28,
    "at_once": 1,
}


@pytest.mark.parametrize(("format", "divisions"), [("swiss", 1), ("round-robin", 4), ("knockout", 1)])
def test_the_standings_take_as_many_queries_for_200_players_as_for_20(
    time, player, client_of, format, divisions
):
    counts = []
    for size in (20, 200):
        owner = administration.found(Club(name=f"Club of {size}"), player)
        names = [f"Division {number}" for number in range(divisions)]
        season = new_season(owner, size, names, format=format, member={"claimed": False})
        Leg.objects.filter(how="").update(how="by-hand", winner=0)
        advance(season.pk)
        viewer = Ledger(season).open_fixtures[0].first.member
        owner.club.members.filter(pk=owner.pk).update(player=None)
        for member in owner.club.members.exclude(pk=owner.pk):
            member.player = player if member == viewer else type(player).objects.create(name=member.name)
            member.save()
        visitor = client_of(player)
        with CaptureQueriesContext(connection) as queries:
            page = visitor.get(season.get_absolute_url()).text
        assert f"Pilot {size - 1}" in page
        assert "Your fixtures" in page
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_every_page_gives_one_labelled_start_time_in_the_readers_zone(owner, time, client_of):
    time.now = datetime(2027, 3, 20, tzinfo=UTC)
    season = new_season(
        owner, start_day=date(2027, 3, 28), start_time=clock_time(19, 30), zone="Europe/London"
    )
    visitor, path = client_of(owner.player), season.get_absolute_url()
    visitor.cookies["zone"] = "America/New_York"
    for page in (path, f"{path}/rules", f"{path}/desk"):
        assert "Sun 28 Mar 2027, 14:30 EDT" in visitor.get(page).text
        assert "19:30" not in visitor.get(page).text


def test_exported_text_cannot_become_a_formula(owner, client_of):
    hostile = ["=1+1", "+SUM(A1)", "-2+3", "@A1"]
    for name in hostile:
        enrol(owner.club, name)
    season = new_season(owner, 0, ["=Division"])
    interventions.set_result(Ledger(season).open_legs[0], Outcome(How.BY_HAND, 0), owner, "=NOW()")
    path = season.get_absolute_url()
    for file in (f"{path}/standings.csv", f"{path}/results.csv", f"/clubs/{owner.club_id}/members.csv"):
        text = client_of(owner.player).get(file).content.decode("utf-8-sig")
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert {f"'{name}" for name in hostile} <= set(cells)
        assert not [cell for cell in cells if re.match(r"[=+@]|-(?![\d.]+$)", cell)]


def test_the_apis_standings_equal_a_recount_of_its_fixtures(owner, client):
    season = new_season(owner, 5, format="swiss")
    play_round(season, owner)
    assert [(each["id"], each["name"]) for each in client.get("/api/leagues").json()] == [
        (season.pk, "Spring")
    ]
    league = client.get(f"/api/leagues/{season.pk}").json()
    recount = dict.fromkeys(("Ann", "Bob", "Cat", "Dev", "Eve"), 0)
    for fixture in league["fixtures"]:
        for name, points in zip(fixture["players"], fixture["points"] or (), strict=False):
            recount[name] += points
    assert {row["player"]: row["points"] for row in league["standings"]} == recount
    assert sum(fixture["points"] is None for fixture in league["fixtures"]) == 2
    for missing in ("99", "x", "9" * 40):
        assert client.get(f"/api/leagues/{missing}").status_code == 404


def test_a_roster_is_previewed_with_its_bad_rows_and_importing_twice_adds_nobody_twice(owner, client_of):
    visitor, path = client_of(owner.player), f"/clubs/{owner.club_id}/roster"
    saved = "Our club\r\n\r\nNAME;E-Mail\r\nRenée;renee@example.org\r\nBob;not an address\r\n".encode(
        "cp1252"
    )
    preview = visitor.post(path, {"file": SimpleUploadedFile("club.csv", saved)})
    assert "Row 5 (Bob): “not an address” is not an email address." in preview.text
    assert owner.club.members.count() == 1
    for _ in range(2):
        visitor.post(f"{path}/import", {"people": preview.context["people"]})
    assert list(owner.club.members.values_list("name", "email"))[1:] == [("Renée", "renee@example.org")]
    assert visitor.post(f"{path}/import", {"people": "garbled"}).status_code == 409


@pytest.mark.parametrize(("at_once", "finish"), [(1, "Mon 3 Jan 2028"), (7, "Mon 1 Mar 2027")])
def test_the_form_estimates_the_finish(owner, time, client_of, at_once, finish):
    """Thirteen rounds of 28 days are 364 days in a row, or 56 in two batches."""
    time.now = datetime(2027, 1, 1, tzinfo=UTC)
    for number in range(13):
        enrol(owner.club, f"Pilot {number}")
    asked = SETTINGS | {"at_once": at_once, "estimate": ""}
    answer = client_of(owner.player).post(f"/clubs/{owner.club_id}/seasons/new", asked).text
    assert f"14 players, 13 rounds: over by <b>{finish}, 19:00 UTC" in answer
    assert not owner.club.seasons.exists()


def test_the_form_says_which_division_is_highest_and_moving_a_line_moves_its_players(owner, time, client_of):
    time.now = datetime(2027, 1, 1, tzinfo=UTC)
    for name, division in (("Ann", "Second"), ("Bob", "Second"), ("Cat", "First"), ("Dev", "First")):
        enrol(owner.club, name, division=division)
    visitor, path = client_of(owner.player), f"/clubs/{owner.club_id}/seasons/new"
    assert "so check the order" in visitor.get(path).text
    reordered = SETTINGS | {"divisions": "First\nSecond"}
    assert "highest division is <b><bdi>First" in visitor.post(path, reordered | {"estimate": ""}).text
    visitor.post(path, reordered)
    assert table(owner.club.seasons.get()) == [("Cat", 0), ("Dev", 0)]


def test_settings_and_line_up_can_change_until_the_start(owner, time, client_of):
    time.now = datetime(2027, 1, 1, tzinfo=UTC)
    season, visitor = new_season(owner, start=False), client_of(owner.player)
    path = season.get_absolute_url()
    assert visitor.post(f"{path}/settings", SETTINGS | {"divisions": "League\nReserves"}).status_code == 302
    assert "Reserves has 0" in visitor.post(f"{path}/start").text
    visitor.post(f"{path}/sign-up")
    dev, reserves = entry(season, "Dev").member_id, season.stages.last().pk
    visitor.post(f"{path}/line-up", {f"division-{dev}": reserves, f"seed-{dev}": 1})
    assert visitor.post(f"{path}/start").status_code == 302
    assert table(season, 1) == [("Dev", 0), (owner.name, 0)]
    assert visitor.post(f"{path}/settings", SETTINGS).status_code == 409


@pytest.mark.parametrize(
    ("entered", "refusal"),
    [
        ({"score_0": 3}, "both players’ victory points, or neither"),
        ({"score_0": 1, "score_1": 3}, "does not match"),
        ({"score_0": "nan", "score_1": 3}, "Enter a number"),
        ({"how": "resign", "winner": "none"}, "needs a winner"),
    ],
)
def test_a_result_that_makes_no_sense_is_refused(owner, client_of, entered, refusal):
    fixture = fixture_of(new_season(owner, 2), "Ann")
    form = {"how": "by-hand", "winner": "0"} | entered
    assert refusal in client_of(owner.player).post(f"{fixture.get_absolute_url()}/games/1", form).text
    assert not Leg.objects.get().how


def test_opponents_agree_a_time_across_zones_and_download_it(owner, time, client_of):
    time.now = datetime(2027, 7, 1, tzinfo=UTC)
    fixture = fixture_of(new_season(owner, 2), "Ann")
    path, (first, second) = (
        fixture.get_absolute_url(),
        (client_of(each.member.player) for each in fixture.entries),
    )
    first.cookies["zone"], second.cookies["zone"] = "Europe/London", "Asia/Tokyo"
    assert "after the deadline" in first.post(f"{path}/propose", {"time": "2027-08-01T20:00"}).text
    for hour in (19, 20):
        first.post(f"{path}/propose", {"time": f"2027-07-03T{hour}:00"})
    assert "Sun 4 Jul 2027, 04:00 JST" in second.get(path).text
    assert first.post(f"{path}/accept/2").status_code == second.post(f"{path}/accept/1").status_code == 409
    second.post(f"{path}/accept/2")
    [event] = Calendar.from_ical(second.get(f"{path}/time.ics").content).walk("VEVENT")
    assert event["dtstart"].dt == datetime(2027, 7, 3, 19, tzinfo=UTC)


def test_the_desk_shows_who_is_unclaimed_unreachable_and_overdue(owner, time, client_of, smtp):
    kept = enrol(owner.club, "Kim", claimed=False)
    enrol(owner.club, "Guest")
    season = new_season(owner, 2, member={"account": True})
    [game] = [leg.game for leg in Ledger(season).open_legs if leg.game]
    wait(time, 4)
    desk = client_of(owner.player).get(f"{season.get_absolute_url()}/desk")
    assert {
        heading: [str(each.entry) for each in people] for heading, people in desk.context["reminders"]
    } == {
        "Overdue": [game.deciding_seat.player.name],
        "Unclaimed": ["Kim"],
        "Unreachable": ["Guest"],
    }
    assert re.search(f'data-copy="Kim, [^"]*{kept.claim_path}"', html.unescape(desk.text))


def test_a_guest_who_signs_in_keeps_their_club(owner, opponent, client_of):
    visitor = client_of(owner.player)
    visitor.post("/accounts/login/", {"login": give_account(opponent).name, "password": PASSWORD})
    assert Member.objects.get().player == opponent
    assert visitor.get(f"/clubs/{owner.club_id}/edit").status_code == 200


def test_someone_who_deletes_their_data_leaves_results_but_no_name(owner, client):
    season = new_season(owner, member={"email": "someone@example.org"})
    play_round(season, owner)
    ann = entry(season, "Ann").member
    exported = [more for _, more in exporting.send(None, player=ann.player) if "clubs" in (more or {})]
    assert exported[0]["clubs"][0]["email"] == "someone@example.org"
    forget(ann.player)
    play_out(season, owner)
    assert table(season)[-1] == (f"Departed member {ann.pk}", 1)
    assert Member.objects.get(pk=ann.pk).email == ""
    assert "Ann" not in logged(owner.club) + client.get(f"/api/leagues/{season.pk}").text


def test_an_organiser_inherits_the_club_from_an_owner_who_deletes_their_data(owner):
    enrol(owner.club, "Mia")
    heir = enrol(owner.club, "Org", role=Role.ORGANISER)
    forget(owner.player)
    assert Member.objects.get(role=Role.OWNER) == heir
