"""Reading a club's roster from a file or pasted rows: each name, with any email, division and seed."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.players.labels import is_reserved
from games.players.names import one_line
from games.spreadsheets import Row, Sheet, SpreadsheetError
from games.spreadsheets.headings import Column, places_in
from games.spreadsheets.sheets import Layout
from games.spreadsheets.tables import Table, read_table

MOST_PEOPLE = 1_000
MOST_SEED = 9_999
DIVISION_LENGTH = 40
EMAIL_LENGTH = 254

KEYS = ("name", "surname", "email", "division", "seed")
"""The keys of a roster's layout. A person's name is their `name`, followed by any `surname`."""
UNHEADED = ("name", "email", "division", "seed")
COLUMNS = (
    Column("name", ("full name", "player name", "member name", "call sign")),
    Column("player", ("member", "pilot")),
    Column("first name", ("given name", "forename"), vague=("first",)),
    Column("last name", ("surname", "family name"), vague=("last",)),
    Column("email", ("email address", "mail")),
    Column("division", ("div",), vague=("group",)),
    Column("seed", ("seeding", "seed number", "seed no", "seed #")),
)

_LONGEST_CELL = 300
"""Cells are cut to this many characters before they are checked. A cut cell is still too long to be valid."""
_EMAIL = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@(\w[\w-]*\.)+\w[\w-]+")
_NOTHING = ("-", "–", "—", "n/a", "#n/a")
_FOOTERS = ("total", "totals", "grand total", "subtotal")


@dataclass(frozen=True, slots=True)
class Person:
    row: int
    name: str
    email: str = ""
    division: str = ""
    """The division, spelt as on the first row that names it, whatever its case on later rows."""
    seed: int | None = None


@dataclass(frozen=True, slots=True)
class BadRow:
    row: int
    name: str
    problems: Sequence[str]

    def __str__(self) -> str:
        return f"Row {self.row}{f' ({self.name})' if self.name else ''}: {' '.join(self.problems)}"


@dataclass(frozen=True, slots=True)
class Roster:
    """A roster as it was read. Each row below the headings, unless blank, is in `people` or `bad_rows`."""

    people: Sequence[Person]
    bad_rows: Sequence[BadRow]
    sheet: Sheet

    @property
    def divisions(self) -> list[str]:
        """The divisions' names, in the order in which they first appear."""
        return list(dict.fromkeys(person.division for person in self.people if person.division))

    @property
    def notes(self) -> list[str]:
        """Sentences that say what was assumed or left out."""
        table, heading_row = self.sheet.table, self.sheet.layout.heading_row
        notes = list(table.notes)
        if heading_row is None:
            notes.append("No headings were found, so check which column was taken for what.")
        elif table.lines[0].number < heading_row:
            notes.append(f"Everything above the headings in row {heading_row} was left out.")
        if ignored := self.sheet.ignored:
            notes.append(f"These columns were left out: {', '.join(map(_short, ignored[:20]))}.")
        return notes


def read_roster(
    data: bytes | str, name_length: int, encoding: str = "", layout: Layout | None = None
) -> Roster:
    """Read a roster, in the organiser's own encoding and layout if they chose them. Raises SpreadsheetError.

    `name_length` is the longest name that the site stores. Of two rows with the same name, or the same seed
    in a division, the later is bad. While no column is known to hold the names, there are no rows at all.
    """
    table = read_table(data, COLUMNS, encoding)
    sheet = Sheet(table, layout or _layout_of(table))
    rows = sheet.rows
    if not rows:
        raise SpreadsheetError("There is nobody below the headings.")
    if len(rows) > MOST_PEOPLE:
        raise SpreadsheetError(f"A roster can have at most {MOST_PEOPLE:,} people.")
    people, bad_rows = [], []
    divisions: dict[str, str] = {}
    taken: dict[tuple[str, str], int] = {}
    for row in rows if "name" in sheet.layout.places else ():
        person = _person(row, divisions)
        claims = _claims(person)
        problems = list(_problems(row, person, name_length))
        problems += [f"Row {taken[claim]} has the same {claim[0]}." for claim in claims if claim in taken]
        if problems:
            bad_rows.append(BadRow(row.number, _short(person.name), problems))
        else:
            people.append(person)
            taken |= dict.fromkeys(claims, row.number)
    return Roster(people, bad_rows, sheet)


def _layout_of(table: Table) -> Layout:
    """Return the layout that the table's headings give, or the usual order of columns if it has none."""
    if table.heading_row is None:
        width = max(len(line.cells) for line in table.lines)
        return Layout(None, {key: index for index, key in enumerate(UNHEADED[:width])})
    found = {key: first for key, (first, *_) in places_in(table.cells_of(table.heading_row), COLUMNS).items()}
    parts = _parts_of_the_name(Sheet(table, Layout(table.heading_row, found)))
    places = {key: found[part] for key, part in zip(("name", "surname"), parts, strict=False)}
    return Layout(table.heading_row, places | {key: found[key] for key in UNHEADED[1:] if key in found})


def _holds(name: str, part: str) -> bool:
    """Return whether `name` contains every word of `part`, such as a surname, and at least one more."""
    return set(part.casefold().split()) < set(name.casefold().split())


def _parts_of_the_name(sheet: Sheet) -> list[str]:
    """Return the keys of the one or two columns that make up a name, in order, or none if there are none."""
    found = sheet.layout.places
    if "first name" in found and "last name" in found:
        # Beside these two, "Member" or "Pilot" is as likely to head a number or a grade as a name.
        return ["name"] if "name" in found else ["first name", "last name"]
    whole = "name" if "name" in found else "player"
    parts = [key for key in ("first name", whole, "last name") if key in found]
    if len(parts) == 2:
        # Beside a surname alone, "Name" is the first name, unless every row already has the surname in it.
        (other,) = set(parts) - {whole}
        if all(_holds(row.cells[whole], row.cells[other]) for row in sheet.rows if row.cells[other]):
            return [whole]
    return parts


def _cell(row: Row, key: str) -> str:
    text = one_line(row.cells.get(key, ""))[:_LONGEST_CELL]
    return "" if text.casefold() in _NOTHING else text


def folded(text: str) -> str:
    """Return the text in a form for comparing, which ignores case, letter width and curly apostrophes."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def _person(row: Row, divisions: dict[str, str]) -> Person:
    name, surname = _cell(row, "name"), _cell(row, "surname")
    if not (_holds(name, surname) and name.casefold().endswith(surname.casefold())):
        name = f"{name} {surname}".strip()
    email, division = _cell(row, "email"), _cell(row, "division")
    if bracketed := re.fullmatch(r"[^<>@]*<([^<>]*)>", email):
        email = bracketed[1]
    seed = re.fullmatch(r"#?0*([1-9][0-9]{0,3})(?:[.,]0{0,2})?", folded(_cell(row, "seed")))
    return Person(
        row.number,
        name,
        email.lower().removeprefix("mailto:"),
        divisions.setdefault(folded(division).rstrip("."), division),
        int(seed[1]) if seed else None,
    )


def _claims(person: Person) -> list[tuple[str, str]]:
    """Return the person's name and seed, which must be unique. Emails need not be, as families share them."""
    seed = f"{person.seed} {person.division}" if person.seed else ""
    claims = {"name": folded(person.name), "seed": seed}
    return [claim for claim in claims.items() if claim[1]]


def holds_an_address(name: str) -> bool:
    return bool(re.search(r"\S@[^\s@]+\.\w", name))


def _problems(row: Row, person: Person, name_length: int) -> Iterator[str]:
    if not person.name:
        yield "The name is missing."
    elif person.name.casefold().rstrip(":") in _FOOTERS or not person.name.strip(string.punctuation):
        yield "This does not look like a person."
    elif "\n" in row.cells["name"] + row.cells.get("surname", ""):
        yield "The name runs over several lines. Look for a quotation mark left open."
    elif holds_an_address(person.name):
        yield "The name holds an email address, which everyone would see. Give it a column of its own."
    elif len(person.name) > name_length:
        yield f"The name is longer than {name_length} characters."
    elif is_reserved(person.name):
        yield "The name could be taken for one of the site’s own labels."
    if "\ufffd" in person.name:
        yield "Some letters of the name were lost when the file was saved. Type it again."
    if person.email and (len(person.email) > EMAIL_LENGTH or not _EMAIL.fullmatch(person.email)):
        yield f"“{_short(person.email)}” is not an email address."
    if len(person.division) > DIVISION_LENGTH:
        yield f"The division is longer than {DIVISION_LENGTH} characters."
    if person.seed is None and (seed := _cell(row, "seed")):
        yield f"The seed “{_short(seed)}” is not a whole number from 1 to {MOST_SEED}."
    if row.surplus:
        yield f"“{_short(row.surplus[0])}” is beyond the last column. Put quotes round a name with a comma."


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59]}…"
