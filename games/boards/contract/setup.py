"""What the page for setting up one's own fight asks of a game."""

from collections.abc import Mapping
from typing import Any

from django import forms


class SetupForm(forms.Form):
    """Every option of a game, for people who set up their own fight."""

    def __init__(self, *args: Any, editing: Any = None, **options: Any) -> None:
        """`editing` is a stored scenario that the form changes. What the form has no field for is kept."""
        super().__init__(*args, **options)
        self.editing = editing

    def scenario(self) -> Any:
        """The scenario that a valid form describes."""
        raise NotImplementedError

    def _value(self, name: str) -> Any:
        """As given, or the field's default."""
        return self.cleaned_data.get(name, self.fields[name].initial)

    @classmethod
    def query_for(cls, scenario: Any) -> Mapping[str, str]:
        """The values that fill the form in with one of the game's own scenarios."""
        raise NotImplementedError
