"""Promotion, relegation and play-offs. `divisions` is always a season's events, the top division first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.leagues.formats import pairings
from games.leagues.formats.stages import Entrant, Event, Format, LeagueError
from games.leagues.formats.standings import champion, standings


class Zone(StrEnum):
    PROMOTION = "promotion"
    PLAY_OFF = "play-off"
    RELEGATION = "relegation"


@dataclass(frozen=True, slots=True)
class Movement:
    """How players move between neighbouring divisions.

    Fewer move where a division is too small for it. The withdrawn leave the league, and each spares one
    player in that division from relegation.
    """

    places: int = 1
    """How many go up, and how many come down."""
    play_off: bool = False
    """The best player not promoted meets the lowest not relegated, for the place in the higher division."""

    def __post_init__(self) -> None:
        if self.places < 0:
            raise LeagueError("The number promoted cannot be negative.")


@dataclass(frozen=True, slots=True)
class _Border:
    up: list[Entrant]
    down: list[Entrant]
    play_off: list[Entrant]
    """Empty, or the holder and then the challenger."""


def zones(divisions: Sequence[Event], movement: Movement) -> dict[int, Zone]:
    """By entrant's id, as the tables stand now. Those who stay put are left out."""
    return {
        entrant.id: zone
        for border in _borders(_tables(divisions), divisions, movement)
        for zone, entrants in (
            (Zone.PROMOTION, border.up),
            (Zone.RELEGATION, border.down),
            (Zone.PLAY_OFF, border.play_off),
        )
        for entrant in entrants
    }


def promotion_play_offs(divisions: Sequence[Event], movement: Movement, legs: int = 2) -> list[Event]:
    """Two-player knockouts, to run like any event. The holder is the higher seed, so stays up on a draw."""
    _require_over(divisions)
    borders = _borders(_tables(divisions), divisions, movement)
    return [Event(Format.KNOCKOUT, _seeded(b.play_off), legs=legs) for b in borders if b.play_off]


def title_play_off(division: Event, players: int, legs: int = 2) -> Event:
    """A knockout of a finished division's best, seeded by the table. Its champion takes the title."""
    _require_over([division])
    field = _tables([division])[0][: max(players, 0)]
    if len(field) < 2:
        raise LeagueError("A play-off needs at least two players.")
    return Event(Format.KNOCKOUT, _seeded(field), legs=legs)


def next_season(
    divisions: Sequence[Event], movement: Movement, play_offs: Sequence[Event] = ()
) -> list[list[Entrant]]:
    """Each division's line-up, seeded by this season's finish, with this season's ids.

    `play_offs` are the finished `promotion_play_offs`. Raises LeagueError while anything is unfinished, or
    if a correction has changed who should have played off.
    """
    _require_over([*divisions, *play_offs])
    tables = _tables(divisions)
    level = {entrant.id: index for index, table in enumerate(tables) for entrant in table}
    winners = {frozenset(play_off.by_id): champion(play_off) for play_off in play_offs}
    for upper, border in enumerate(_borders(tables, divisions, movement)):
        up, down = border.up, border.down
        if border.play_off:
            holder, challenger = border.play_off
            if (winner := winners.get(frozenset((holder.id, challenger.id)))) is None:
                raise LeagueError(f"{holder.name} and {challenger.name} have yet to play off.")
            if winner.id == challenger.id:
                up, down = [*up, challenger], [*down, holder]
        level |= {entrant.id: upper for entrant in up} | {entrant.id: upper + 1 for entrant in down}
    everyone = [entrant for table in tables for entrant in table]
    return [_seeded(e for e in everyone if level[e.id] == index) for index in range(len(tables))]


def _require_over(events: Iterable[Event]) -> None:
    """A division too small to start holds nobody up."""
    if any(event.open_rounds or pairings.rounds_left(event) for event in events):
        raise LeagueError("There are games still to be played or ruled on.")


def _tables(divisions: Sequence[Event]) -> list[list[Entrant]]:
    return [[row.entrant for row in standings(event) if not row.entrant.withdrawn] for event in divisions]


def _seeded(entrants: Iterable[Entrant]) -> list[Entrant]:
    return [replace(entrant, seed=seed) for seed, entrant in enumerate(entrants, 1)]


def _borders(
    tables: list[list[Entrant]], divisions: Sequence[Event], movement: Movement
) -> Iterator[_Border]:
    def room(index: int) -> int:
        """How many can cross one border, so that nobody is due to go both up and down."""
        size = len(tables[index])
        return size // 2 if 0 < index < len(tables) - 1 else max(0, size - 1)

    for index in range(len(tables) - 1):
        upper, lower = tables[index], tables[index + 1]
        vacancies = len(divisions[index].entrants) - len(upper)
        up = min(movement.places, room(index + 1), room(index) + vacancies)
        down = max(0, up - vacancies)
        safe = len(upper) - down
        plays_off = movement.play_off and up < room(index + 1) and down < room(index)
        yield _Border(lower[:up], upper[safe:], [upper[safe - 1], lower[up]] if plays_off else [])
