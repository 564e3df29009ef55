import re

import pytest

from games.play.actions.transaction import find_game
from games.play.store.records import import_record
from games.reports.models import Report
from rules.registry import RULESETS
from tests.games.boards.short_games import missile_chase
from tests.games.coach.reviewing import reviewed
from tests.games.coach.test_fair_play import upload
from tests.games.planning.supposing import chase
from tests.games.play.long_games import played
from tests.games.reports.reporting import Writer


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_a_draft_tells_of_a_shot_thrown_away_with_the_aces_line(finished, player, client_of, is_reviewed):
    client = client_of(player)
    if is_reviewed:
        reviewed(client, finished)
    author = Writer.begin(client, finished, draft="")
    opening, mistake, *_, ending = author.notes()
    assert author.report.title.endswith("how Red won")
    assert (opening["seq"], ending["seq"], ending["text"].partition("\n")[0]) == (
        0,
        3,
        "Red wins by resignation.",
    )
    assert (mistake["seq"], mistake["variation"]["start"]) == (1, 0)
    assert re.search(r"a shot at Red lead.*Blue lead chose \*Climb", mistake["text"], re.DOTALL)
    played_chance, better_chance = (width for width, _ in mistake["variation"]["bars"])
    assert better_chance > played_chance
    assert not re.search("Amber|Heron", str(author.notes()))


def test_a_draft_tells_of_a_hit_with_its_dice(player, client_of):
    author = Writer.begin(client_of(player), import_record(missile_chase(10, 6), player), draft="")
    [hit] = [each for each in author.notes() if each["heading"] == "Blue lead hits Red lead"]
    assert (hit["seq"], "The roll was 10 and 6" in hit["text"]) == (10, True)
    assert "Blue fired once and hit once. Red never fired." in author.notes()[-1]["text"]


def test_the_computers_notes_stay_marked_after_an_edit(finished, player, client_of):
    author = Writer.begin(client_of(player), finished, draft="")
    first, second, *others = author.notes()
    author.note("My own words", key=first["key"], version=1)
    author.note(second["text"], key=second["key"], version=1, heading=second["heading"], seq=2)
    author.note("A note of my own", seq=3)
    marks = [each.text_content() for each in author.page().find_class("computed")]
    assert marks == ["Drafted by the computer, and edited", *["Drafted by the computer"] * (1 + len(others))]


def test_the_computer_drafts_nothing_from_a_copy_of_a_rated_game_in_progress(player, opponent, client_of):
    contest, client = chase(player, opponent), client_of(player)
    type(contest).objects.update(rated=True)
    copy = find_game(upload(client, contest).rpartition("/")[2])
    assert (client.post(f"/games/{copy.id}/reports", {"draft": ""}).status_code, Report.objects.count()) == (
        403,
        0,
    )
    author = Writer.begin(client, copy)
    line = author.planner.play("level LRL")["line"]["id"]
    assert "bars" not in author.note("Words", line=line).json()["note"]["variation"]


@pytest.mark.slow
@pytest.mark.parametrize("slug", RULESETS)
def test_any_games_draft_is_read_played_through_and_saved(player, client_of, slug, monkeypatch):
    monkeypatch.setattr("games.reports.drafts.turning_points.SUSPECTS", 4)
    # A worker process would not know a game that only a test has registered.
    monkeypatch.setattr("games.due.pool.run", lambda function, *args: function(*args))
    author = Writer.begin(client_of(player), import_record(played(slug, rows=80), player), draft="")
    notes = author.notes()
    assert [each["seq"] for each in notes] == sorted(each["seq"] for each in notes)
    assert all(each["heading"] and each["text"] and each["origin"] == "computer" for each in notes)
    for note in (each for each in notes if each["variation"]):
        line = author.planner.get("line", line=f"note-{note['key']}").json()
        spot = {"line": f"note-{note['key']}", "after": line["summary"]["keys"][-1]}
        assert author.planner.get("position", **spot).status_code == 200
    assert len(author.threads()) == author.get("/download").text.count("<figure") == len(notes)
