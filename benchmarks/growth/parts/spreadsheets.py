"""Cases for uploaded rosters and lists of jets, as CSV and as workbooks."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.growth.measurement import Case
from games.leagues.clubs.rosters import read_roster
from games.leagues.forms.rosters import LayoutForm
from games.spreadsheets import SpreadsheetError, write_csv
from games.text_files import NotText, decode
from games.workshop.designs import KINDS, read_designs
from tests.games.spreadsheets.workbook_files import ods, ods_table, xlsx

BYTES = 990_000
RUNS = {
    "carriage returns": "\r",
    "line feeds": "\n",
    "commas": ",",
    "every separator": ",;|\t\n",
    "quotes": '"',
    "brackets": "(",
}
CELLS = {
    "accents out of order": "\u0301\u0316",
    "guarded formulas": ";' ",
    "at signs": "a@",
    "zeros": "0",
    "spaces": " ",
}


def _run(piece: str, size: int) -> bytes:
    return f"name\n{piece * (size // len(piece))}x".encode()


def _long_cells(piece: str, size: int) -> bytes:
    """Return a file of ten cells that grow, so that none passes the csv module's limit."""
    cell = f'"1{piece * (size // 10 // len(piece.encode()))}x"'
    return "\n".join(["name,email,division,seed,crew", *[",".join([cell] * 5)] * 2]).encode()


def _people(size: int, columns: int = 0) -> bytes:
    rows = (f"Zoë {number},p{number}@club.example,Upper{',x' * columns}" for number in range(size))
    return "\n".join([f"Name,Email,Division{',More' * columns}", *rows]).encode("cp1252")


def _preview(data: bytes) -> None:
    LayoutForm.showing(read_roster(data, 30), "")


def _roster(name: str, make: Callable[[int], bytes], size: int) -> Case:
    return Case(f"roster, {name}", make, _preview, size, (SpreadsheetError,))


def cases() -> Iterator[Case]:
    jets = partial(read_designs, KINDS["jet"], player=None)
    for make, pieces in ((_run, RUNS), (_long_cells, CELLS)):
        for name, piece in pieces.items():
            yield _roster(name, partial(make, piece), BYTES)
            yield Case(f"jets, {name}", partial(make, piece), jets, BYTES)
    yield _roster("people", _people, 1_000)
    yield _roster("people with 250 more columns", partial(_people, columns=250), 1_000)
    yield Case(
        "jets, rows", lambda size: "name,based on" + "".join(f"\n{n},f-4e" for n in range(size)), jets, 200
    )
    yield Case("decoding noise", random.Random(1).randbytes, decode, BYTES, (NotText,))
    yield Case("decoding accents", lambda size: b"\xe9a\xf8 " * (size // 4), decode, BYTES, (NotText,))
    yield Case("writing line feeds", lambda size: [["\n" * size]], write_csv, BYTES)
    yield _roster(".xlsx rows", lambda size: xlsx(*(("A", n + 1, f"Pilot {n}") for n in range(size))), 1_000)
    yield _roster(".xlsx, a distant cell", lambda size: xlsx(("A", 1, "Ann"), ("A", size, "Bob")), BYTES)
    yield _roster(".xlsx, a far corner", lambda size: xlsx(("A", 1, "Ann"), ("CA", size, "Bob")), BYTES)
    yield _roster(".xlsx, a huge part", lambda size: xlsx(("A", 1, "x" * size)), 19_000_000)
    yield _roster(".ods, repeated cells", lambda size: ods(ods_table("x", size, 100)), BYTES)
