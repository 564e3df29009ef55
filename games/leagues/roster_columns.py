"""Which of a roster's columns holds what, as far as its headings say. The organiser can change the result."""

from games.spreadsheets.headings import Column, places_in
from games.spreadsheets.sheets import Layout, Sheet
from games.spreadsheets.tables import Table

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


def layout_of(table: Table) -> Layout:
    """Return the layout that the table's headings give, or the usual order of columns if it has none."""
    if table.heading_row is None:
        width = max(len(line.cells) for line in table.lines)
        return Layout(None, {key: index for index, key in enumerate(UNHEADED[:width])})
    found = {key: first for key, (first, *_) in places_in(table.cells_of(table.heading_row), COLUMNS).items()}
    parts = _parts_of_the_name(Sheet(table, Layout(table.heading_row, found)))
    places = {key: found[part] for key, part in zip(("name", "surname"), parts, strict=False)}
    return Layout(table.heading_row, places | {key: found[key] for key in UNHEADED[1:] if key in found})


def holds(name: str, part: str) -> bool:
    """Return whether a name has every word of this part of a name in it, and some other word too."""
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
        if all(holds(row.cells[whole], row.cells[other]) for row in sheet.rows if row.cells[other]):
            return [whole]
    return parts
