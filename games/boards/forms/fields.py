"""Fields for a game's `SetupForm`, whose errors say what to do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from django import forms

NOT_A_CHOICE = {
    "invalid_choice": "“%(value)s” is not one of the choices. Pick again.",
    "required": "Pick one.",
}


def choice(label: str, choices: Iterable[tuple[str, str]], initial: str, **more: Any) -> forms.ChoiceField:
    """Make a menu. It may be left blank only if "" is among its values."""
    choices = list(choices)
    required = "" not in dict(choices)
    return forms.ChoiceField(
        label=label, choices=choices, initial=initial, required=required, error_messages=NOT_A_CHOICE, **more
    )


def whole_numbers(least: int | None, most: int | None) -> dict[str, Any]:
    """Return the options that limit an `IntegerField`, with one message for every mistake."""
    message = f"Give a whole number from {least} to {most}."
    errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    return {"min_value": least, "max_value": most, "error_messages": errors}


def number(label: str, least: int, most: int, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, **whole_numbers(least, most), **more)


def tick(label: str, help_text: str = "") -> forms.BooleanField:
    """Make a check box. It starts unticked, since a URL's query cannot tell unticked from left out."""
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def named(values: Iterable[str]) -> list[tuple[str, str]]:
    """Make choices that are labelled with their own values."""
    return [(str(value), value.capitalize()) for value in values]


def side_name(help_text: str) -> forms.CharField:
    return forms.CharField(label="Side’s name", max_length=60, required=False, help_text=help_text)


class TypeChoice(forms.ChoiceField):
    """A menu of a game's aircraft or missiles. `types` maps each value in the menu to its type."""

    def __init__(
        self,
        label: str,
        stock: Mapping[str, Any],
        initial: str,
        detail: Callable[[Any], str] = lambda _: "",
        first: Sequence[tuple[str, str]] = (),
    ) -> None:
        """List the choices in `first`, and then each type in `stock` by its name and its `detail`."""
        required = "" not in dict(first)
        super().__init__(label=label, initial=initial, required=required, error_messages=NOT_A_CHOICE)
        self.stock, self.detail, self.first = stock, detail, first
        self.offer_altered(None, ())

    def offer_altered(self, here: Any, others: Iterable[Any]) -> None:
        """Put a scenario's altered types in the menu, ahead of the built-in ones.

        `here` is the type that the scenario has in this field, and `others` are its other types. The value of
        `here` in the menu is its slug, because that is what `query_for` fills the field with.
        """
        own = {here.slug: here} if here and here != self.stock.get(here.slug) else {}
        stock = {f"{slug}-stock" if slug in own else slug: each for slug, each in self.stock.items()}
        for number, each in enumerate(others, 1):
            if each not in (*own.values(), self.stock.get(each.slug)):
                own[f"own-{number}"] = each
        self.types = own | stock
        labels = [
            (value, each.name + " (this scenario’s)" * (value in own) + self.detail(each))
            for value, each in self.types.items()
        ]
        self.choices = [*self.first, *labels]
