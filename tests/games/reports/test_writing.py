import pytest

from games.planning.models import SavedLine
from games.reports import writing
from games.reports.prose import Prose, literal, plain
from tests.games.planning.supposing import CLOSING, TURNING
from tests.games.play.sitting import RULES
from tests.games.reports.reporting import Writer

ARROW = {"kind": "arrow", "at": [10, 20], "to": [300, 40]}


def test_a_game_that_is_still_going_has_no_reports(duel, player, client_of):
    answer = client_of(player).post(f"/games/{duel.id}/reports")
    assert (answer.status_code, "once the game is over" in answer.text) == (409, True)


def test_a_visitor_who_only_watched_can_write_one_and_it_begins_private(finished, client, player, client_of):
    writer = Writer.begin(client, finished)
    assert (writer.get().status_code, writer.read_by(client_of(player)).get().status_code) == (200, 404)


def test_notes_keep_their_marks_and_cameras_and_are_read_in_the_games_order(author):
    sky = {"view": "3d", "mode": "141", "zoom": 2.0, "yaw": 1.5, "tilt": 0.3}
    author.note("Later", seq=2, marks=[ARROW], camera=sky)
    author.note(
        "Earlier", heading="The\nmerge", camera={"view": "plan", "x": 5, "y": 6, "width": 700, "height": 400}
    )
    author.note("")
    assert author.threads() == [["Earlier"], ["Later"]]
    first, _, last = author.notes()
    assert (first["heading"], first["when"], first["camera"]["width"]) == ("The merge", "Turn 1 of 40", 700)
    assert (last["marks"], last["camera"]) == ([ARROW], sky)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Break** *now*", "<strong>Break</strong> <em>now</em>"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
        ("[a](data:image/png;base64,AA)", "[a](data:image/png;base64,AA)"),
        ("![a](https://x.test/a.png)", '!<a href="https://x.test/a.png" rel="nofollow ugc noreferrer">a</a>'),
        ("# Big", "# Big"),
        ("mig lead, not MiG leader", '<b class="s1">mig lead</b>, not MiG leader'),
        ("The <i> jet", 'The <b class="s0">&lt;i&gt; jet</b>'),
    ],
)
def test_notes_are_markdown_with_no_html_or_pictures(text, html):
    assert Prose({"MiG lead": 1, "<i> jet": 0}).html(text) == f"<p>{html}</p>\n"


def test_a_name_can_be_written_into_markdown_and_read_back_unchanged():
    name = r"1942. *[F_4]* <b> &amp; `x` \ ~~y~~"
    assert plain(f"{literal(name)}\n\nNext") == f"{name} Next"


def test_an_edit_from_a_stale_tab_becomes_a_second_note(author):
    author.note("First draft", key="a")
    author.note("From the phone", key="a", version=1, tab="phone")
    answers = [author.note("From the laptop", key="a", version=1).json() for _ in range(2)]
    assert (answers[0]["other"]["text"], answers[1]["note"]["key"]) == (
        "From the phone",
        answers[0]["note"]["key"],
    )
    copy = answers[1]["note"]
    author.note("From the laptop, and more", key=copy["key"], version=copy["version"])
    assert author.threads() == [["From the phone"], ["From the laptop, and more"]]


def test_a_tab_that_missed_its_own_answer_is_not_stale(author):
    for text in ("Frist", "First"):
        author.note(text, key="a")
    assert author.threads() == [["First"]]


def test_a_stale_tab_deletes_no_newer_text_and_can_still_save_a_note_that_was_deleted(author):
    author.note("Old", key="a")
    author.note("New", key="a", version=1, tab="phone")
    assert author.send("note/delete", key="a", version=1, tab="laptop").json()["other"]["text"] == "New"
    assert author.send("note/delete", key="a", version=2, tab="phone").json() == {"other": None}
    author.note("Old, and more", key="a", version=1)
    assert author.threads() == [["Old, and more"]]


def test_a_stale_tab_is_told_of_a_newer_title(author):
    was = author.report.title
    author.send("title", title="From the phone", was=was)
    assert author.send("title", title="From the laptop", was=was).json() == {
        "title": "From the phone",
        "saved": False,
    }
    assert author.send("title", title=" ", was="From the phone").status_code == 422


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"text": "x" * 4001}, "4,001"),
        ({"heading": "x" * 61}, "60 characters"),
        ({"seq": 4}, "no such moment"),
        ({"marks": [ARROW] * 31}, "marks"),
        ({"marks": [{"kind": "arrow", "at": [1, 2]}]}, "two ends"),
        ({"camera": {"view": "3d", "mode": "<b>", "zoom": 1}}, "mode"),
        ({"key": '"><b>'}, "key"),
        ({"line": "note-none"}, "changed or deleted"),
    ],
)
def test_a_bad_note_is_refused_with_its_cause_and_the_old_one_stays(author, fields, said):
    author.note("Kept", key="a")
    assert said in author.note(**{"text": "New", "key": "a", "version": 1} | fields).json()["detail"]
    assert author.threads() == [["Kept"]]


def test_notes_and_reports_are_limited_in_number(author, finished, monkeypatch):
    monkeypatch.setattr(writing, "MOST_NOTES", 1)
    monkeypatch.setattr(writing, "MOST_REPORTS", 1)
    assert [author.note("Words").status_code for _ in range(2)] == [200, 422]
    assert author.client.post(f"/games/{finished.id}/reports").status_code == 409


def test_a_variation_is_a_copy_that_opens_without_its_line_and_without_playing_it_again(
    author, reader, monkeypatch
):
    first = author.planner.play(TURNING, start=0, wishes=[("Blue lead’s turn", "Failed")])
    last = author.planner.play("coast", first)
    card = author.note("Or this", key="a", line=last["line"]["id"]).json()["note"]["variation"]
    assert (card["title"], card["moves"], card["start"]) == ("Blue lead fails to turn left", 2, 0)
    author.note("Or this, perhaps", key="a", version=1)
    SavedLine.objects.all().delete()
    monkeypatch.setattr(type(RULES), "apply", lambda *_: pytest.fail("The line was played again"))
    assert "Blue lead fails to turn left" in reader.get().text
    assert reader.planner.get("line", line="note-a").json()["tracks"][0]["piece"] == "141"
    position = reader.planner.get("position", line="note-a", after=last["key"]).json()
    assert position["html"] == last["position"]["html"]
    assert "Blue lead fails to turn left" in reader.get("/download").text


def test_a_reader_branches_from_a_variation_and_leaves_it_as_it_was(author, reader):
    first = author.planner.play(CLOSING, start=0)
    author.note("Or this", key="a", line=author.planner.play("coast", first)["line"]["id"])
    branch = reader.planner.play("coast guns 821", {"line": {"id": "note-a"}, "key": first["key"]})
    assert (branch["line"]["keys"][0], branch["line"]["own"]) == (first["key"], True)
    assert branch["key"] not in reader.planner.get("line", line="note-a").json()["moves"]


def test_nobody_elses_line_can_be_made_a_variation(author, reader):
    theirs = reader.planner.play(CLOSING, start=0)["line"]["id"]
    assert author.note("Stolen", line=theirs).status_code == 409


def test_a_link_cannot_be_defined_once_and_repeated():
    text = f"[a]: /{'x' * 900}\n\n{'[a] ' * 250}"
    assert len(Prose({}).html(text)) < 2 * len(text)


def test_a_repeated_stale_edit_spares_a_copy_that_was_edited_elsewhere(author):
    author.note("First", key="a")
    author.note("Phone", key="a", version=1, tab="phone")
    copy = author.note("Laptop", key="a", version=1).json()["note"]
    author.note("Laptop and phone", key=copy["key"], version=copy["version"], tab="phone")
    author.note("Laptop", key="a", version=1)
    assert author.threads() == [["Phone"], ["Laptop and phone"], ["Laptop"]]


def test_two_tabs_that_bring_back_a_deleted_note_keep_both_texts(author):
    author.note("First", key="a")
    author.send("note/delete", key="a", version=1, tab="laptop")
    for tab in ("phone", "tablet"):
        author.note(tab, key="a", version=1, tab=tab)
    assert author.threads() == [["phone"], ["tablet"]]


def test_a_request_that_was_overtaken_changes_nothing(author):
    for text, serial in (("One two three", 2), ("One two", 1)):
        author.note(text, key="a", serial=serial)
        author.planner.post("notepad", text=text, shared=False, version=0, tab="laptop", serial=serial)
    assert (author.threads(), author.planner.get().json()["notepad"]["text"]) == (
        [["One two three"]],
        "One two three",
    )
