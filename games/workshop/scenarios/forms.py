"""The forms that edit a player's scenario. Whatever the player leaves alone in a form stays as it was."""

from copy import deepcopy
from typing import Any

from django import forms

from games.boards.forms.checked import CheckedForm
from games.players.names import one_line
from games.workshop.designs import flown_in, on_offer
from games.workshop.models import OwnScenario
from games.workshop.scenarios.files import slots
from rules.core.contract import Json
from rules.core.faults import Path

PRIVATE, LINK = "private", "link"


class Text(forms.CharField):
    """A text field that does not count the browser's changes to spaces and line breaks as an edit."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n").replace("\r", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        shown = self.to_python(initial)
        return self.to_python(data) not in (shown, shown.replace("\n", "") if self.is_one_line else shown)

    @property
    def is_one_line(self) -> bool:
        return not isinstance(self.widget, forms.Textarea)


class DetailsForm(CheckedForm):
    title = Text(max_length=60)
    briefing = Text(required=False, max_length=2000, widget=forms.Textarea({"rows": 4}))

    def __init__(self, own: OwnScenario, data: Any = None) -> None:
        audience = str(own.club_id or (LINK if own.shared else PRIVATE))
        super().__init__(data, initial={**own.data, "audience": audience})
        self.own, self.kind = own, flown_in(own.ruleset_slug)
        clubs = dict(own.owner.memberships.filter(left=False).values_list("club", "club__name"))
        if own.club:
            clubs[own.club.pk] = own.club.name
        audiences = [(PRIVATE, "Only me"), (LINK, "Anyone with its link")]
        audiences += [(str(club), f"{name}, for its leagues") for club, name in clubs.items()]
        self.fields["audience"] = forms.ChoiceField(label="Who can see and play it", choices=audiences)
        self.places: dict[str, Path] = {}
        if self.kind:
            self.aircraft = on_offer(self.kind, own.owner)
            mine = set(own.owner.designs.filter(kind=self.kind.slug).values_list("name", flat=True))
            groups = [
                (title, [(name, name) for name in self.aircraft if (name in mine) == wanted])
                for title, wanted in (("Your own", True), ("The game’s", False))
            ]
            for number, (path, slot) in enumerate(slots(own.ruleset_slug, own.data), 1):
                choices = [("", f"{slot[self.kind.place]['name']}, as it is"), *groups]
                label = f"{slot['name']}: aircraft" if "name" in slot else f"Aircraft {number}"
                self.places[f"aircraft_{number}"] = path
                self.fields[f"aircraft_{number}"] = forms.ChoiceField(
                    label=label, choices=choices, required=False
                )

    def field_at(self, path: Path) -> str:
        """Return the name of the field to blame for an error at this path in the scenario's data.

        A rule that compares aircraft may point at one that the player left alone. The first aircraft that the
        player swapped is then blamed instead.
        """
        swapped = [name for name in self.places if name in self.changed_data]
        if path[0] in ("title", "briefing") or not swapped:
            return str(path[0])
        here = (name for name in swapped if path[: len(self.places[name])] == self.places[name])
        return next(here, swapped[0])

    def apply(self) -> Json:
        """Set who can see the scenario, and return its data with the form's changes. Nothing is saved yet."""
        chosen, own = self.cleaned_data, self.own
        data: Json = deepcopy(own.data)
        texts = {"title": one_line(chosen["title"]), "briefing": chosen["briefing"]}
        data |= {name: text for name, text in texts.items() if name in self.changed_data}
        for number, (_, slot) in enumerate(slots(own.ruleset_slug, data), 1):
            if self.kind and (name := chosen[f"aircraft_{number}"]):
                slot[self.kind.place] = self.aircraft[name]
        own.shared = chosen["audience"] == LINK
        own.club_id = int(chosen["audience"]) if chosen["audience"].isdecimal() else None
        return data


class FileForm(CheckedForm):
    toml = forms.CharField(
        label="The scenario’s file", widget=forms.Textarea({"rows": 30, "spellcheck": "false"})
    )
