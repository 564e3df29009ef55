"""Reading rows from workbooks, CSV files and pasted text, and writing CSV in which no text is a formula."""

from games.spreadsheets.formulas import Cell, write_csv
from games.spreadsheets.headings import Column
from games.spreadsheets.limits import MOST_BYTES, SpreadsheetError
from games.spreadsheets.sheets import Row, Sheet, read_sheet

__all__ = ["MOST_BYTES", "Cell", "Column", "Row", "Sheet", "SpreadsheetError", "read_sheet", "write_csv"]
