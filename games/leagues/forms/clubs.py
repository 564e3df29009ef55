from django import forms

from games.leagues.clubs.rosters import holds_an_address
from games.leagues.forms.fields import LineField, text_area
from games.leagues.models import Role
from games.players.names import NameField


class ClubForm(forms.Form):
    name = LineField(label="Club’s name", max_length=60)
    about = forms.CharField(max_length=2000, required=False, widget=text_area(4))
    open = forms.BooleanField(
        label="Anyone can join",
        required=False,
        initial=True,
        help_text="Otherwise people need a link from you. Anyone can see the standings either way.",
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
    name = NameField(label="Name")
    email = forms.EmailField(required=False, max_length=254, help_text="Only organisers see it.")
    role = forms.TypedChoiceField(
        choices=Role.choices, coerce=int, help_text="Organisers run the club. Owners also give out roles."
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" in self.changed_data and holds_an_address(name):
            raise forms.ValidationError("Everyone sees this name, so it cannot hold an email address.")
        return name
