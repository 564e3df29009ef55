import csv
import io
from decimal import Decimal

import pytest

from games.spreadsheets import Column, SpreadsheetError, read_sheet, write_csv

COLUMNS = [Column("name", required=True), Column("top speed", ("max",))]
CLEAN = 'name,top speed\nMystère,7\n"Sabre, F-86",6\n'
SAVED = {
    "pasted": CLEAN,
    "utf-8": CLEAN.encode(),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "two returns": CLEAN.replace("\n", "\r\r\n"),
    "every empty column": CLEAN.replace("\n", "," * 16_382 + "\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "decomposed": CLEAN.replace("è", "e\u0300"),
    "semicolons": "name;top speed\nMystère;7\nSabre, F-86;6",
    "tabs": "\tname\ttop speed\t\n\tMystère\t7\t\n\tSabre, F-86\t6\t",
    "declared": "sep=:\nname:top speed\nMystère:7\nSabre, F-86:6",
    "title and blanks": "Jets; fast; old,\n,\n\n" + CLEAN.replace("\n", "\n,\n"),
    "headings": CLEAN.replace("name,top speed", " NAME , Top_Speed (hexes)"),
    "repeated headings": CLEAN + "name,top speed\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_really_saved_reads_like_a_clean_one(form):
    assert [row.cells for row in read_sheet(SAVED[form], COLUMNS).rows] == [
        {"name": "Mystère", "top speed": "7"},
        {"name": "Sabre, F-86", "top speed": "6"},
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_an_older_encoding_is_in_doubt_and_can_be_chosen(encoding):
    assert read_sheet(CLEAN.encode(encoding), COLUMNS).table.doubtful_encoding
    assert read_sheet(CLEAN.encode(encoding), COLUMNS, encoding).rows[0].cells["name"] == "Mystère"


def test_half_a_million_carriage_returns_are_blank_rows():
    (row,) = read_sheet(b"name" + b"\r" * 500_000 + b"x", COLUMNS).rows
    assert (row.number, row.cells) == (500_001, {"name": "x"})


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    sheet = read_sheet('sep=,\nTitle\n\nname,max\n"two\nlines",1\n\nlast', COLUMNS)
    assert (sheet.layout.heading_row, [row.number for row in sheet.rows]) == (3, [4, 6])


UNREADABLE = {
    "damaged": b"PK\x03\x04\x14\x00",
    "have a password": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "a PDF": b"%PDF-1.7",
    "web page": b"<html><table>",
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "Row 2 has too many columns: the limit is 256": b"name\n" + b"," * 256 + b"x",
    "empty": b" \n,\n",
    "limit is 1 MB": b"x" * 1_000_001,
    "limit is 2,000": b"name\n" + b"x\n" * 2_000,
    "Row 3 has a quotation mark": b'name\nMiG\n"Sabre\nHunter',
    "Row 2 .* far too long": b"name\n" + b"x" * 200_000,
    "No row of headings": b"MiG,7",
    "no “name” column": b"max\n7",
    "two “name” columns": b"name,Name\na,b",
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_says_why(cause):
    with pytest.raises(SpreadsheetError, match=cause):
        read_sheet(UNREADABLE[cause], COLUMNS)


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", "a\n=1", 'a;"=1', "a,=1", "＝1"]
)
def test_no_text_becomes_a_formula_whatever_separator_opens_it(text):
    saved = write_csv([["first", text]]).decode("utf-8-sig")
    for separator in ",;\t":
        cells = [
            cell for row in csv.reader(io.StringIO(saved, newline=""), delimiter=separator) for cell in row
        ]
        assert not any(cell.strip().startswith(tuple("=+-@＝")) for cell in cells)


def test_numbers_stay_numbers_and_guarded_text_reads_back_whole():
    saved = write_csv([["name", "max"], ["=Mystère", Decimal("-1.5")], ["F-86", None]])
    assert saved == "\ufeffname,max\r\n'=Mystère,-1.5\r\nF-86,\r\n".encode()
    assert [row.cells["name"] for row in read_sheet(saved, COLUMNS).rows] == ["=Mystère", "F-86"]
