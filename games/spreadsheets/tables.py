"""Splitting a workbook, a CSV file or pasted text into numbered rows of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from games.spreadsheets import workbooks
from games.spreadsheets.formulas import unguarded
from games.spreadsheets.headings import Column, count_headings
from games.spreadsheets.limits import HEADING_WITHIN, MOST_BYTES, MOST_COLUMNS, MOST_ROWS, SpreadsheetError
from games.text_files import Decoded, NotText, decode

_SEPARATORS = "\t;,|"
_ADVICE = "Save it as an .xlsx workbook or as “CSV UTF-8”, or copy the rows and paste them."
_DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich-text document"}
# Soft hyphens, zero-width spaces and the marks that set the direction of text.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LONGEST_COMPOSED = 300
"""The longest cell that is Unicode-normalised, which takes quadratic time. No useful cell is longer."""
_END = "\0"


class Line(NamedTuple):
    number: int
    """The row's number as a spreadsheet shows it. Title rows and blank rows count, but not a `sep=` line."""
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Table:
    lines: Sequence[Line]
    """The rows that are not blank. There is at least one."""
    heading_row: int | None
    """The number of the row that names the most columns, if any row names one."""
    source: bytes
    """A CSV file that gives the same lines, and is quicker to read again than a workbook."""
    doubtful_encoding: str
    """The key of the encoding in which the file was read, or "" if there is no doubt about it."""
    notes: Sequence[str]
    """Messages that tell the user what was left out of a workbook."""

    def cells_of(self, number: int | None) -> list[str]:
        return next((line.cells for line in self.lines if line.number == number), [])

    def below(self, heading_row: int | None) -> list[Line]:
        """Return the lines below that row, without any repeats of it."""
        headings = self.cells_of(heading_row)
        return [line for line in self.lines if line.number > (heading_row or 0) and line.cells != headings]


def read_table(data: bytes | str, columns: Sequence[Column], encoding: str = "") -> Table:
    """Read an uploaded file or pasted text. Raises SpreadsheetError.

    The columns' headings show which separator a file uses. `encoding` applies only to an uploaded CSV file.
    """
    notes: list[str] = []
    if isinstance(data, bytes) and data.startswith(workbooks.SIGNATURES):
        data, notes = workbooks.as_csv(_within_limit(data))
    if isinstance(data, str):
        data, encoding = data.encode("utf-8-sig", errors="replace"), ""
    decoded = _decoded(_within_limit(data), encoding)
    text, separators = _separators(_tidied(decoded.text))
    separator, heading_row = _find_headings(text, separators, columns)
    doubtful = decoded.encoding if decoded.is_doubtful else ""
    return Table(_checked(_lines(text, separator)), heading_row, data, doubtful, notes)


def _within_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise SpreadsheetError(f"This is too large: the limit is {MOST_BYTES / 1e6:g} MB.")
    return data


def _decoded(data: bytes, encoding: str) -> Decoded:
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise SpreadsheetError(f"This is {kind}, not a spreadsheet. {_ADVICE}")
    try:
        return decode(data, encoding)
    except NotText as error:
        raise SpreadsheetError(f"{error} {_ADVICE}") from error


def _tidied(text: str) -> str:
    text = _INVISIBLE.sub("", text).rstrip("\x1a")
    # Programs on Windows often write two carriage returns before each line feed.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r"<(\?xml|!doctype|html|table)", text.lstrip(), re.IGNORECASE):
        raise SpreadsheetError(f"This is a web page or XML, not a spreadsheet. {_ADVICE}")
    return text


def _separators(text: str) -> tuple[str, str]:
    """Return the text without any `sep=` line, and the separators that it may have."""
    if declared := re.match(r'"?sep=([^"\n])"?[,;\t ]*+\n', text, re.IGNORECASE):
        return text[declared.end() :], declared[1]
    return text, "".join(each for each in _SEPARATORS if each in text) or ","


def _lines(text: str, separator: str) -> Iterator[Line]:
    """Yield the rows that are not blank, and then a row of `_END`, unless an unclosed quote swallows it."""
    number = 0
    rows = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(rows, 1):
            if cells and "".join(cells).strip():
                yield Line(number, cells)
    except csv.Error:  # A cell is longer than the csv module allows.
        yield Line(number + 1, [])


def _find_headings(text: str, separators: str, columns: Sequence[Column]) -> tuple[str, int | None]:
    """Return the separator and the row number that together match the most columns' headings.

    If no row has headings, return the separator that splits the most rows, and None.
    """
    tops = {separator: list(islice(_lines(text, separator), HEADING_WITHIN)) for separator in separators}
    counts = {
        (separator, line.number): count_headings(line.cells[:MOST_COLUMNS], columns)
        for separator, lines in tops.items()
        for line in lines
    }
    if any(counts.values()):
        return max(counts, key=counts.__getitem__)
    return max(tops, key=lambda separator: sum(len(line.cells) > 1 for line in tops[separator])), None


def _checked(found: Iterator[Line]) -> list[Line]:
    *lines, last = islice(found, MOST_ROWS + 2)
    if len(lines) > MOST_ROWS:
        raise SpreadsheetError(f"There are too many rows: the limit is {MOST_ROWS:,}.")
    if last.cells != [_END]:
        raise SpreadsheetError(
            f'Row {last.number} has a quotation mark (") left open, or a cell that is far too long.'
        )
    if not lines:
        raise SpreadsheetError("There is nothing to read: it is empty.")
    for number, cells in lines:
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise SpreadsheetError(f"Row {number} has too many columns: the limit is {MOST_COLUMNS}.")
    return [
        Line(number, [cell and _cleaned(cell) for cell in cells[:MOST_COLUMNS]]) for number, cells in lines
    ]


def _cleaned(cell: str) -> str:
    text = unguarded(cell).strip()
    return unicodedata.normalize("NFC", text) if len(text) <= _LONGEST_COMPOSED else text
