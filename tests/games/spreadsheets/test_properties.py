"""Any input is read or clearly refused, and whatever is accepted can be shown and stored."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.leagues.clubs import administration
from games.leagues.clubs.rosters import read_roster
from games.leagues.models import Club
from games.players.models import NAME_LENGTH
from games.spreadsheets import Column, SpreadsheetError, read_sheet, write_csv
from tests.games.spreadsheets.workbook_files import SAVED
from tests.games.workshop.filling import read_jets, write_jets


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def saved(rows, separator, encoding):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode(encoding, "replace")


def files(headings, *columns):
    """Files whose rows are mostly plausible, so that many of them get past the first checks."""
    anything = st.text(st.characters(exclude_characters="\0"), max_size=8)
    row = st.tuples(*(st.sampled_from([*values * 4, None]).flatmap(_or(anything)) for values in columns))
    rows = st.lists(row, min_size=1, max_size=3).map(lambda rows: [headings, *rows])
    return st.builds(saved, rows, st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-16", "cp1252"]))


def _or(anything):
    return lambda value: anything if value is None else st.just(value)


ROSTERS = files(
    ["Name", "Surname", "Email", "Division", "Seed"],
    ["Ann", "Zoë", "<b>", "=1", "Иван"],
    ["", "Lee", '"'],
    ["", "a@club.example", "B <b@club.example>"],
    ["", "Upper", "upper."],
    ["", "1", "2.0"],
)
JETS = files(
    ["name", "based on", "max speed", "crew", "large"],
    ["Kite", "<b>", "=1", "Mystère"],
    ["f-4e", "MIG-15"],
    ["12", "9,0"],
    ["1", "2.0"],
    ["yes", "", "1.0"],
)
PIECES = st.sampled_from(
    [*(bytes([each]) for each in b'\t;,|"\r\n \0\xe9\xff\xfe'), b"name", b"sep=", b"Ann"]
)
NOISE = st.binary(max_size=40) | st.lists(PIECES, max_size=20).map(b"".join)


def is_read_or_refused(data):
    try:
        roster = read_roster(data, NAME_LENGTH)
    except SpreadsheetError as error:
        return str(error).endswith(".")
    rows = sorted(each.row for each in (*roster.people, *roster.bad_rows))
    return rows == [row.number for row in roster.sheet.rows] or "name" not in roster.sheet.layout.places


@examples(300)
@given(NOISE | ROSTERS)
def test_every_row_of_a_roster_is_a_person_or_a_bad_row_unless_the_file_is_refused(data):
    assert is_read_or_refused(data)


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
@examples(8)
@given(st.randoms(use_true_random=False))
def test_a_damaged_workbook_is_read_or_refused(extension, random):
    data = bytearray((SAVED / f"roster.{extension}").read_bytes())
    for _ in range(12):
        data[random.randrange(8, len(data))] = random.randrange(256)
    assert is_read_or_refused(bytes(data))


@examples(100)
@given(st.lists(st.text('ab=+-@,;" \t\né', min_size=1).map(lambda text: text.strip() or "a"), min_size=1))
def test_what_is_written_reads_back(names):
    sheet = read_sheet(
        write_csv([["name", "n"], *([name, 1] for name in names)]), [Column("name"), Column("n")]
    )
    assert [row.cells["name"] for row in sheet.rows] == names


@examples(40)
@given(data=ROSTERS)
def test_whatever_a_preview_shows_can_be_imported_and_listed(player, client_of, settings, data):
    settings.RATE_LIMITS = False
    with transaction.atomic():
        visitor, club = client_of(player), administration.found(Club(name="Circle"), player).club
        preview = visitor.post(f"/clubs/{club.pk}/roster", {"file": SimpleUploadedFile("roster", data)})
        assert preview.status_code == 200
        if "steps" in preview.context:
            fields = {"people": preview.context["people"]}
            listing = visitor.post(f"/clubs/{club.pk}/roster/import", fields, follow=True)
            names = {step.person.name for step in preview.context["steps"]} | {player.name}
            assert {member.name for member in listing.context["members"]} == names
            assert "<bdi><b>" not in preview.text + listing.text
        transaction.set_rollback(True)


@examples(80)
@given(NOISE | JETS)
def test_jets_are_refused_with_faults_or_survive_an_export(data):
    reading = read_jets(data, None)
    assert reading.faults or reading.designs
    if not reading.faults:
        assert read_jets(write_jets(reading.designs), None).designs == reading.designs


@examples(15)
@given(data=JETS)
def test_every_imported_jet_has_a_page(player, client_of, settings, data):
    settings.RATE_LIMITS = False
    visitor = client_of(player)
    player.designs.all().delete()
    answer = visitor.post("/workshop/import/jets", {"file": SimpleUploadedFile("jets", data)})
    assert answer.status_code == (302 if player.designs.exists() else 422)
    for design in player.designs.all():
        assert visitor.get(design.get_absolute_url()).status_code == 200
