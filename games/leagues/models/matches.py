from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.leagues.formats.margins import How, Outcome
from games.leagues.formats.stages import FixtureState
from games.leagues.models.clubs import Member
from games.leagues.models.seasons import Entry, Season, Stage, Terms
from games.play.models import Game


class Round(Terms):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    opened = models.DateTimeField()
    extension_days = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:round", args=[self.stage.season_id, self.stage_id, self.number])


class Effort(models.IntegerChoices):
    NONE = 0
    TRIED = 1
    """The player proposed or accepted a time, or was ready at a time that was not agreed."""
    CAME = 2
    """The player was ready at the agreed time."""


class Match(models.Model):
    """A fixture: two entries' games in one round, or a bye. Everywhere else, the word is "fixture"."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    board = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    opened = models.DateTimeField(help_text="With its round, unless it was redrawn.")
    extension_days = models.PositiveSmallIntegerField(default=0, help_text="On top of its round's.")
    warned = models.BooleanField(default=False, help_text="Its players were told that the deadline is near.")

    time = models.DateTimeField(null=True, help_text="When its players mean to meet.")
    proposer = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    agreed = models.BooleanField(default=False)
    proposals = models.PositiveIntegerField(default=0, help_text="Lets a calendar replace its older event.")
    holds = models.JSONField(default=list, help_text="The start and end of each span in which no clock runs.")

    ready = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    ready_until = models.DateTimeField(null=True, help_text="How long `ready` waits to begin a live game.")
    efforts = models.JSONField(default=dict, help_text="By entry, each `Effort` to get a live game played.")

    class Meta:
        ordering = ["board"]
        constraints = [models.UniqueConstraint(fields=["round", "board"], name="one_match_a_board")]

    def __str__(self) -> str:
        return " v ".join(map(str, self.entries))

    def get_absolute_url(self) -> str:
        return reverse("leagues:match", args=[self.round.stage.season_id, self.pk])

    @property
    def season(self) -> Season:
        return self.round.stage.season

    @property
    def entries(self) -> list[Entry]:
        return [self.first, self.second] if self.second else [self.first]

    def effort_of(self, entry: Entry) -> int:
        return int(self.efforts.get(str(entry.pk), Effort.NONE))

    def credit(self, entry: Entry, effort: Effort) -> None:
        self.efforts[str(entry.pk)] = max(self.effort_of(entry), effort)

    @property
    def held_spans(self) -> list[tuple[datetime, datetime]]:
        return [(datetime.fromisoformat(start), datetime.fromisoformat(end)) for start, end in self.holds]

    @property
    def held_until(self) -> datetime | None:
        """When the clocks start again, if they are being held now."""
        return next((end for _, end in self.held_spans if end > timezone.now()), None)

    def time_unheld(self, start: datetime, end: datetime) -> timedelta:
        """Return how much of the time from `start` to `end` passed while the clocks were not held."""
        overlaps = (max(timedelta(), min(end, until) - max(start, since)) for since, until in self.held_spans)
        return max(timedelta(), end - start - sum(overlaps, timedelta()))

    @property
    def has_time_to_accept(self) -> bool:
        return bool(self.time and not self.agreed and self.time > timezone.now())

    @property
    def waiting(self) -> Entry | None:
        """The entry whose player is ready to begin a live game now, if there is one."""
        ready = self.ready_until and self.ready_until > timezone.now()
        return next((entry for entry in self.entries if ready and entry.pk == self.ready_id), None)

    @property
    def leg_to_begin(self) -> "Leg | None":
        """The live leg that begins once both players are ready, if any. Live legs are played in turn."""
        leg = next((leg for leg in self.leg_list if not leg.how), None)
        claimed = all(entry.member.can_fly for entry in self.entries)
        return leg if leg and leg.game_id is None and claimed and self.round.is_live else None

    @cached_property
    def leg_list(self) -> list["Leg"]:
        return list(self.legs.all())

    @cached_property
    def state(self) -> FixtureState:
        outcomes = tuple(leg.outcome for leg in self.leg_list)
        return FixtureState(self.round.number, self.board, self.first_id, self.second_id, outcomes)

    @property
    def fixture(self) -> FixtureState:
        """The same as `state`, under the name that programs written for an earlier release use."""
        return self.state


class Scored(models.Model):
    """A competition's own record of a game's result, which differs from the game's after a correction."""

    how = models.CharField(max_length=20, blank=True, help_text="How it ended, once it has.")
    winner = models.PositiveSmallIntegerField(null=True)
    scores = models.JSONField(null=True)
    note = models.CharField(max_length=200, blank=True)

    class Meta:
        abstract = True

    @property
    def sides(self) -> Sequence[object]:
        """Those who take side 0 and side 1."""
        raise NotImplementedError

    @property
    def scale(self) -> float:
        raise NotImplementedError

    @property
    def outcome(self) -> Outcome | None:
        if not self.how:
            return None
        scores = (self.scores[0], self.scores[1]) if self.scores else None
        return Outcome(How(self.how), self.winner, scores, self.scale)


class Leg(Scored):
    """One game of a fixture."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="legs")
    number = models.PositiveSmallIntegerField(help_text="From 0.")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="league_leg")
    stopped_games = models.ManyToManyField(
        Game, related_name="resumed_legs", help_text="Its earlier games, whose forfeits were taken back."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_leg_a_number")]

    def __str__(self) -> str:
        return f"Game {self.number + 1} of {self.match}"

    @property
    def sides(self) -> list[Entry]:
        return self.match.entries[::-1] if self.number % 2 else self.match.entries

    @property
    def scale(self) -> float:
        return self.match.round.scale


class Tally(models.Model):
    """One side's kills in one game, for the aces' board."""

    leg = models.ForeignKey(Leg, models.CASCADE, related_name="tallies")
    side = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="tallies")
    kills = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["leg", "side"], name="one_tally_a_side")]

    def __str__(self) -> str:
        return f"{self.kills} by {self.member}"
