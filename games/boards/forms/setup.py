"""The form in which players set up their own fight, or edit a stored scenario.

A game lays its form out in FOLDER/setup.html, with `{% load setup %}`. If it has a template called
FOLDER/setup_previews.html, that is fetched at each change, and its elements replace those with the same ids.
Both templates are given the bound `form` and the `ruleset`.
"""

import re
from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.utils.functional import cached_property

from games.boards.forms.checked import CheckedForm
from games.boards.forms.fields import TypeChoice
from rules.core.contract import InvalidData, Json
from rules.core.data import dump
from rules.core.faults import Path

SIDES = ("blue", "red")


class SetupForm(CheckedForm):
    """The base of a game's set-up form. A side's fields have names that begin with "blue_" or "red_"."""

    def __init__(self, *args: Any, editing: Any = None, **options: Any) -> None:
        """Take the stored scenario to change as `editing`. Whatever has no field is kept as it is."""
        super().__init__(*args, **options)
        self.editing = editing
        if editing:
            self.offer_altered(editing)

    def scenario(self) -> Any:
        """Return the scenario that a valid form describes."""
        raise NotImplementedError

    @classmethod
    def query_for(cls, scenario: Any) -> Mapping[str, str]:
        """Return the field values, by field name, that would describe this scenario in the form."""
        raise NotImplementedError

    def offer_altered(self, scenario: Any) -> None:
        """Add the altered aircraft of the scenario being edited to the form's menus, if it has any."""

    def preview(self, side: int) -> Mapping[str, object]:
        """Return whatever the game's templates show of a side, apart from its fields."""
        return {}

    def sides(self) -> list[Mapping[str, object]]:
        """Return each side's template context. Its `fields` are keyed without "blue_" or "red_"."""
        return [
            {
                "number": number,
                "colour": side.capitalize(),
                "fields": {f.name.partition("_")[2]: f for f in self if f.name.startswith(f"{side}_")},
                **self.preview(number),
            }
            for number, side in enumerate(SIDES)
        ]

    def menu(self, name: str) -> TypeChoice:
        return cast(TypeChoice, self.fields[name])

    def _value(self, name: str) -> Any:
        """Return a field's cleaned value, or its default if it is in error."""
        return self.cleaned_data.get(name, self.fields[name].initial)

    def field_at(self, path: Path) -> str:
        return str(path[-1])

    def clean(self) -> None:
        for name, shown in self.shown.items():
            # Browsers drop line breaks and Django strips spaces. If only those differ, keep the old text.
            if shown and self.cleaned_data.get(name) == re.sub(r"[\r\n]", "", shown).strip():
                self.cleaned_data[name] = shown
        if not self.errors:
            try:
                self.scenario()
            except InvalidData as error:
                self.blame(error, with_place=False)

    @cached_property
    def shown(self) -> Mapping[str, str]:
        """The fields' first values, taken from the scenario being edited. A new scenario has none."""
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
        """Say whether the form edits a stored scenario and the player has changed none of these fields."""
        return self.editing is not None and not self.changed(*names)

    def stored(self, **new: Any) -> Json:
        """Return the data of the scenario being edited, or the values in `new` if there is none."""
        data: Json = dump(self.editing) if self.editing else new
        return data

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
