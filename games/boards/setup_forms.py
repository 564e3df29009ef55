"""What the five games' set-up forms share: marking what the rules refuse, and editing a stored scenario."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Protocol, TypeVar

from django import forms

from games.boards.contract import SetupForm
from rules.core.contract import InvalidData, Json
from rules.core.data import dump
from rules.core.faults import Path, located, sentence

SIDES = ("blue", "red")


class Rated(Protocol):
    """An aircraft or a missile. A player's copy keeps the slug of its original."""

    @property
    def slug(self) -> str: ...

    @property
    def name(self) -> str: ...


RatedT = TypeVar("RatedT", bound=Rated)


def with_own(stock: Mapping[str, RatedT], here: RatedT | None, others: Iterable[RatedT]) -> dict[str, RatedT]:
    """Return what one field offers, by its value: the altered types of a scenario, and then the game's.

    `here` is what the scenario has in that field. It goes by its slug, as `query_for` gives it.
    """
    own = {here.slug: here} if here and here != stock.get(here.slug) else {}
    offered = {f"{slug}-stock" if slug in own else slug: each for slug, each in stock.items()}
    for number, each in enumerate(others, 1):
        if each not in (*own.values(), stock.get(each.slug)):
            own[f"own-{number}"] = each
    return own | offered


def name_among(stock: Mapping[str, RatedT], rated: RatedT) -> str:
    """Name a type in a list of choices, so that an altered one can be told from its original."""
    return rated.name if rated == stock.get(rated.slug) else f"{rated.name} (this scenario’s)"


class CheckedSetupForm(SetupForm):
    """A set-up that the rules check. While it is `editing` a scenario, only what was changed changes."""

    def field_at(self, path: Path) -> str:
        """Name the field that sets this place of the scenario's data."""
        return str(path[-1])

    def clean(self) -> None:
        for name, shown in self.shown.items():
            # A browser drops the line breaks from a text field, and Django the spaces around it.
            if shown and self.cleaned_data.get(name) == re.sub(r"[\r\n]", "", shown).strip():
                self.cleaned_data[name] = shown
        if not self.errors:
            try:
                self.scenario()
            except InvalidData as error:
                why, path = located(error)
                blamed = self.field_at(path) if path else ""
                self.add_error(blamed if blamed in self.fields else None, sentence(why))

    @cached_property
    def shown(self) -> Mapping[str, str]:
        """The values with which the scenario being edited filled the form in."""
        return self.query_for(self.editing) if self.editing else {}

    def changed(self, *names: str) -> bool:
        """Say whether any of these fields now differs from how the form first showed it."""

        def differs(field: forms.BoundField) -> bool:
            shown = self.shown.get(field.name, field.field.initial)
            if field.widget_type == "checkbox":
                return bool(shown) != bool(field.data)
            return str(shown or "") != str(field.data or "")

        return any(differs(self[name]) for name in names)

    def keeps(self, *names: str) -> bool:
        """Say whether a scenario is being edited, and these fields are still as it filled them in."""
        return self.editing is not None and not self.changed(*names)

    def stored(self, **new: Any) -> Json:
        """Return the data of the scenario being edited or, if there is none, these values for a new one."""
        data: Json = dump(self.editing) if self.editing else new
        return data

    def offer(self, name: str, choices: Iterable[tuple[str, str]]) -> None:
        self.fields[name].choices = list(choices)  # type: ignore[attr-defined]

    def faults(self) -> list[tuple[str, str, str]]:
        """List each field in error: its element's ID, its name with its side, and what is wrong."""
        listed = []
        for field in (field for field in self if field.errors):
            found = re.match(r"(blue|red)([0-9]?)_", field.name)
            side, slot = (found[1].capitalize(), found[2]) if found else ("", "")
            owner = f"{side} aircraft {slot}" if slot and slot not in str(field.label) else side
            listed.append(
                (field.auto_id, ", ".join(filter(None, (owner, str(field.label)))), str(field.errors[0]))
            )
        return listed
