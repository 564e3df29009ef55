"""Recognising the headings of a table's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property


@dataclass(frozen=True)
class Column:
    key: str
    """The column's name in code, and its main heading. Headings match in any case, spacing or punctuation."""
    also: Sequence[str] = ()
    """The column's other headings. If a file has several of them, the earliest in this list wins."""
    required: bool = False
    vague: Sequence[str] = ()
    """Headings that could as well be values, such as "First". One alone does not mark a row of headings."""

    @cached_property
    def headings(self) -> list[str]:
        return [_plain(heading) for heading in (self.key, *self.also, *self.vague)]


def _plain(heading: str) -> str:
    """Return the heading without case, spacing, punctuation, or a remark in brackets such as "(optional)".

    A number sign stays, because "Member #" is not "Member".
    """
    return re.sub(r"[^\w#]|_", "", _without_remarks(heading)).casefold()


def _without_remarks(heading: str) -> str:
    return re.sub(r"\([^()]*+\)", "", heading)


def places_in(cells: Sequence[str], columns: Sequence[Column]) -> dict[str, list[int]]:
    """Return, for the key of each column that this row names, the indexes of the cells that name it."""
    indexes: dict[str, list[int]] = {}
    for index, cell in enumerate(cells):
        indexes.setdefault(_plain(cell), []).append(index)
    named = {column.key: [each for each in column.headings if each in indexes] for column in columns}
    return {key: indexes[headings[0]] for key, headings in named.items() if headings}


def count_headings(cells: Sequence[str], columns: Sequence[Column]) -> int:
    """Return how many of the columns this row names, or 0 if it is a row of values."""
    places = places_in(cells, columns)
    if not places or any("@" in _without_remarks(cell) for cell in cells):
        return 0
    words = {_plain(heading) for column in columns for heading in column.vague}
    vague = sum(_plain(cells[first]) in words for first, *_ in places.values())
    return len(places) - (vague == 1)
