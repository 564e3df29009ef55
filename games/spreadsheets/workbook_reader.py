"""The program that `workbooks.py` runs. It takes a workbook on standard input, and prints JSON.

Its argument is the most characters that the sheet may have as CSV. It imports nothing of ours, so that it
starts quickly.
"""

import csv
import io
import json
import sys
import zipfile

from python_calamine import CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

MOST_UNPACKED_BYTES = 20_000_000
MOST_MEMORY_BYTES = 256 * 2**20
MOST_PROCESSOR_SECONDS = 2
_UNREADABLE = (
    "This cannot be opened as an .xlsx, .xls or .ods workbook. It may be damaged, have a password, or have a "
    "stray cell far from the rest."
)


class Refusal(Exception):
    """The workbook cannot be read. The error's message says why."""


def _cap_this_process() -> None:
    """Have the system stop this process at its limits. Only Linux enforces a cap on memory."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_PROCESSOR_SECONDS, MOST_PROCESSOR_SECONDS))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))


def _read(data: bytes, most: int) -> dict[str, object]:
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
    if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
        raise Refusal(f"This workbook is too large: unpacked, the limit is {MOST_UNPACKED_BYTES / 1e6:g} MB.")
    workbook = load_workbook(io.BytesIO(data))
    names = [
        each.name
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    for sheet in map(workbook.get_sheet_by_name, names):
        if text := _as_csv(sheet, most):
            note = f"Only the sheet “{sheet.name[:60]}” was read. To read another, move it to the front."
            return {"text": f"sep=,\n{text}", "notes": [note] if len(names) > 1 else []}
    return {"text": "", "notes": []}


def _as_csv(sheet: CalamineSheet, most: int) -> str:
    if sheet.end is None:
        return ""
    height, width = (index + 1 for index in sheet.end)
    if height * width > most:
        raise Refusal(f"This sheet is too large: its cells reach row {height:,} and column {width:,}.")
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\r\n")
    for row in sheet.to_python(skip_empty_area=False):
        # A workbook keeps every number as a fraction, so a seed of 2 arrives as 2.0.
        writer.writerow(f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row)
        if out.tell() > most:
            raise Refusal(f"This sheet is too large: as text, the limit is {most / 1e6:g} MB.")
    return out.getvalue()


if __name__ == "__main__":
    _cap_this_process()
    try:
        answer = _read(sys.stdin.buffer.read(), int(sys.argv[1]))
    except Refusal as refusal:
        answer = {"refusal": str(refusal)}
    except MemoryError:
        raise
    except BaseException:  # A panic in calamine is not an `Exception`.
        answer = {"refusal": _UNREADABLE}
    json.dump(answer, sys.stdout)
