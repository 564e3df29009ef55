from django.db import models

from games.play.models import Game


class Pass(models.Model):
    """A record that a lesson's goal was met in this game. It stands even if the lesson is rewritten."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        verbose_name_plural = "passes"

    def __str__(self) -> str:
        return f"A pass in {self.game_id}"
