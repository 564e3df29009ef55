from uuid import uuid4

from django.db import models

from games.players.models import Player


class Topic(models.TextChoices):
    """What a notice is about. `Player` has a preference for each topic, such as `mail_turn`."""

    TURN = "turn", "your turn"
    CLOCK = "clock", "your time running out"
    INVITATION = "invitation", "challenges and invitations"
    LEAGUE = "league", "your clubs and leagues"
    REPORT = "report", "after-action reports"


class Letter(models.Model):
    """Mail that is waiting to be sent: a notice on a `topic`, or a requested link for an `address`."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="letters")
    naming = models.ManyToManyField(Player, related_name="letters_naming", help_text="Others whom it names.")
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    address = models.EmailField(blank=True)
    subject = models.TextField()
    body = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.subject
