"""An event: its format, its entrants and the fixtures paired so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from games.leagues.formats.margins import Outcome

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


class LeagueError(ValueError):
    """Something that cannot be done, in words for the organiser."""


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    DOUBLE_ROUND_ROBIN = "double-round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"

    @property
    def is_round_robin(self) -> bool:
        """Only these pair without waiting for results, so only these can have several rounds open."""
        return self in (Format.ROUND_ROBIN, Format.DOUBLE_ROUND_ROBIN)

    @property
    def most_entrants(self) -> int:
        return 64 if self.is_round_robin else 256


@dataclass(frozen=True, slots=True)
class Entrant:
    """A place in an event. Ids are unique across a season's divisions. Seed 1 is the best."""

    id: int
    name: str
    seed: int | None = None
    withdrawn: bool = False


@dataclass(frozen=True)
class Fixture:
    """Two entrants' meeting, or a bye. Every pair of values here is in the order (first, second)."""

    round: int
    """From 1."""
    board: int
    """From 1 within the round. In a knockout it is the place in the bracket."""
    first: int
    """Takes side 0 in leg 0, and side 1 in leg 1."""
    second: int | None
    """None for a bye."""
    outcomes: tuple[Outcome | None, ...] = ()
    """One for each leg, None until that game ends. A bye has none."""

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def is_bye(self) -> bool:
        return self.second is None

    @property
    def open_legs(self) -> list[int]:
        """From 0. Both legs can be played at the same time."""
        return [leg for leg, outcome in enumerate(self.outcomes) if outcome is None]

    @property
    def is_finished(self) -> bool:
        return all(self.outcomes)

    def sides(self, leg: int) -> tuple[int, ...]:
        """Who takes side 0 and who takes side 1 in that leg's game."""
        return self.players[::-1] if leg % 2 else self.players

    @cached_property
    def margins(self) -> tuple[Decimal, Decimal]:
        """Totals of the legs finished so far."""
        first = second = Decimal(0)
        for leg, outcome in enumerate(self.outcomes):
            if outcome:
                margins = outcome.margins
                first, second = first + margins[leg % 2], second + margins[1 - leg % 2]
        return first, second

    @property
    def games_won(self) -> tuple[int, int]:
        winners = [o.winner ^ leg % 2 for leg, o in enumerate(self.outcomes) if o and o.winner is not None]
        return winners.count(0), winners.count(1)

    @cached_property
    def points(self) -> tuple[float, float] | None:
        """One game goes to its winner, two legs to the better total margin. None while open, or a bye."""
        if self.is_bye or not self.is_finished:
            return None
        if all(outcome and outcome.both_lose for outcome in self.outcomes):
            return LOSS, LOSS
        first, second = self.games_won if len(self.outcomes) == 1 else self.margins
        return (DRAW, DRAW) if first == second else (WIN, LOSS) if first > second else (LOSS, WIN)


@dataclass(frozen=True)
class Event:
    """One division's season, or one play-off. Build a new one after any change: it caches its sums."""

    format: Format
    entrants: Sequence[Entrant]
    """Everyone who ever entered, the withdrawn included, in any order."""
    fixtures: Sequence[Fixture] = ()
    legs: int = 1
    """Games in each new fixture: 1, or 2 with sides swapped."""
    swiss_rounds: int | None = None
    """None gives enough to leave one unbeaten player."""

    def __post_init__(self) -> None:
        if self.legs not in (1, 2):
            raise LeagueError("A fixture is one game, or two with sides swapped.")
        if self.swiss_rounds is not None and self.swiss_rounds < 1:
            raise LeagueError("A Swiss event needs at least one round.")
        if len(self.by_id) < len(self.entrants):
            raise LeagueError("Someone is entered twice.")
        if any(player not in self.by_id for fixture in self.fixtures for player in fixture.players):
            raise LeagueError(
                "A fixture names someone who is not entered. Withdraw players; do not remove them."
            )

    @cached_property
    def by_id(self) -> dict[int, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @cached_property
    def seeding(self) -> dict[int, int]:
        """Each id's rank from 1, best first. The unseeded come last, and equals go by id."""
        ranked = sorted(self.entrants, key=lambda e: (e.seed is None, e.seed or 0, e.id))
        return {entrant.id: rank for rank, entrant in enumerate(ranked, 1)}

    @cached_property
    def active(self) -> list[int]:
        """Those not withdrawn, best seed first."""
        return [player for player in self.seeding if not self.by_id[player].withdrawn]

    @cached_property
    def rounds(self) -> dict[int, list[Fixture]]:
        """The rounds paired so far, in order, each by board."""
        rounds: dict[int, list[Fixture]] = {}
        for fixture in sorted(self.fixtures, key=lambda f: (f.round, f.board)):
            rounds.setdefault(fixture.round, []).append(fixture)
        return rounds

    @property
    def rounds_paired(self) -> int:
        return max(self.rounds, default=0)

    @property
    def open_rounds(self) -> list[int]:
        return [
            number for number, fixtures in self.rounds.items() if not all(f.is_finished for f in fixtures)
        ]

    @cached_property
    def history(self) -> dict[int, list[Fixture]]:
        """Each id's fixtures, in order."""
        history: dict[int, list[Fixture]] = {player: [] for player in self.seeding}
        for fixtures in self.rounds.values():
            for fixture in fixtures:
                for player in fixture.players:
                    history[player].append(fixture)
        return history

    def points_from(self, fixture: Fixture, player: int) -> float | None:
        """None while open. A Swiss bye is a win, unless the player missed an earlier round."""
        if fixture.is_bye:
            attended = sum(earlier.round <= fixture.round for earlier in self.history[player])
            return WIN if self.format is Format.SWISS and attended == fixture.round else LOSS
        return fixture.points[fixture.players.index(player)] if fixture.points else None

    @cached_property
    def points(self) -> dict[int, float]:
        return {
            player: sum((self.points_from(fixture, player) or LOSS for fixture in fixtures), LOSS)
            for player, fixtures in self.history.items()
        }


Pair = tuple[int, int]
Pairing = tuple[int, int | None]
"""Who takes side 0, and the opponent or None for a bye."""
