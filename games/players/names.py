"""Players' names, and the call signs suggested to newcomers."""

import secrets
import unicodedata
from typing import Any

from django import forms

from games.players.labels import BLANKS, is_reserved
from games.players.models import NAME_LENGTH

_FIRST = "Amber Arctic Brisk Cobalt Copper Crimson Dawn Dusky Iron Jade Lone Lucky Quiet Silver Swift Wild"
_SECOND = "Albatross Buzzard Condor Curlew Gannet Goshawk Heron Kestrel Kite Merlin Osprey Petrel Raven Skua"

# Joiners are format characters too, but Persian words and many emoji need them.
_JOINERS = "\u200c\u200d"


def suggest_name() -> str:
    return f"{secrets.choice(_FIRST.split())} {secrets.choice(_SECOND.split())}"


def one_line(text: str) -> str:
    """Return text as one line, without the control characters that could reorder the text around it."""
    line = " ".join(text.split())
    controls = (c for c in set(line) if c not in _JOINERS and unicodedata.category(c) in ("Cc", "Cf", "Cs"))
    return line.translate(dict.fromkeys(map(ord, controls))).strip(f" {_JOINERS}")


def many_lines(text: str) -> str:
    """Return text with plain line breaks, and without any other control character but the tab."""
    lines = "\n".join(f"{text}.".splitlines())[:-1]
    kept = f"{_JOINERS}\n\t"
    controls = (c for c in set(lines) if c not in kept and unicodedata.category(c) in ("Cc", "Cf", "Cs"))
    return lines.translate(dict.fromkeys(map(ord, controls)))


class NameField(forms.CharField):
    """A field for a name that a person chooses or, with `existing`, a name that they look up.

    It refuses a name that looks like one of the site's own labels, unless that is the form's initial name, so
    that a stored name keeps working.
    """

    def __init__(self, existing: bool = False, label: str = "Your name", **kwargs: Any) -> None:
        self.existing, self.present_name = existing, None
        errors = {
            "required": "A name cannot be empty.",
            "max_length": f"A name can have at most {NAME_LENGTH} characters.",
        }
        super().__init__(max_length=NAME_LENGTH, label=label, error_messages=errors, **kwargs)

    def to_python(self, value: object) -> str:
        return one_line(str(value or ""))

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.present_name = form.get_initial_for_field(self, field_name)
        return super().get_bound_field(form, field_name)

    def clean(self, value: object) -> str:
        name: str = super().clean(value)
        if self.existing or name == self.present_name:
            return name
        if is_reserved(name):
            raise forms.ValidationError(
                f"“{name}” looks like one of the site’s own labels. Choose another name."
            )
        if not set(name).isdisjoint(BLANKS):
            raise forms.ValidationError(
                "That name holds an invisible character. Type it again with plain spaces."
            )
        return name


class NameForm(forms.Form):
    name = NameField()
