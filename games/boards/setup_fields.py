"""Fields for a game's `SetupForm`, whose errors say what to do.

A field missing from the address takes its `initial`. The form is laid out by FOLDER/setup.html, with
`{% load setup %}`. If there is a FOLDER/setup_previews.html, it is fetched at each change, and its
elements replace those with the same ids. Both templates are given the bound `form` and the `ruleset`.
"""

from collections.abc import Iterable
from typing import Any

from django import forms


def choice(label: str, choices: Iterable[tuple[str, str]], initial: str, **more: Any) -> forms.ChoiceField:
    choices = list(choices)
    return forms.ChoiceField(
        label=label,
        choices=choices,
        initial=initial,
        required="" not in dict(choices),
        error_messages={
            "invalid_choice": "“%(value)s” is not one of the choices. Pick again.",
            "required": "Pick one.",
        },
        **more,
    )


def number(label: str, least: int, most: int, **more: Any) -> forms.IntegerField:
    message = f"Give a whole number from {least} to {most}."
    errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    return forms.IntegerField(label=label, min_value=least, max_value=most, error_messages=errors, **more)


def tick(label: str, help_text: str = "") -> forms.BooleanField:
    """Always starts unticked, since an address cannot tell an unticked box from one left out."""
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def named(values: Iterable[str]) -> list[tuple[str, str]]:
    """Choices that are their own labels."""
    return [(str(value), value.capitalize()) for value in values]


def side_name(help_text: str) -> forms.CharField:
    return forms.CharField(label="Side’s name", max_length=60, required=False, help_text=help_text)
