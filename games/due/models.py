from django.db import models


class Job(models.Model):
    """One piece of due work. A worker claims it by moving `due` later, so a crash only delays it."""

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=80, help_text="What it is about, such as a game's ID.")
    due = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0, help_text="Claims since it was scheduled.")
    owner = models.CharField(max_length=80, blank=True, help_text="Whose share of the work it comes out of.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_job_a_key")]
        indexes = [models.Index(fields=["kind", "due"])]

    def __str__(self) -> str:
        return f"{self.kind} for {self.key}"
