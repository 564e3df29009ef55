"""The forms of a roster's import. The server keeps nothing between previews, so the page carries the file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple
from itertools import zip_longest
from typing import Any, Self

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.text import Truncator

from games.leagues.clubs.enrolment import Answers
from games.leagues.clubs.rosters import KEYS, Person, Roster, read_roster
from games.leagues.forms.fields import text_area
from games.players.models import NAME_LENGTH
from games.players.names import one_line
from games.spreadsheets import MOST_BYTES, SpreadsheetError
from games.spreadsheets.limits import HEADING_WITHIN, MOST_COLUMNS
from games.spreadsheets.sheets import Layout, Sheet
from games.spreadsheets.tables import Table
from games.text_files import ENCODINGS

_PEOPLE, _SOURCE = "roster preview", "roster source"
_GARBLED = "That preview cannot be read. Choose the file again."


class RosterForm(forms.Form):
    """Takes a file, pasted rows or a posted `LayoutForm`. Its cleaned data has `roster` and `encoding`."""

    file = forms.FileField(
        label="A CSV file or a workbook", required=False, help_text=".xlsx, .xls, .ods or .csv"
    )
    rows = forms.CharField(
        label="Or paste rows from a spreadsheet",
        required=False,
        strip=False,
        widget=text_area(8, placeholder="Name, Email, Division, Seed", spellcheck="false"),
        help_text="Only the name is needed. Nothing is stored until you have seen a preview.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            source, data["encoding"], layout = self._asked()
            try:
                data["roster"] = read_roster(source, NAME_LENGTH, data["encoding"], layout)
            except SpreadsheetError as error:
                raise forms.ValidationError(str(error)) from error
        return data

    def _asked(self) -> tuple[bytes | str, str, Layout | None]:
        if file := self.cleaned_data["file"]:
            return file.read(MOST_BYTES + 1), "", None
        if "source" in self.data:
            return LayoutForm(self.data).chosen()
        if not self.cleaned_data["rows"].strip():
            raise forms.ValidationError("Choose a file, or paste some rows.")
        return self.cleaned_data["rows"], "", None


def _place(label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=0, max_value=MOST_COLUMNS - 1, widget=forms.Select
    )


class LayoutForm(forms.Form):
    """The form that shows how a file was read, and lets the organiser change that."""

    source = forms.CharField(widget=forms.HiddenInput)
    encoding = forms.ChoiceField(label="The letters read as", required=False, choices=ENCODINGS.items())
    heading_row = forms.IntegerField(label="Headings", required=False, min_value=1, widget=forms.Select)
    name = _place("Name, or first name")
    surname = _place("Surname, if apart")
    email = _place("Email")
    division = _place("Division")
    seed = _place("Seed")

    @classmethod
    def showing(cls, roster: Roster, chosen_encoding: str) -> Self:
        table, layout = roster.sheet.table, roster.sheet.layout
        encoding = chosen_encoding or table.doubtful_encoding
        source = signing.Signer(salt=_SOURCE).sign(signing.b64_encode(table.source).decode())
        form = cls(
            initial={
                "source": source,
                "encoding": encoding,
                "heading_row": layout.heading_row,
                **layout.places,
            }
        )
        form.fields["encoding"].widget.choices = list(_readings(table.source, encoding))
        form.fields["heading_row"].widget.choices = [("", "There are none"), *_heading_rows(table)]
        for key in KEYS:
            form.fields[key].widget.choices = [("", "Not used"), *_columns(roster.sheet)]
        return form

    @property
    def encoding_title(self) -> str:
        return ENCODINGS[self.initial["encoding"]]

    @property
    def places(self) -> list[forms.BoundField]:
        return [self[name] for name in ("heading_row", *KEYS)]

    def chosen(self) -> tuple[bytes, str, Layout]:
        """Return the file that was posted back, with its encoding and layout. Raises ValidationError."""
        if self.is_valid():
            data = self.cleaned_data
            layout = Layout(data["heading_row"], {key: data[key] for key in KEYS if data[key] is not None})
            with suppress(signing.BadSignature):
                source = signing.Signer(salt=_SOURCE).unsign(data["source"])
                return signing.b64_decode(source.encode()), data["encoding"], layout
        raise forms.ValidationError(_GARBLED)


def _brief(text: str) -> str:
    return Truncator(one_line(text[:100])).chars(40)


def _heading_rows(table: Table) -> Iterator[tuple[int, str]]:
    for number, cells in table.lines[:-1][:HEADING_WITHIN]:
        yield number, f"Row {number}: {_brief(', '.join(filter(None, cells)))}"


def _columns(sheet: Sheet) -> Iterator[tuple[int, str]]:
    """Yield each column's index, with its letter and its heading, or else its first value."""
    table, number = sheet.table, sheet.layout.heading_row
    rows = [table.cells_of(number), *(line.cells for line in table.below(number))]
    for index, cells in enumerate(zip_longest(*rows)):
        if (first := next(filter(None, cells), "")) or index in sheet.layout.places.values():
            high, low = divmod(index, 26)
            yield index, f"{chr(64 + high) if high else ''}{chr(65 + low)}: {_brief(first or '(empty)')}"


def _readings(source: bytes, current: str) -> Iterator[tuple[str, str]]:
    """Yield each encoding that fits the file, with a label that shows an accented cell as it would read."""
    for encoding, title in ENCODINGS.items() if current else ():
        with suppress(UnicodeDecodeError):
            if encoding == current or not encoding.startswith("utf_16"):
                cells = re.split(r"[,;|\t\r\n]", _around_an_accent(source.decode(encoding)))
                sample = next((f"{_brief(cell)} · " for cell in cells if not cell.isascii()), "")
                yield encoding, f"{sample}{title}"


def _around_an_accent(text: str) -> str:
    accent = re.search(r"[^\0-\x7f]", text)
    return text[max(0, accent.start() - 20) : accent.end() + 20] if accent else ""


def signed(people: Sequence[Person]) -> str:
    return signing.dumps([astuple(person) for person in people], salt=_PEOPLE, compress=True)


def previewed(data: QueryDict) -> tuple[list[Person] | None, Answers]:
    """Return the people that a posted preview showed, or None if it is forged, and the organiser's answers.

    If the post has `people` but no `ticks`, as from a program, every row counts as ticked.
    """
    try:
        people = [Person(*row) for row in signing.loads(data.get("people", ""), salt=_PEOPLE)]
    except signing.BadSignature:
        return None, Answers()
    rows = {str(person.row): person.row for person in people}
    ticked, newcomers = (
        {rows[row] for row in data.getlist(key) if row in rows} for key in ("row", "newcomer")
    )
    unticked = set(rows.values()) - ticked if "ticks" in data else set()
    return people, Answers(unticked, rows.get(data.get("own_row", "")), newcomers)
