"""Importing a roster through its preview."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.leagues.models import Role
from tests.games.leagues.organising import enrol, logged, new_season
from tests.games.spreadsheets.workbook_files import SAVED


class Preview:
    """Posts what a browser would, with the given changes."""

    def __init__(self, visitor, club, source):
        self.visitor, self.path = visitor, f"/clubs/{club.pk}/roster"
        upload = isinstance(source, bytes)
        self.page = visitor.post(
            self.path, {"file": SimpleUploadedFile("r", source)} if upload else {"rows": source}
        )

    @property
    def names(self):
        return [step.person.name for step in self.page.context["steps"]]

    def _fields(self, changes):
        shown = self.page.context
        layout = {name: value for name, value in shown["layout"].initial.items() if value is not None}
        rows = [step.person.row for step in shown["steps"]]
        return layout | {"people": shown["people"], "ticks": "yes", "row": rows} | changes

    def update(self, **changes):
        self.page = self.visitor.post(self.path, self._fields(changes))
        return self

    def confirm(self, **changes):
        return self.visitor.post(f"{self.path}/import", self._fields(changes), follow=True).text


@pytest.fixture
def preview(owner, client_of):
    return lambda source: Preview(client_of(owner.player), owner.club, source)


def others(owner, *fields):
    return list(owner.club.members.exclude(pk=owner.pk).values_list("name", *fields, flat=not fields))


def test_the_organiser_picks_the_columns(owner, preview):
    shown = preview("Name;Vorname;E-Mail\r\nVarga;Anna;anna@club.example\r\nVarga;Tom;tom@club.example\r\n")
    assert '<option value="0" selected>A: Name</option>' in shown.page.text
    assert "These columns were left out: Vorname." in shown.page.text
    shown.update(name=1, surname=0).confirm()
    assert others(owner, "email") == [("Anna Varga", "anna@club.example"), ("Tom Varga", "tom@club.example")]


def test_the_preview_asks_for_a_column_of_names_that_it_does_not_know(preview):
    shown = preview(b"Student Name,Email\r\nAnna Varga,anna@club.example\r\n")
    assert "No heading says which column holds the names" in shown.page.text
    assert shown.update(name=0).names == ["Anna Varga"]


def test_the_organiser_says_which_row_holds_the_headings(preview):
    assert preview("Nom\nAnna\nTom").update(heading_row=1).names == ["Anna", "Tom"]
    assert preview("Anna\nPilot\nTom").update(heading_row="").names == ["Anna", "Pilot", "Tom"]


def test_an_unticked_row_stays_unticked_and_is_left_out(owner, preview):
    shown = preview("Name,Email\nPremier Division,\nAnna Varga,a@club.example\nSecond Division,\nTom Okafor,")
    assert shown.update(row=[3, 5]).page.text.count(" checked>") == 2
    assert "2 added" in shown.confirm(row=[3, 5])
    assert others(owner) == ["Anna Varga", "Tom Okafor"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz Wróbel", "cp1250"), ("Иван Орлов", "cp1251"), ("Zoë Müller", "mac_roman")]
)
def test_a_doubtful_encoding_is_named_with_advice_and_the_right_reading_is_offered(preview, name, encoding):
    shown = preview(f"Name;Email\r\n{name};a@club.example\r\n".encode(encoding))
    for words in (
        "does not name its encoding, and was read as",
        "a workbook or as “CSV UTF-8”",
        f">{name} · ",
    ):
        assert words in shown.page.text
    assert shown.update(encoding=encoding).names == [name]


def test_a_workbook_is_previewed_again_without_a_word_about_encodings(preview):
    shown = preview((SAVED / "roster.xlsx").read_bytes()).update(name=2, division="")
    assert shown.names == ["Upper", "Lower"]
    assert "encoding" not in shown.page.text


@pytest.mark.parametrize("change", [{"source": "TmFtZQ"}, {"name": -1}, {"encoding": "rot13"}])
def test_a_garbled_preview_is_refused(preview, change):
    assert "That preview cannot be read" in preview("Anna").update(**change).page.text


def test_a_full_roster_can_be_posted_with_every_tick(owner, preview):
    assert "999 added" in preview("".join(f"Pilot {number}\n" for number in range(999))).confirm()


@pytest.mark.parametrize("first", ["Ana Varga,anna@club.example", "anna varga,"])
def test_importing_again_corrects_a_name(owner, preview, first):
    preview(first).confirm()
    shown = preview("Anna Varga,anna@club.example")
    assert "Renames" in shown.page.text
    assert "0 added, 1 updated." in shown.confirm()
    assert others(owner) == ["Anna Varga"]
    assert f"Renamed {first.split(',')[0]} to Anna Varga." in logged(owner.club)
    assert "0 added, 0 updated, 1 unchanged." in preview("Anna Varga,anna@club.example").confirm()


def test_a_family_with_one_address_is_imported_and_corrected(owner, preview):
    preview("Anna Varga,home@club.example").confirm()
    preview("Tom Vraga,home@club.example\nAnna Varga,home@club.example").confirm()
    preview("Tom Varga,home@club.example\nAnna Varga,home@club.example").confirm()
    assert others(owner) == ["Anna Varga", "Tom Varga"]


def test_the_organiser_can_say_that_a_row_with_a_members_address_is_someone_else(owner, preview):
    preview("Anna Varga,home@club.example").confirm()
    shown = preview("Tom Varga,home@club.example")
    assert "This is someone else who shares <bdi>Anna Varga</bdi>’s address" in shown.page.text
    shown.confirm(newcomer=[1])
    assert others(owner) == ["Anna Varga", "Tom Varga"]


@pytest.mark.parametrize("imported_before", [False, True])
def test_the_organiser_says_which_row_is_theirs_and_is_entered_once(owner, preview, imported_before):
    rows = "Anna Varga,anna@club.example,Upper,2\nTom Okafor,,Upper,1"
    if imported_before:
        preview(rows).confirm()
    preview(rows).confirm(own_row=1)
    owner.refresh_from_db()
    assert (owner.name, owner.division, owner.seed, owner.role) == ("Anna Varga", "Upper", 2, Role.OWNER)
    assert others(owner) == ["Tom Okafor"]
    assert '<option value="1" selected>Anna Varga</option>' in preview(rows).page.text


def test_an_organiser_cannot_take_a_row_that_another_member_has_claimed(owner, preview):
    name, mia = owner.name, enrol(owner.club, "Mia")
    preview("Mia").confirm(own_row=1)
    assert list(owner.club.members.values_list("name", "player")) == [
        (name, owner.player_id),
        ("Mia", mia.player_id),
    ]


def test_the_preview_says_where_the_highest_division_is_chosen(owner, preview):
    shown = preview("Anna,,Second\nTom,,First")
    assert "You say which division is highest when you set up a season" in shown.page.text
    shown.confirm()
    season = new_season(owner, 0, ["First", "Second"], start=False)
    assert [stage.entries.get().member.name for stage in season.stages.all()] == ["Tom", "Anna"]


@pytest.mark.parametrize(
    "rows",
    [
        "Name,Team,Role\nAnna Varga,First,Player\nTom Okafor,Second,Captain",
        "Name,Email (you@club.example),Role\nAnna Varga,,Member\nTom Okafor,,Member",
        "Anna Varga,anna@club.example,First,,Member\nTom Okafor,tom@club.example,Second,,Member",
        "Player\nFirst,Last\nAnna,Varga\nTom,Okafor",
        "Name,Surname\nAnna Varga,VARGA\nTom Okafor,OKAFOR",
        "Name,Surname\nAnna Varga,Varga\nTom,Okafor",
    ],
)
def test_values_that_look_like_headings_or_repeat_a_surname_change_no_name(preview, rows):
    assert preview(rows).names == ["Anna Varga", "Tom Okafor"]


@pytest.mark.parametrize("name", ["Computer (ace)", "Departed player", "bob@club.example"])
def test_editing_a_member_refuses_the_names_that_a_roster_does(owner, client_of, name):
    bob, organiser = enrol(owner.club, "Bob"), client_of(owner.player)
    path = f"/clubs/{owner.club.pk}/members/{bob.pk}"
    assert organiser.post(path, {"name": name, "role": 0}).status_code == 422
    assert others(owner) == ["Bob"]
    organiser.post(path, {"name": "Robert", "role": 0})
    assert others(owner) == ["Robert"]
