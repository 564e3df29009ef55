"""What the workshop asks of a game. Every game's scenarios can be copied and edited without any of this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from django import forms

from games.boards.forms.checked import CheckedForm
from rules.core.contract import Json
from rules.core.data import dump
from rules.core.faults import Path

MOST_DESIGNS = 200
"""The most aircraft and missiles that a player's workshop holds, and so that a spreadsheet may have."""


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of aircraft or missile that players can copy and rate. A copy is called a design.

    The form for a design is built from the limits that `struct` declares. A subclass of `Kind` can adjust the
    form by overriding the methods below.
    """

    slug: str
    """Designs are stored under this name, so it never changes. It is unique among all games."""
    title: str
    ruleset: str
    struct: type
    """The rules' class, which has a `name` and a `slug`. A design keeps its original's slug and picture."""
    stock: Callable[[], Mapping[str, Any]]
    """Returns the game's own aircraft or missiles, by slug."""
    marks: str
    """The field of `struct` that says where the ratings come from."""
    place: str = ""
    """The key under which a scenario holds an aircraft of this kind."""
    carries: "Kind | None" = None
    """The kind of the parts, such as missiles, that a design holds and that its form offers by name."""
    may_be_blank: Sequence[str] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    """Labels for the ratings whose names do not read well."""

    def original(self, slug: str) -> Json:
        data: Json = dump(self.stock()[slug])
        return data

    def marked(self, data: Json, before: Json) -> Json:
        """Return edited data in which no rating that differs from `before` is credited to its old source."""
        kept = [key for key in before.get(self.marks, ()) if data.get(key) == before.get(key)]
        return {**data, self.marks: kept} if self.marks in before else data

    def checked(self, data: Json, place: Path) -> Json:
        """Return an aircraft in the form to store, or raise `InvalidData` at `place`, its scenario path."""
        return data

    def field_for(self, rating: str) -> forms.Field | None:
        """Return a form field for this rating, or None to have one built from the rating's type."""
        return None

    def completed(self, data: Json) -> Json:
        """Return a form's values, made ready to load as `struct`, or raise `ValidationError`."""
        return data

    def describe(self, data: Json) -> str:
        """Return the words for a part, such as a missile, in the ratings of the design that carries it."""
        return str(data["name"])


@dataclass
class Reading:
    """What was read from a spreadsheet. Nothing is imported if it has any fault."""

    designs: list[Json] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Sentences that say what was assumed or left out."""


class SheetFormat(Protocol):
    """Reads and writes spreadsheets that have one design in each row."""

    def read(
        self, data: bytes | str, encoding: str, known: Mapping[str, Json], parts: Mapping[str, Json]
    ) -> Reading:
        """Read a design from each row of a file's bytes or of pasted text.

        `known` has the existing designs on which a row may be based, and `parts` has what a design may carry,
        such as missiles. Both are keyed by name. An empty `encoding` means that none was chosen.
        """

    def write(self, designs: Iterable[Json]) -> bytes: ...


class PlacesForm(CheckedForm):
    """A form that places a scenario's aircraft. Its template is places.html in the presenter's `folder`."""

    def __init__(self, scenario: Any, data: Any) -> None:
        super().__init__(data)

    def applied_to(self, data: Json) -> Json:
        """Return a scenario's data with the places that a valid form gives."""
        raise NotImplementedError


@dataclass(frozen=True)
class Workshop:
    kinds: Sequence[Kind] = ()
    sheets: Mapping[str, SheetFormat] = field(default_factory=dict)
    """The spreadsheet format of each kind that has one, by the kind's slug."""
    places_form: type[PlacesForm] | None = None
