"""When rounds open and end. Times are returned in UTC, but days are counted in the season's time zone."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from games.leagues.formats import pairings
from games.leagues.formats.margins import Outcome
from games.leagues.formats.registry import Format
from games.leagues.formats.stages import LeagueError, StageState
from rules.core.contract import Scores

MOST_DAYS = 365
"""The most days that a round, the gap between rounds or an extension can last."""
MOST_PAUSE = timedelta(days=7)
"""The most that a game's pauses, all told, add to its deadline."""


@dataclass(frozen=True, slots=True)
class Schedule:
    start: datetime
    """The local time, with no zone, at which round 1 opens. A time that the clocks skip falls an hour later,
    and a time that they repeat means the first of the two."""
    zone: ZoneInfo
    round_days: int
    """The days from a round's opening to its deadline."""
    every_days: int | None = None
    """The days between openings, at one local time. None opens a round as soon as an earlier one ends."""
    at_once: int = 1
    """How many rounds of a round robin open together. Other formats open one round at a time."""

    def __post_init__(self) -> None:
        if self.start.tzinfo is not None:
            raise LeagueError("Give the start as a local time, with its zone apart.")
        if not all(1 <= days <= MOST_DAYS for days in (self.round_days, self.every_days) if days is not None):
            raise LeagueError(f"A round, and the gap between rounds, must be from 1 to {MOST_DAYS} days.")
        if self.at_once < 1:
            raise LeagueError("At least one round must open at a time.")

    def together(self, format: Format) -> int:
        return self.at_once if format.is_round_robin else 1

    def earliest_opening(self, format: Format, round_number: int) -> datetime:
        """Return the first moment at which a round may open. With no `every_days`, that is the start."""
        days = (round_number - 1) // self.together(format) * (self.every_days or 0)
        return self._moment(self.start, days)

    def deadline(
        self, opened: datetime, extension_days: int = 0, paused: timedelta = timedelta()
    ) -> datetime:
        """Return the deadline of a round, counted from when it really opened, so a delay costs no time."""
        if not 0 <= extension_days <= MOST_DAYS:
            raise LeagueError(f"An extension can be up to {MOST_DAYS} days.")
        due = self._moment(opened.astimezone(self.zone), self.round_days + extension_days)
        return due + min(paused, MOST_PAUSE)

    def _moment(self, local: datetime, days_later: int) -> datetime:
        return (local + timedelta(days=days_later)).replace(tzinfo=self.zone, fold=0).astimezone(UTC)


def is_due(schedule: Schedule, stage: StageState, now: datetime) -> bool:
    """Return whether the stage's next round should open now, judging by the rounds already stored."""
    if now < schedule.earliest_opening(stage.format, stage.rounds_paired + 1) or pairings.obstacle(stage):
        return False
    return schedule.every_days is not None or len(stage.open_rounds) < schedule.together(stage.format)


def estimated_finish(schedule: Schedule, stage: StageState, now: datetime) -> datetime:
    """Return when the stage would end if each unfinished round took its full time from now, unextended."""
    together, left = schedule.together(stage.format), stage.rounds_left
    waits = schedule.every_days is None or not stage.format.is_round_robin
    finish = schedule.deadline(now) if stage.open_rounds else now
    for batch in range(math.ceil(left / together)):
        number = stage.rounds_paired + min(left, (batch + 1) * together)
        opens = max(schedule.earliest_opening(stage.format, number), finish if waits else now)
        finish = max(finish, schedule.deadline(opens))
    return finish


class Policy(StrEnum):
    """What a deadline does to an unfinished game."""

    FORFEIT = "forfeit"
    AS_IT_STANDS = "as-it-stands"

    @property
    def explained(self) -> str:
        if self is Policy.FORFEIT:
            return "At the deadline, whoever has kept the game waiting longer forfeits it."
        return "At the deadline a game is scored as it stands. Whoever held it up and never moved forfeits."


def at_deadline(
    policy: Policy,
    scores: Scores,
    scale: float,
    waited: tuple[timedelta, timedelta],
    moved: tuple[bool, bool],
) -> Outcome:
    """Return a game's outcome at its deadline, from how long each side `waited` and whether it `moved`.

    Blame goes by total time, since going by whose move it is would reward a move at the last second. Under
    `AS_IT_STANDS` only the game's own clock stops stalling, so choose one that runs out within a round.
    """
    to_blame = [
        waited[side] >= waited[1 - side] and (policy is Policy.FORFEIT or not moved[side]) for side in (0, 1)
    ]
    return Outcome.forfeited(*to_blame) if any(to_blame) else Outcome.as_it_stands(scores, scale)
