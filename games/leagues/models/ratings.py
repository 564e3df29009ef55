from django.db import models

from games.leagues.ratings.formula import Rating
from games.play.models import Game
from games.players.models import Player


class RatedResult(models.Model):
    """How one rated game counts towards ratings. The IDs give the order in which the games ended."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="rated_result")
    ruleset_slug = models.CharField(max_length=40)
    how = models.CharField(max_length=20)
    winner = models.PositiveSmallIntegerField(null=True)
    begun = models.BooleanField(help_text="Both sides moved.")
    applied = models.BooleanField(default=False, help_text="Its rating changes are up to date.")
    ended = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["ruleset_slug", "applied"])]

    def __str__(self) -> str:
        return f"The result of {self.game_id}"


class RatingChange(models.Model):
    """A player's rating after one result. Their latest in a ruleset is their present rating."""

    result = models.ForeignKey(RatedResult, models.CASCADE, related_name="changes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes")
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating.shown}"

    @property
    def rating(self) -> Rating:
        return Rating(self.mu, self.sigma, self.games)
