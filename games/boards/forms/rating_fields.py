"""Form fields for ratings. They read what people type and what spreadsheets save, and say what is allowed."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

YES, NO = (
    ("yes", "y", "true", "on", "x", "1", "✓", "wahr", "vrai"),
    ("no", "n", "false", "0", "-", "", "falsch", "faux"),
)


def _plain(text: object) -> str:
    """Return the text without case or punctuation. A number keeps its sign and its point."""
    word = str(text).strip().casefold()
    return "".join(filter(str.isalnum, word)) if any(map(str.isalpha, word)) else word.strip("-–—") and word


class Whole(forms.IntegerField):
    """A whole number, which may be written with a real minus sign or as "2,0"."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(
            re.sub(r",0*$", "", str(value).replace("−", "-")) if value is not None else None
        )


class Tick(forms.BooleanField):
    def to_python(self, value: Any) -> bool:
        word = str(value).strip().casefold()
        if word not in (*YES, *NO):
            raise forms.ValidationError("Give yes or no.")
        return word in YES


class OneOf(forms.ChoiceField):
    """A choice that may be given by its value or its label, whatever the case and punctuation."""

    def __init__(self, options: Mapping[str, str], **more: Any) -> None:
        allowed = f"Choose from: {', '.join(filter(None, options.values()))}.".replace("%", "%%")
        errors = {"invalid_choice": allowed, "required": allowed.replace("%%", "%")}
        super().__init__(choices=list(options.items()), error_messages=errors, **more)
        self.known = {_plain(text): value for value, label in options.items() for text in (label, value)}

    def to_python(self, value: Any) -> str:
        if value and self.valid_value(value):
            return str(value)
        return self.known.get(_plain(value or ""), str(value or ""))


class Numbers(forms.CharField):
    """A field for a row of whole numbers or, if `table`, for several rows with one on each line."""

    def __init__(self, table: bool, **options: Any) -> None:
        super().__init__(max_length=2000, widget=forms.Textarea({"rows": 6}) if table else None, **options)
        self.table = table

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(" ".join(map(str, row)) for row in (value if self.table else [value]))

    def clean(self, value: Any) -> Any:
        lines = [
            re.split(r"[\s,;]+", line.strip(" ,;\t"))
            for line in super().clean(value).splitlines()
            if line.strip()
        ]
        if not all(re.fullmatch(r"-?[0-9]{1,4}", word) for line in lines for word in line):
            raise forms.ValidationError("Give whole numbers, with spaces between them.")
        rows = [[int(word) for word in line] for line in lines]
        return (rows if self.table else [number for row in rows for number in row]) or None
