"""The base of every form whose result a game's rules check."""

from django import forms

from rules.core.contract import InvalidData
from rules.core.faults import Path, in_words, located, sentence


class CheckedForm(forms.Form):
    def field_at(self, path: Path) -> str:
        """Return the name of the field that sets this path in the data. An unknown name blames no field."""
        return ""

    def blame(self, error: InvalidData, with_place: bool = True) -> None:
        """Show the rules' refusal beside the field that caused it, or else above the whole form."""
        why, path = located(error)
        if path and (name := self.field_at(path)) in self.fields:
            self.add_error(name, sentence(why))
        else:
            self.add_error(None, in_words(error) if with_place else sentence(why))
