from django.db import models


class Probe(models.Model):
    """A row that `/health` writes and then deletes, to learn whether the database takes writes."""

    filler = models.BinaryField()

    def __str__(self) -> str:
        return f"Probe {self.pk}"
