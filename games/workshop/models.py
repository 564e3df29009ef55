from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from games.play.models import new_game_id
from games.players.models import Player
from rules.core.contract import AnyRuleset
from rules.core.tallies import Tally
from rules.registry import ruleset_named


class Design(models.Model):
    """A player's own aircraft or missile. A scenario or an aircraft that uses it takes a copy."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="designs")
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=60)
    data = models.JSONField()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("workshop:design", args=[self.pk])


class OwnScenario(models.Model):
    """A player's own scenario. Games, league rounds and balance runs copy it, so edits never reach them."""

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="scenarios")
    ruleset_slug = models.CharField(max_length=40)
    title = models.CharField(max_length=100)
    data = models.JSONField()
    shared = models.BooleanField(default=False, help_text="Anyone with its link can see, play and copy it.")
    club = models.ForeignKey("leagues.Club", models.SET_NULL, null=True, blank=True, related_name="scenarios")
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("workshop:scenario", args=[self.pk])

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.ruleset_slug)

    @cached_property
    def scenario(self) -> Any:
        return self.ruleset.load_scenario(self.data)


class Run(models.Model):
    """A scenario flown many times by one computer pilot on both sides."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="balance_runs")
    scenario = models.ForeignKey(OwnScenario, models.SET_NULL, null=True, related_name="runs")
    ruleset_slug = models.CharField(max_length=40)
    data = models.JSONField(help_text="The scenario as it was.")
    digest = models.CharField(max_length=16, default="", db_index=True, help_text="Of the scenario.")
    pilot = models.CharField(max_length=20)
    wanted = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    tally_data = models.JSONField(default=dict)
    running = models.BooleanField(default=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.played} of {self.wanted} games"

    @property
    def tally(self) -> Tally:
        return Tally.from_json(self.tally_data)
