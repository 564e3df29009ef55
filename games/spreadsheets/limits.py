"""How large a spreadsheet can be, and the error by which one is refused."""

MOST_BYTES = 1_000_000
MOST_ROWS = 2_000
"""The most rows that a table can have, not counting blank rows."""
MOST_COLUMNS = 256
"""The most columns that a table can have, not counting blank columns after the last filled one."""
HEADING_WITHIN = 20
"""How many rows from the top are searched for the headings, not counting blank rows."""


class SpreadsheetError(ValueError):
    """The whole file is unreadable. The error's message says why, and what to do."""
