"""Promotion, relegation and play-offs. `divisions` always lists a season's divisions from the top down."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.leagues.formats import pairings
from games.leagues.formats.registry import KNOCKOUT
from games.leagues.formats.stages import EntryState, LeagueError, StageState
from games.leagues.formats.standings import champion, standings


class Zone(StrEnum):
    PROMOTION = "promotion"
    PLAY_OFF = "play-off"
    RELEGATION = "relegation"


@dataclass(frozen=True, slots=True)
class Movement:
    """How players move between neighbouring divisions.

    Fewer move where a division is too small. A withdrawn player is left out of the next season, and spares
    one player in that division from relegation.
    """

    places: int = 1
    """How many players go up, and how many come down."""
    play_off: bool = False
    """Whether the best player not promoted plays the lowest not relegated for the higher place."""

    def __post_init__(self) -> None:
        if self.places < 0:
            raise LeagueError("The number promoted cannot be negative.")


@dataclass(frozen=True, slots=True)
class _Border:
    up: list[EntryState]
    down: list[EntryState]
    play_off: list[EntryState]
    """The holder of the place in the upper division and then the challenger, if they play off for it."""


def zones(divisions: Sequence[StageState], movement: Movement) -> dict[int, Zone]:
    """Return the zone of each entry that would move or play off as things stand, by the entry's ID."""
    return {
        entry.id: zone
        for border in _borders(_ranked(divisions), divisions, movement)
        for zone, entries in (
            (Zone.PROMOTION, border.up),
            (Zone.RELEGATION, border.down),
            (Zone.PLAY_OFF, border.play_off),
        )
        for entry in entries
    }


def promotion_play_offs(
    divisions: Sequence[StageState], movement: Movement, legs: int = 2
) -> list[StageState]:
    """Return a two-player knockout for each promotion play-off. A draw keeps the upper player up."""
    _require_over(divisions)
    borders = _borders(_ranked(divisions), divisions, movement)
    return [StageState(KNOCKOUT, _seeded(b.play_off), legs=legs) for b in borders if b.play_off]


def title_play_off(division: StageState, players: int, legs: int = 2) -> StageState:
    """Return a knockout for the title among a finished division's best, seeded by the standings."""
    _require_over([division])
    field = _ranked([division])[0][: max(players, 0)]
    if len(field) < 2:
        raise LeagueError("A play-off needs at least two players.")
    return StageState(KNOCKOUT, _seeded(field), legs=legs)


def next_season(
    divisions: Sequence[StageState], movement: Movement, play_offs: Sequence[StageState] = ()
) -> list[list[EntryState]]:
    """Return each division's next line-up, seeded by this season's finish and with this season's IDs.

    `play_offs` are the finished `promotion_play_offs`. Raises LeagueError while anything is unfinished, or if
    a correction has changed who should have played off.
    """
    _require_over([*divisions, *play_offs])
    ranked = _ranked(divisions)
    level = {entry.id: index for index, division in enumerate(ranked) for entry in division}
    winners = {frozenset(play_off.by_id): champion(play_off) for play_off in play_offs}
    for upper, border in enumerate(_borders(ranked, divisions, movement)):
        up, down = border.up, border.down
        if border.play_off:
            holder, challenger = border.play_off
            if (winner := winners.get(frozenset((holder.id, challenger.id)))) is None:
                raise LeagueError(f"{holder.name} and {challenger.name} have yet to play off.")
            if winner.id == challenger.id:
                up, down = [*up, challenger], [*down, holder]
        level |= {entry.id: upper for entry in up} | {entry.id: upper + 1 for entry in down}
    everyone = [entry for division in ranked for entry in division]
    return [_seeded(e for e in everyone if level[e.id] == index) for index in range(len(ranked))]


def _require_over(stages: Iterable[StageState]) -> None:
    if not all(map(pairings.is_done, stages)):
        raise LeagueError("There are games still to be played or ruled on.")


def _ranked(divisions: Sequence[StageState]) -> list[list[EntryState]]:
    return [[row.entry for row in standings(stage) if not row.entry.withdrawn] for stage in divisions]


def _seeded(entries: Iterable[EntryState]) -> list[EntryState]:
    return [replace(entry, seed=seed) for seed, entry in enumerate(entries, 1)]


def _borders(
    ranked: list[list[EntryState]], divisions: Sequence[StageState], movement: Movement
) -> Iterator[_Border]:
    def room(index: int) -> int:
        """Return the most players who can leave this division one way, so that none goes up and down."""
        size = len(ranked[index])
        return size // 2 if 0 < index < len(ranked) - 1 else max(0, size - 1)

    for index in range(len(ranked) - 1):
        upper, lower = ranked[index], ranked[index + 1]
        vacancies = len(divisions[index].entries) - len(upper)
        up = min(movement.places, room(index + 1), room(index) + vacancies)
        down = max(0, up - vacancies)
        safe = len(upper) - down
        plays_off = movement.play_off and up < room(index + 1) and down < room(index)
        yield _Border(lower[:up], upper[safe:], [upper[safe - 1], lower[up]] if plays_off else [])
