"""The time against which every game's clocks are read."""

from datetime import datetime

from django.db import models
from django.utils import timezone

from games.play.store import sql


class Uptime(models.Model):
    """The seconds for which the site has been up. Clocks are read against this, so they stop in an outage."""

    RECONNECTING = 5
    """The seconds that clocks get back after an outage, while pages find the site again."""

    seconds = models.FloatField(default=0, help_text="At the latest beat.")
    beat = models.DateTimeField()
    patience = models.FloatField(default=0, help_text="A longer silence after the beat is an outage.")

    def __str__(self) -> str:
        return f"Up for {self.seconds:.0f} s"

    def at(self, moment: datetime) -> float:
        silence = (moment - self.beat).total_seconds()
        return self.seconds + (max(0, silence) if silence < self.patience else -self.RECONNECTING)

    @classmethod
    def read(cls) -> float:
        uptime = sql.uptime(cls)
        return uptime.at(timezone.now()) if uptime else -cls.RECONNECTING
