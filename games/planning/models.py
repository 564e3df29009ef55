from django.db import models

from games.play.models import Game
from games.players.models import Player


class SavedLine(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    owner = models.ForeignKey(Player, models.CASCADE, related_name="lines")
    letter = models.CharField(max_length=1)
    shared = models.BooleanField(default=False, help_text="The owner’s team can see it.")
    course = models.BinaryField(help_text="Its moves, as games.planning.courses packs them.")
    branch = models.CharField(max_length=10, blank=True, help_text="The key of its first move of its own.")
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Line {self.letter} in {self.game_id}"


class Notepad(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="notepads")
    text = models.TextField(blank=True)
    shared = models.BooleanField(default=False, help_text="The owner’s team can read it.")
    version = models.PositiveIntegerField(default=0)
    tab = models.CharField(
        max_length=20, blank=True, help_text="The browser tab that wrote all of this version."
    )
    serial = models.PositiveIntegerField(default=0, help_text="That tab’s count of its requests.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "owner"], name="one_notepad_a_game")]

    def __str__(self) -> str:
        return f"Notepad in {self.game_id}"
