from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from games.leagues.formats.divisions import Movement
from games.leagues.formats.registry import FORMATS, Format
from games.leagues.formats.schedules import Policy, Schedule
from games.leagues.models.clubs import Club, Member
from games.play.clocks.time_controls import Live, TimeControl, describe, load_control
from rules.core.contract import AnyRuleset
from rules.registry import ruleset_named

FORMAT_NAMES = {slug: format.title for slug, format in FORMATS.items()}


class Terms(models.Model):
    """What is played in a round. The scenario is stored whole, so no later change to it reaches a season."""

    ruleset_slug = models.CharField(max_length=40)
    scenario_data = models.JSONField()
    scenario_title = models.CharField(max_length=100)
    clock_data = models.JSONField(null=True)
    scale = models.FloatField(help_text="The lead in victory points that counts as a complete win.")

    class Meta:
        abstract = True

    @property
    def terms(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.ruleset_slug)

    @property
    def scenario(self) -> Any:
        return self.ruleset.load_scenario(self.scenario_data)

    @property
    def clock(self) -> TimeControl | None:
        return load_control(self.clock_data)

    @property
    def is_live(self) -> bool:
        return isinstance(self.clock, Live)

    @property
    def terms_text(self) -> str:
        return f"{self.ruleset.title} · {self.scenario_title} · {describe(self.clock)}"


class Season(Terms):
    """One competition of a club. Its own terms hold for every round that has no `Plan`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=60)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="following")

    format = models.CharField(max_length=20, choices=FORMAT_NAMES)
    legs = models.PositiveSmallIntegerField(default=1)
    swiss_rounds = models.PositiveSmallIntegerField(null=True)
    rated = models.BooleanField(default=True)
    places = models.PositiveSmallIntegerField(default=1, help_text="How many go up, and how many down.")
    promotion_play_off = models.BooleanField(default=False)
    title_play_off = models.PositiveSmallIntegerField(default=0, help_text="How many play in it.")

    start_day = models.DateField()
    start_time = models.TimeField()
    zone = models.CharField(max_length=64)
    round_days = models.PositiveSmallIntegerField()
    every_days = models.PositiveSmallIntegerField(null=True)
    at_once = models.PositiveSmallIntegerField(default=1)
    policy = models.CharField(max_length=20)

    started = models.BooleanField(default=False)
    finished = models.DateTimeField(null=True)
    champion = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="titles")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:season", args=[self.pk])

    @property
    def format_rules(self) -> Format:
        return FORMATS[self.format]

    @property
    def is_followed(self) -> bool:
        """Whether the next season has been set up from this one. It asks the database each time."""
        return Season.objects.filter(previous=self).exists()

    @property
    def schedule(self) -> Schedule:
        start = datetime.combine(self.start_day, self.start_time)
        return Schedule(start, ZoneInfo(self.zone), self.round_days, self.every_days, self.at_once)

    @property
    def opens(self) -> datetime:
        return self.schedule.earliest_opening(self.format_rules, 1)

    @property
    def movement(self) -> Movement:
        return Movement(self.places, self.promotion_play_off)

    @property
    def deadline_policy(self) -> Policy:
        return Policy(self.policy)

    @property
    def is_knockout(self) -> bool:
        return self.format_rules.is_knockout

    @property
    def status(self) -> str:
        return "Finished" if self.finished else "In progress" if self.started else "Not started"


class Plan(Terms):
    """Terms that replace the season's own for one round, in every division."""

    PLAY_OFFS = 0

    season = models.ForeignKey(Season, models.CASCADE, related_name="plans")
    number = models.PositiveSmallIntegerField(help_text="The round's, or 0 for the play-offs.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_plan_a_round")]

    def __str__(self) -> str:
        return self.terms_text


class StageKind(models.TextChoices):
    DIVISION = "division"
    TITLE = "title"
    PROMOTION = "promotion"


class Stage(models.Model):
    """A division or a play-off. Divisions are made from the top down, so their ids give their order."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="stages")
    kind = models.CharField(max_length=10, choices=StageKind, default=StageKind.DIVISION)
    name = models.CharField(max_length=80)
    field = models.JSONField(default=list, help_text="A play-off's entries, best seed first.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:stage", args=[self.season_id, self.pk])

    @property
    def is_division(self) -> bool:
        return self.kind == StageKind.DIVISION


class Entry(models.Model):
    """A member's place in a season. A substitute takes the entry over, with its results."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    division = models.ForeignKey(Stage, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    replaced = models.ManyToManyField(Member, related_name="former_entries")
    seed = models.PositiveSmallIntegerField(null=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="one_entry_a_member")]

    def __str__(self) -> str:
        return self.member.name
