"""How large a spreadsheet can be, and the error by which one is refused."""

MOST_BYTES = 1_000_000
MOST_ROWS = 2_000
"""Blank rows do not count."""
MOST_COLUMNS = 256
"""Blank columns after the last filled one do not count."""
HEADING_WITHIN = 20
"""The headings must be among this many first rows. Blank rows do not count."""


class SpreadsheetError(ValueError):
    """The whole file is unreadable. The text says why, and what to do."""
