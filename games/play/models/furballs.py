"""A furball's ready room, and the people in it."""

from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from games.play.clocks.time_controls import TimeControl, load_control
from games.play.models.games import Game, new_game_id
from games.players.models import Player
from rules.core.contract import AnyRuleset
from rules.registry import ruleset_named


class Furball(models.Model):
    """A ready room, whose one link fills the seats of a team game. It opens again for each rematch."""

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    host = models.ForeignKey(Player, models.CASCADE, related_name="furballs")
    ruleset_slug = models.CharField(max_length=40)
    scenario_data = models.JSONField()
    title = models.CharField(max_length=100)
    handicap = models.FloatField(null=True, blank=True, help_text="The points that make it fairer, if any.")
    pilot = models.CharField(max_length=20, help_text="The computer pilot that flies the empty seats.")
    listed = models.BooleanField(default=True)
    private = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    aids = models.BooleanField(default=True)
    clock_data = models.JSONField(null=True, blank=True)

    is_open = models.BooleanField(default=True, help_text="It is gathering people for its next game.")
    game = models.OneToOneField(
        Game, models.CASCADE, null=True, related_name="furball", help_text="The latest that it started."
    )
    version = models.PositiveIntegerField(default=0, help_text="Grows with each change.")
    updated = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Furball in {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("play:furball", args=[self.id])

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.ruleset_slug)

    @cached_property
    def scenario(self) -> Any:
        return self.ruleset.load_scenario(self.scenario_data)

    @property
    def control(self) -> TimeControl | None:
        return load_control(self.clock_data)


class Standing(models.TextChoices):
    """How a person stands in a furball."""

    FLYING = "flying"
    """They have a seat, or wait for one."""
    WATCHING = "watching"
    REMOVED = "removed"


class Flyer(models.Model):
    """A person who has come to a furball's ready room."""

    furball = models.ForeignKey(Furball, models.CASCADE, related_name="flyers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.FLYING)
    is_away = models.BooleanField(default=False, help_text="They have not come back for the rematch.")
    seat = models.CharField(max_length=40, blank=True, help_text="Its key. For someone away, their last.")
    asks = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="Whom they have asked to swap."
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["furball", "player"], name="one_flyer_a_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.furball}"

    @property
    def is_present(self) -> bool:
        return self.standing != Standing.REMOVED and not self.is_away
