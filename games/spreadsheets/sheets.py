"""A table's rows, with each cell under the key of its column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.spreadsheets.headings import Column, places_in
from games.spreadsheets.limits import SpreadsheetError
from games.spreadsheets.tables import Table, read_table


@dataclass(frozen=True, slots=True)
class Layout:
    """Which row of a table holds the headings, and where each column is."""

    heading_row: int | None
    places: Mapping[str, int]
    """The index of each column that the table has, by its key."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: Mapping[str, str]
    """The trimmed text of each cell, by the key of its column."""
    surplus: Sequence[str]
    """Text beyond the last heading. Its usual cause is a separator that should have been in quotes."""


@dataclass(frozen=True, slots=True)
class Sheet:
    table: Table
    layout: Layout

    @property
    def rows(self) -> list[Row]:
        """The rows below the headings, without blank rows and repeats of the headings."""
        places, headings = self.layout.places, self.table.cells_of(self.layout.heading_row)
        width = max([len(headings), *(index + 1 for index in places.values())])
        return [
            Row(
                number,
                {key: cells[index] if index < len(cells) else "" for key, index in places.items()},
                list(filter(None, cells[width:])) if headings else [],
            )
            for number, cells in self.table.below(self.layout.heading_row)
        ]

    @property
    def ignored(self) -> list[str]:
        """The headings of the columns that are not used. Show them, in case one is misspelt."""
        headings, used = self.table.cells_of(self.layout.heading_row), self.layout.places.values()
        return [heading for index, heading in enumerate(headings) if heading and index not in used]


def read_sheet(data: bytes | str, columns: Sequence[Column], encoding: str = "") -> Sheet:
    """Read an uploaded file or pasted text whose headings name its columns. Raises SpreadsheetError."""
    table = read_table(data, columns, encoding)
    if (number := table.heading_row) is None:
        raise SpreadsheetError(
            f"No row of headings was found. Expected: {', '.join(c.key for c in columns)}."
        )
    places = places_in(table.cells_of(number), columns)
    for column in columns:
        if column.required and column.key not in places:
            raise SpreadsheetError(f"The headings in row {number} have no “{column.key}” column.")
        if len(places.get(column.key, ())) > 1:
            raise SpreadsheetError(f"Row {number} has two “{column.key}” columns. Rename or remove one.")
    return Sheet(table, Layout(number, {key: index for key, (index,) in places.items()}))
