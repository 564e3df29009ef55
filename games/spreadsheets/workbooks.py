"""Reading a workbook in a process of its own.

calamine fills in the whole rectangle between a sheet's cells, and aborts when it cannot allocate that. A file
of 5 KB can ask for 3 GB, so the server never opens a workbook itself.
"""

import json
import logging
import subprocess
import sys
import threading
from pathlib import Path

from games.spreadsheets.limits import MOST_BYTES, SpreadsheetError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""The first bytes of an .xlsx or .ods file, and those of an .xls file."""
AT_ONCE = 2
PATIENCE = 15
"""How many seconds a workbook may wait for its turn. Reading it may then take as long again."""

_ADVICE = "Copy the rows into a new workbook, or paste them."
# -P keeps the reader's neighbours from shadowing the modules that it imports.
_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("workbook_reader.py")), str(MOST_BYTES))
_turns = threading.BoundedSemaphore(AT_ONCE)
logger = logging.getLogger(__name__)


def as_csv(workbook: bytes) -> tuple[str, list[str]]:
    """Return the first visible, non-empty sheet as CSV, and notes for the user. Raises SpreadsheetError."""
    if not _turns.acquire(timeout=PATIENCE):
        raise SpreadsheetError("The site is busy with other workbooks. Try again, or paste the rows.")
    try:
        reader = subprocess.run(_COMMAND, input=workbook, capture_output=True, timeout=PATIENCE, check=True)
    except subprocess.SubprocessError as error:
        logger.info("A workbook's reader was stopped: %s", error)
        raise SpreadsheetError(
            "This workbook takes too much memory or time to open. It may have a stray cell far from "
            f"the rest. {_ADVICE}"
        ) from error
    finally:
        _turns.release()
    answer = json.loads(reader.stdout)
    if "refusal" in answer:
        raise SpreadsheetError(f"{answer['refusal']} {_ADVICE}")
    return answer["text"], answer["notes"]
