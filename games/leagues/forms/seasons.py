from collections.abc import Sequence
from datetime import date, time, timedelta
from itertools import chain
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import cached_property

from games.leagues.clubs.rosters import DIVISION_LENGTH, MOST_SEED
from games.leagues.formats.schedules import MOST_DAYS, Policy
from games.leagues.forms.fields import LineField, chosen, text_area
from games.leagues.forms.folds import Fold, Setting
from games.leagues.forms.round_lengths import RoundLength
from games.leagues.models import Club, Entry, Member, Plan, Season, Stage, Terms
from games.leagues.models.seasons import FORMAT_NAMES
from games.leagues.seasons.scenarios import offer_matching, scenario_choices, scenarios_of
from games.leagues.seasons.setup import MOST_DIVISIONS, SOLE_DIVISION
from games.play.clocks.form_field import ClockField
from games.play.clocks.time_controls import Correspondence
from games.play.lengths.forecasts import Forecast
from games.play.lengths.sources import length_of
from games.players.names import one_line
from games.players.zones import zone_names


class TermsForm(forms.Form):
    scenario = forms.ChoiceField(label="Game and scenario")
    clock = ClockField(initial=Correspondence(1), help_text="A live game begins when both players are ready.")
    scale = forms.FloatField(
        label="Lead that counts as a complete win",
        required=False,
        min_value=0.1,
        max_value=10_000,
        help_text="In victory points. Leave it empty for our estimate, which goes by the forces.",
    )

    def __init__(self, data: Any, club: Club, like: Terms | None) -> None:
        super().__init__(data)
        offers = scenarios_of(club)
        if like:
            offers.append(kept := offer_matching(offers, like))
            scale = None if like.scale == kept.scale else like.scale
            self.initial = {"scenario": kept.key, "clock": like.clock, "scale": scale}
        self.offers = {offer.key: offer for offer in offers}
        choices = scenario_choices(self.offers.values())
        self.fields["scenario"] = forms.ChoiceField(label="Game and scenario", choices=choices)

    @property
    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        return self.offers[data["scenario"]].terms(data["clock"], data["scale"])

    def forecast(self, games: int) -> Forecast | None:
        """Return the length of a fixture of this many games, at the scenario and the clock that are shown."""
        offer = self.offers[chosen(self, "scenario") or next(iter(self.offers))]
        length = length_of(offer.ruleset, offer.scenario)
        return Forecast(length, chosen(self, "clock"), games) if length else None


class PlanForm(TermsForm):
    number = forms.TypedChoiceField()
    field_order = ["number"]

    def __init__(self, data: Any, season: Season, rounds: Sequence[int]) -> None:
        super().__init__(data, season.club, season)
        choices = [*((number, f"Round {number}") for number in rounds), (Plan.PLAY_OFFS, "The play-offs")]
        self.fields["number"] = forms.TypedChoiceField(label="Round", choices=choices, coerce=int)


def _number(label: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


class SeasonForm(TermsForm):
    name = LineField(label="Season’s name", max_length=60)
    format = forms.ChoiceField(choices=FORMAT_NAMES.items(), initial=next(iter(FORMAT_NAMES)))
    legs = forms.TypedChoiceField(
        label="A fixture is",
        coerce=int,
        choices=[(1, "One game; sides even out"), (2, "Two games, with sides swapped")],
        initial=1,
        help_text="Two games suit a lopsided scenario. They are decided on total victory points.",
    )
    swiss_rounds = _number(
        "Swiss rounds", 1, 30, required=False, help_text="Empty gives enough to find a winner."
    )
    rated = forms.BooleanField(
        label="Rate games between players who have accounts", required=False, initial=True
    )

    divisions = forms.CharField(
        widget=text_area(3),
        initial=SOLE_DIVISION,
        help_text="One on each line, the highest first. A new season lists them in the order of the "
        "roster’s rows, so check the order. Moving a line moves its players with it.",
    )
    places = _number("Promoted and relegated", 0, 16, initial=1, help_text="Between each pair of divisions.")
    promotion_play_off = forms.BooleanField(
        label="The next in line play off for one more place", required=False
    )
    title_play_off = forms.TypedChoiceField(
        label="The title goes to",
        coerce=int,
        choices=[(0, "The top of the standings"), *((n, f"A play-off of the top {n}") for n in (2, 4, 8))],
        initial=0,
    )

    start_day = forms.DateField(label="First day", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    start_time = forms.TimeField(
        label="Time on the first day", widget=forms.TimeInput({"type": "time"}, "%H:%M"), initial=time(19)
    )
    zone = forms.ChoiceField(
        label="Time zone",
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(zone_names())],
        initial=timezone.get_current_timezone_name,
    )
    round_days = _number("Days to play a round", 1, MOST_DAYS, required=False)
    every_days = _number(
        "Days between openings",
        1,
        MOST_DAYS,
        required=False,
        help_text="Empty opens a round as soon as an earlier one ends.",
    )
    at_once = _number("Rounds open at once", 1, 16, initial=1, help_text="More shortens a round robin.")
    policy = forms.ChoiceField(
        label="At the deadline",
        choices=[
            (Policy.AS_IT_STANDS.value, "Score the game as it stands"),
            (Policy.FORFEIT.value, "The slower player forfeits"),
        ],
        initial=Policy.AS_IT_STANDS.value,
    )

    FIRST = ("name", "format", "start_day", "scenario", "clock")
    FOLDS = {
        "Divisions and play-offs": ("divisions", "places", "promotion_play_off", "title_play_off"),
        "Rounds and deadlines": ("round_days", "policy", "swiss_rounds", "at_once", "every_days"),
        "Fixtures and scoring": ("legs", "scale", "rated"),
        "Time of day and time zone": ("start_time", "zone"),
    }
    SETTINGS = tuple(
        name
        for name in chain(FIRST, *FOLDS.values())
        if name not in ("scenario", "clock", "scale", "divisions")
    )

    def __init__(self, data: Any, season: Season, divisions: Sequence[str]) -> None:
        """Fill the form in from the season or, if the season is new, from the one before it."""
        like = season if season.pk else season.previous
        super().__init__(data, season.club, like)
        self.season = season
        self.initial = {
            **self.initial,
            "divisions": "\n".join(divisions),
            **({name: getattr(like, name) for name in self.SETTINGS} if like else {}),
        }
        if not season.pk:
            name = f"Season {season.club.seasons.count() + 1}"
            self.initial |= {"name": name, "start_day": timezone.localdate() + timedelta(days=7)}
        # The default is only a placeholder, so that following the scenario never replaces what was typed.
        self.fields["round_days"].widget.attrs["placeholder"] = self.round_length.default_days
        context = {"round_length": self.round_length}
        self["clock"].help_text = render_to_string("leagues/fixture_length.html", context)
        self["round_days"].help_text = render_to_string("leagues/deadline_fit.html", context)

    @cached_property
    def round_length(self) -> RoundLength:
        return RoundLength(self.forecast(chosen(self, "legs") or 1), chosen(self, "round_days"))

    @property
    def first_questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FIRST]

    @property
    def folds(self) -> list[Fold]:
        return [Fold(title, [self._setting(name) for name in names]) for title, names in self.FOLDS.items()]

    def _setting(self, name: str) -> Setting:
        default = self.fields[name].initial
        # A saved season holds the number of days that its empty field stood for.
        if name == "round_days" and self.round_length.typed_days:
            default = self.round_length.default_days
        return Setting(self[name], default() if callable(default) else default, self["format"].value())

    def clean_divisions(self) -> list[str]:
        names = list(filter(None, map(one_line, self.cleaned_data["divisions"].splitlines())))
        if not 1 <= len(names) <= MOST_DIVISIONS:
            raise forms.ValidationError(f"A season has from 1 to {MOST_DIVISIONS} divisions.")
        if max(map(len, names)) > DIVISION_LENGTH:
            raise forms.ValidationError(f"A division’s name can have at most {DIVISION_LENGTH} characters.")
        if len({name.casefold() for name in names}) < len(names):
            raise forms.ValidationError("Two divisions have the same name.")
        return names

    def clean_round_days(self) -> int:
        return self.round_length.days

    def clean_start_day(self) -> date:
        day: date = self.cleaned_data["start_day"]
        if abs(day - timezone.localdate()) > timedelta(days=2 * 365):
            raise forms.ValidationError("Choose a day within two years of today.")
        return day

    def filled_in(self) -> Season:
        """Return the season with the form's settings on it, without saving it."""
        for name, value in ({name: self.cleaned_data[name] for name in self.SETTINGS} | self.terms).items():
            setattr(self.season, name, value)
        return self.season


class LineUpForm(forms.Form):
    def __init__(self, data: Any, season: Season, members: Sequence[Member]) -> None:
        super().__init__(data)
        self.members, self.stages = members, {str(stage.pk): stage for stage in season.stages.all()}
        choices = [*((key, stage.name) for key, stage in self.stages.items()), ("out", "Not playing")]
        entries: dict[int, Entry] = {entry.member_id: entry for entry in season.entries.all()}
        for member in members:
            entry = entries.get(member.pk)
            self.fields[f"division-{member.pk}"] = forms.ChoiceField(
                choices=choices, required=False, initial=entry.division_id if entry else "out"
            )
            self.fields[f"seed-{member.pk}"] = _number(
                "Seed", 1, MOST_SEED, required=False, initial=entry.seed if entry else member.seed
            )

    @property
    def rows(self) -> list[tuple[Member, forms.BoundField, forms.BoundField]]:
        return [(member, self[f"division-{member.pk}"], self[f"seed-{member.pk}"]) for member in self.members]

    @property
    def places(self) -> dict[Member, tuple[Stage | None, int | None]]:
        """Each member's chosen division and seed, without anyone who joined after the form was drawn."""
        data = self.cleaned_data
        return {
            member: (self.stages.get(chosen), data[f"seed-{member.pk}"])
            for member in self.members
            if (chosen := data[f"division-{member.pk}"])
        }


class SubstituteForm(forms.Form):
    def __init__(self, data: Any, season: Season, entry: Entry | None = None) -> None:
        """Offer the members with no entry. A member who was replaced is offered only their old entry."""
        super().__init__(data)
        others = season.entries.exclude(pk=entry.pk) if entry else season.entries.all()
        members = season.club.members.filter(left=False).exclude(entries__season=season)
        self.fields["member"] = forms.ModelChoiceField(
            members.exclude(former_entries__in=others).order_by("name"),
            help_text="Members with no place in this season. Add anyone else to the roster first.",
        )


class LateEntryForm(SubstituteForm):
    def __init__(self, data: Any, season: Season, divisions: Sequence[Stage]) -> None:
        super().__init__(data, season)
        self.fields["division"] = forms.ModelChoiceField(
            season.stages.filter(pk__in=[each.pk for each in divisions]), empty_label=None
        )
