import sys

import pytest

from games.leagues.clubs.rosters import Person, read_roster
from games.spreadsheets import SpreadsheetError, workbooks
from tests.games.spreadsheets.workbook_files import SAVED, ods, ods_table, xlsx
from tests.games.workshop.filling import read_jets

every_format = pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])


@every_format
def test_a_roster_is_read_from_a_workbook(extension):
    assert read_roster((SAVED / f"roster.{extension}").read_bytes(), 30).people == [
        Person(4, "Łukasz Wróbel", "l@club.example", "Upper", 2),
        Person(5, "Иван Орлов", "", "Lower", 1),
    ]


@every_format
def test_jets_are_read_from_a_workbook(extension):
    (jet,) = read_jets((SAVED / f"jets.{extension}").read_bytes(), None).designs
    assert (jet["name"], jet["max_speed"], jet["crew"], jet["large"]) == ("Kite", 12, 1, True)


def test_rows_and_columns_keep_their_places_in_the_sheet():
    roster = read_roster(xlsx(("C", 5, "Name"), ("C", 7, 'Lee, "Ace"; Ann')), 30)
    assert (roster.people, roster.sheet.layout.places) == ([Person(7, 'Lee, "Ace"; Ann')], {"name": 2})


def test_the_first_sheet_with_anything_in_it_is_read_and_named():
    empty = '<table:table table:name="Cover"></table:table>'
    roster = read_roster(ods(empty, ods_table("Ann", name="2027"), ods_table("Bob", name="2026")), 30)
    assert roster.people == [Person(1, "Ann")]
    assert "Only the sheet “2027” was read" in roster.notes[0]


SWOLLEN = {
    "the last cell": (lambda: xlsx(("A", 1, "Name"), ("XFD", 1_048_576, "x")), "stray cell"),
    "a distant cell": (lambda: xlsx(("A", 1, "Name"), ("Z", 50_000, "x")), "row 50,000 and column 26"),
    "repeated cells": (lambda: ods(ods_table("x", 90_000, 1_000)), "too much memory"),
    "repeated text": (lambda: ods(ods_table("x" * 1_000, 1_500)), "the limit is 1 MB"),
    "repeated rows": (lambda: ods(ods_table("x", 2_001)), "the limit is 2,000"),
    "the last row": (lambda: xlsx(("A", 1, "Name"), ("Z", 1_048_576, "x")), "too much memory"),
    "a huge part": (lambda: xlsx(("A", 1, "x" * 20_000_000)), "unpacked, the limit is 20 MB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the reader's cap on memory.")
@pytest.mark.parametrize("kind", SWOLLEN)
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(kind):
    make, cause = SWOLLEN[kind]
    workbook = make()
    assert len(workbook) < 50_000
    with pytest.raises(SpreadsheetError, match=cause):
        read_roster(workbook, 30)


def test_a_workbook_is_refused_while_others_hold_every_turn_and_is_read_afterwards(monkeypatch):
    workbook = xlsx(("A", 1, "Ann"))
    with monkeypatch.context() as patch, workbooks._turns, workbooks._turns:
        patch.setattr(workbooks, "PATIENCE", 0)
        with pytest.raises(SpreadsheetError, match="busy"):
            read_roster(workbook, 30)
    assert read_roster(workbook, 30).people == [Person(1, "Ann")]
