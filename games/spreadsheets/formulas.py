"""Writing CSV in which no text can become a formula, and reading such text back."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

Cell = str | int | float | Decimal | None
"""The type of a value that `write_csv` accepts."""

# A spreadsheet set to another separator starts a new cell at any of these, whatever the quotes say.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r'(?=(?:[^\S\t\r\n]|")*+[=+\-@＝＋－＠])'
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def write_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Return the rows as CSV in UTF-8, with the byte order mark that Excel needs.

    Text that could start a formula gets an apostrophe before it. Pass numbers as numbers, because the text
    "-3" is kept as text.
    """
    out = io.StringIO()
    csv.writer(out).writerows(
        [_UNGUARDED.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig", errors="replace")


def unguarded(cell: str) -> str:
    """Return the cell without the apostrophes that `write_csv` put in."""
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell
