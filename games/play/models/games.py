"""A game, with its seats, invitations, queued moves and rows."""

import secrets
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from msgspec import Struct, json

from games.caches import ByteCache
from games.play.clocks.clock import Clock
from games.play.clocks.time_controls import TimeControl, load_control
from games.play.models.uptime import Uptime
from games.play.store import sql
from games.players.models import Player
from rules.core.contract import AnyRuleset, Scores
from rules.core.data import dump, load
from rules.core.queues import Queue, Stop
from rules.core.records import Ending, Winner
from rules.registry import ruleset_named

SCENARIO_SWELLING = 8
"""About how many times more memory a scenario and its key take than its JSON does."""

_scenarios: ByteCache[Any] = ByteCache(megabytes=4)


def new_game_id() -> str:
    """Return a random ID of 60 bits. Anyone who knows a game's ID can watch it, unless it is private."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(12))


def new_token() -> str:
    return secrets.token_hex(16)


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"


class Offer(Struct, frozen=True, omit_defaults=True):
    side: int
    seconds: int = 0
    """The length of the pause that is offered, in seconds."""
    until: float = 0
    """The `Uptime` at which a claim of abandonment wins the game, if it is still unanswered."""
    player: int = 0
    """The ID of whoever would give up their seats."""


class Ruling(Struct, frozen=True, omit_defaults=True):
    """An organiser's result, which counts in place of a finished game's own ending."""

    winner: Winner
    scores: Scores | None = None
    """The scores that count. If this is None, the scores on the board do."""
    both_lose: bool = False
    annulled: bool = False
    """The game counts for nobody, like one that was aborted."""


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    ruleset_slug = models.CharField(max_length=40)
    scenario_data = models.JSONField()
    title = models.CharField(max_length=100)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted_games")
    listed = models.BooleanField(default=True, help_text="Shown in the lobby for anyone to watch.")
    private = models.BooleanField(default=False, help_text="Only its players and its host can see it.")
    rated = models.BooleanField(default=False)
    aids = models.BooleanField(default=True, help_text="Its choices show their shot and risk.")
    arranged = models.BooleanField(
        default=False, help_text="Set by an organiser, and not for players to undo."
    )
    clock_data = models.JSONField(null=True, blank=True, help_text="Its time control, unless it is untimed.")
    bids = models.JSONField(null=True, blank=True, help_text="Blue's and Red's, if sides went by bid.")
    lesson = models.CharField(max_length=40, blank=True, help_text="The flight school lesson that it is.")
    forked = models.BooleanField(default=False, help_text="Began from a copied position.")
    imported = models.BooleanField(default=False, help_text="Opened from an uploaded record.")

    status = models.CharField(max_length=10, choices=Status)
    seq = models.PositiveIntegerField(default=0, help_text="The number of the latest row.")
    version = models.PositiveIntegerField(default=0, help_text="Grows with each row and each change of seat.")
    deciding = models.CharField(max_length=40, blank=True, help_text="The key of the seat that is to move.")
    waiting_since = models.DateTimeField(default=timezone.now, help_text="The last sign of life in the game.")
    clock_state = models.JSONField(null=True, blank=True, help_text="Its clocks, once they have started.")
    offers_data = models.JSONField(default=dict, blank=True, help_text="Those that stand, by kind.")
    ending_data = models.JSONField(null=True)
    ruling_data = models.JSONField(null=True, blank=True, help_text="An organiser's result, if it has one.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    secret = models.CharField(max_length=300, blank=True, help_text="Of the dice. Shown only at the end.")
    commitment = models.CharField(max_length=300, blank=True)
    rolled = models.PositiveIntegerField(default=0)
    pilot_seed = models.CharField(max_length=32, default=new_token)
    dictionary = models.BinaryField(help_text="What this game's rows are compressed against. Never changes.")

    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["status", "listed", "-updated"])]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("play:table", args=[self.id])

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.ruleset_slug)

    @cached_property
    def scenario(self) -> Any:
        """The scenario, which is loaded once for all the games that share it."""
        key = self.ruleset_slug, json.encode(self.scenario_data)
        if (scenario := _scenarios.get(key)) is None:
            scenario = self.ruleset.load_scenario(self.scenario_data)
            _scenarios.put(key, scenario, SCENARIO_SWELLING * len(key[1]))
        return scenario

    @cached_property
    def rows_in_hand(self) -> dict[int, bytes]:
        """The packed rows, by `seq`, that this copy of the game has written, or has read as its latest."""
        return {}

    @property
    def ending(self) -> Ending | None:
        return load(self.ending_data, Ending) if self.ending_data else None

    @property
    def ruling(self) -> Ruling | None:
        return load(self.ruling_data, Ruling) if self.ruling_data else None

    @property
    def result(self) -> Ending | None:
        """The result that counts, which is an organiser's ruling or else the game's own ending."""
        ending, ruling = self.ending, self.ruling
        if not (ending and ruling):
            return ending
        if ruling.annulled:
            return Ending(None, ending.scores, "abandoned")
        return Ending(ruling.winner, ruling.scores or ending.scores, "ruling")

    @cached_property
    def control(self) -> TimeControl | None:
        return load_control(self.clock_data)

    @property
    def clock(self) -> Clock | None:
        return load(self.clock_state, Clock) if self.clock_state else None

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.clock_state = dump(clock)

    @cached_property
    def now(self) -> float:
        """The present `Uptime`. It is read once, so that a change is judged and timed at the same moment."""
        return Uptime.read()

    @property
    def offers(self) -> dict[str, Offer]:
        return {kind: load(data, Offer) for kind, data in self.offers_data.items()}

    def note_offer(self, kind: str, offer: Offer) -> None:
        self.offers_data[kind] = dump(offer)

    def drop_offers(self, *kinds: str) -> None:
        self.offers_data = {kind: data for kind, data in self.offers_data.items() if kind not in kinds}

    @property
    def revealed_secret(self) -> str:
        return self.secret if self.status == Status.FINISHED else ""

    def _is_prefetched(self, relation: str) -> bool:
        return relation in getattr(self, "_prefetched_objects_cache", ())

    @cached_property
    def seating(self) -> list["Seat"]:
        if self._is_prefetched("seats"):
            return list(self.seats.all())
        return sql.seats(Seat, self.pk)

    @cached_property
    def latest_queues(self) -> dict[int | None, "MoveQueue"]:
        """Each player's latest queue, by their ID. It may have stopped."""
        queues = self.queues.all() if self._is_prefetched("queues") else sql.queues(MoveQueue, self.pk)
        return {queue.player_id: queue for queue in queues}

    @property
    def deciding_seat(self) -> "Seat | None":
        if self.status != Status.PLAYING:
            return None
        for seat in self.seating:
            if seat.key == self.deciding:
                return seat
        raise LookupError(f"Game {self.pk} has no seat {self.deciding}")

    def seats_of(self, player_id: int | None) -> list["Seat"]:
        return [seat for seat in self.seating if player_id and seat.player_id == player_id]

    def awaits(self, player_id: int | None) -> bool:
        held = self.seats_of(player_id)
        return self.status == Status.PLAYING and any(seat.key == self.deciding for seat in held)

    @property
    def deciders(self) -> list[Player]:
        """The people who can make the next move: more than one if team-mates share the seat."""
        if self.status != Status.PLAYING:
            return []
        return [seat.player for seat in self.seating if seat.player and seat.key == self.deciding]

    def holders_of(self, key: str) -> str:
        return ", ".join(seat.holder for seat in self.seating if seat.key == key and seat.holder)


class Invitation(models.Model):
    """The right to take one or more empty seats. It is deleted when someone claims it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    public = models.BooleanField(default=False, db_index=True, help_text="Offered to anyone in the lobby.")
    reserved_for = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    declined = models.BooleanField(default=False, help_text="Whoever it was kept for has turned it down.")
    decliner = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    bid = models.FloatField(null=True, blank=True, help_text="The host's, sealed, if the sides go by bid.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Invitation to {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("play:invitation", args=[self.game_id, self.token])


def pilot_label(pilot: str) -> str:
    """Return what players see a computer pilot called. "book" would mean nothing to a newcomer."""
    return f"Computer ({'standard' if pilot == 'book' else pilot})"


class MoveQueue(models.Model):
    """A player's queued moves in one game. Once it has stopped, it is kept to tell them what it did."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="queues")
    player = models.ForeignKey(Player, models.CASCADE, related_name="queues")
    title = models.CharField(max_length=40, blank=True, help_text="The name of the line that it came from.")
    plan_data = models.JSONField(help_text="What is left of it.")
    began = models.PositiveIntegerField(help_text="The game's latest row when it was queued.")
    seq = models.PositiveIntegerField(help_text="The latest row that it has taken note of.")
    played = models.JSONField(default=list, help_text="The first and the last row of each move that it made.")
    stop_data = models.JSONField(null=True, help_text="Why it stopped, if it has.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Queued moves in {self.game_id}"

    @property
    def plan(self) -> Queue:
        return load(self.plan_data, Queue)

    @property
    def stop(self) -> Stop | None:
        return load(self.stop_data, Stop) if self.stop_data else None

    @property
    def rows(self) -> set[int]:
        """The `seq` of each row that the queue played."""
        return {seq for first, last in self.played for seq in range(first, last + 1)}


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=40)
    mate = models.PositiveSmallIntegerField(
        default=0, help_text="Team-mates who share a seat have a row each."
    )
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    pilot = models.CharField(max_length=20, blank=True, help_text="The computer pilot that holds it.")
    orders = models.JSONField(default=dict, blank=True, help_text="Its standing orders, by name.")
    queue = models.ForeignKey(
        MoveQueue, models.SET_NULL, null=True, blank=True, related_name="seats", help_text="Until it stops."
    )
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="seats")
    from_lobby = models.BooleanField(default=False, help_text="Its player took it from the lobby.")
    recorded_name = models.CharField(max_length=300, blank=True, help_text="From an uploaded record.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "key", "mate"], name="one_seat_a_key")]

    def __str__(self) -> str:
        return f"{self.key} in {self.game_id}"

    @property
    def holder(self) -> str:
        if self.player:
            return self.player.label
        return pilot_label(self.pilot) if self.pilot else self.recorded_name


class StoredRow(models.Model):
    """One change to a game, such as an action or an undo. `games.play.store.rows` packs and unpacks it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rows", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.CharField(max_length=40, blank=True)
    packed = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_row_a_number")]

    def __str__(self) -> str:
        return f"Row {self.seq} of {self.game_id}"
