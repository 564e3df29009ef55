"""Jet Duel's jets in a spreadsheet, with one in each row."""

import re
from collections.abc import Iterable, Iterator, Mapping

from games.boards.contract.workshop import MOST_DESIGNS, Reading
from games.boards.forms.ratings import RatingsForm, carried_by
from games.boards.jet_duel.workshop.kinds import JETS, families
from games.players.names import one_line
from games.spreadsheets import Column, Row, Sheet, SpreadsheetError, read_sheet, write_csv
from games.text_files import ENCODINGS
from rules.core.contract import Json

BASED_ON = "based on"
USUAL = "f-4e"


def _heading(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def _cells(jet: Json) -> dict[str, str | int]:
    initial = {name: each.initial for name, each in RatingsForm(JETS, jet, {}).fields.items()}
    words = {
        name: ("yes" if value else "no") if isinstance(value, bool) else value
        for name, value in initial.items()
    }
    return {name: "" if value is None else value for name, value in words.items()}


class JetSheets:
    """Reads and writes spreadsheets of jets.

    A missing column is filled from the jet in the row's "based on" cell, or else from the existing jet that
    has the row's name.
    """

    def write(self, designs: Iterable[Json]) -> bytes:
        headings = [*map(_heading, _cells(JETS.original(USUAL))), BASED_ON]
        return write_csv([headings, *([*_cells(jet).values(), jet["slug"]] for jet in designs)])

    def read(
        self, data: bytes | str, encoding: str, known: Mapping[str, Json], parts: Mapping[str, Json]
    ) -> Reading:
        names = list(_cells(JETS.original(USUAL)))
        columns = [
            Column(_heading(name), ("jet", "aircraft") * (name == "name"), name == "name") for name in names
        ]
        try:
            sheet = read_sheet(data, [*columns, Column(BASED_ON)], encoding)
        except SpreadsheetError as error:
            return Reading(faults=[str(error)])
        rows = sheet.rows
        if not 0 < len(rows) <= MOST_DESIGNS:
            return Reading(faults=[f"A file can have 1 to {MOST_DESIGNS} jets, and this has {len(rows)}."])
        reading = Reading(notes=list(_notes(sheet, chosen=bool(encoding))))
        jets = {slug: JETS.original(slug) for slug in JETS.stock()}
        jets |= {name.casefold(): jet for name, jet in known.items()}
        seen: dict[str, int] = {}
        for row in rows:
            given = {name: row.cells[_heading(name)] for name in names if _heading(name) in row.cells}
            title = one_line(given["name"]).casefold()
            if (first := seen.setdefault(title, row.number)) != row.number and title:
                reading.faults.append(f"Row {row.number}, name: Row {first} has the same name.")
            else:
                _read_row(reading, row, given, jets, dict(parts))
        return reading


def _notes(sheet: Sheet, chosen: bool) -> Iterator[str]:
    yield from sheet.table.notes
    if sheet.ignored:
        yield f"These columns were not used: {', '.join(sheet.ignored)[:300]}."
    if (encoding := sheet.table.doubtful_encoding) and not chosen:
        accented = ", ".join(row.cells["name"] for row in sheet.rows if not row.cells["name"].isascii())
        yield (
            f"The file does not name its encoding, so it was read as {ENCODINGS[encoding]}"
            f"{f', which gives {accented[:200]}' if accented else ''}. If any letters look wrong, choose "
            "another encoding, or save the file as a workbook or as “CSV UTF-8”."
        )


def _rating(name: str, cell: str) -> str:
    """Return the cell without the decimals that a spreadsheet may add to a whole number, as in "2.0"."""
    whole = re.fullmatch(r"([0-9]++)[.,]0++", cell)
    return whole[1] if whole and name != "name" else cell


def _read_row(
    reading: Reading, row: Row, given: dict[str, str], known: dict[str, Json], missiles: dict[str, Json]
) -> None:
    base = one_line(row.cells.get(BASED_ON, "")).casefold()
    if row.surplus or (base and base not in known):
        fault = (
            ": It has more cells than there are headings."
            if row.surplus
            else f", {BASED_ON}: Name a jet in the hangar, or leave it blank."
        )
        reading.faults.append(f"Row {row.number}{fault}")
        return
    namesake = known.get(one_line(given["name"]).casefold())
    before = known.get(base) or namesake
    cells = _cells(before) if before else {"family": JETS.original(USUAL)["family"]}
    if before and namesake and namesake["slug"] == before["slug"]:
        # Prefer the jet of the same name: it has its ratings' sources, and may carry a deleted missile.
        before, missiles = namesake, carried_by(JETS, before) | missiles
    if before is None:
        slug = families().get(given.get("family", "").casefold(), USUAL)
        before = {"slug": slug, "basis": {}}
    if not given.get("family"):
        given.pop("family", None)
    form = RatingsForm(JETS, before, missiles, cells | {name: _rating(name, given[name]) for name in given})
    for each in form.fields.values():
        # Use hidden widgets, because a check box's widget would read any word as a tick.
        each.widget = each.hidden_widget()
    form.data = {name: form.data.get(name, "") for name in form.fields}
    if form.is_valid():
        reading.designs.append(form.ratings)
    for name, errors in form.errors.items():
        place = f", {_heading(name)}" if name in form.fields else ""
        typed = f" “{given[name][:40]}” will not do." if given.get(name) else ""
        reading.faults.append(f"Row {row.number}{place}:{typed} {errors[0]}")
