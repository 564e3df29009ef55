from typing import Any

from django import forms

from games.leagues.forms.fields import LineField, text_area
from games.leagues.models import Role
from games.leagues.rosters import read_roster
from games.players.models import NAME_LENGTH
from games.players.names import NameField
from games.spreadsheets import MOST_BYTES, SpreadsheetError


class ClubForm(forms.Form):
    name = LineField(label="Club’s name", max_length=60)
    about = forms.CharField(max_length=2000, required=False, widget=text_area(4))
    open = forms.BooleanField(
        label="Anyone can join",
        required=False,
        initial=True,
        help_text="Otherwise people need a link from you. Anyone can see the tables either way.",
    )


class FoundingForm(ClubForm):
    founder = NameField()


class ClosingForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to close the club."},
    )


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label="Announcement", max_length=2000, widget=text_area(6), help_text="It is mailed to members too."
    )


class MemberForm(forms.Form):
    name = LineField(max_length=NAME_LENGTH)
    email = forms.EmailField(required=False, max_length=254, help_text="Only organisers see it.")
    role = forms.TypedChoiceField(
        choices=Role.choices, coerce=int, help_text="Organisers run the club. Owners also give out roles."
    )


class RosterForm(forms.Form):
    """Cleans to a `roster`."""

    file = forms.FileField(label="A CSV file", required=False)
    rows = forms.CharField(
        label="Or paste rows from a spreadsheet",
        required=False,
        strip=False,
        widget=text_area(8, placeholder="Name, Email, Division, Seed", spellcheck="false"),
        help_text="Only the name is needed. Nothing is stored until you have seen a preview.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            if not data["file"] and not data["rows"].strip():
                raise forms.ValidationError("Choose a file, or paste some rows.")
            try:
                source = data["file"].read(MOST_BYTES + 1) if data["file"] else data["rows"]
                data["roster"] = read_roster(source, NAME_LENGTH)
            except SpreadsheetError as error:
                raise forms.ValidationError(str(error)) from error
        return data
