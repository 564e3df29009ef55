"""The table, with the reason for each placing; the cross table; the champion."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby
from math import comb
from typing import Any

from games.leagues.formats import knockout, pairings
from games.leagues.formats.margins import margin_text
from games.leagues.formats.stages import DRAW, LOSS, WIN, Entrant, Event, Fixture, Format


@dataclass(frozen=True, slots=True)
class Standing:
    """Counts finished fixtures only. Byes are apart from `played`."""

    entrant: Entrant
    points: float
    won: int
    drawn: int
    lost: int
    byes: int
    sonneborn_berger: float
    buchholz: float
    margin: Decimal
    head_to_head: float | None = None
    """None unless level on points with others who have all met equally often."""
    place: int = 0
    """From 1, and never shared."""
    explanation: str = ""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def points_text(points: float) -> str:
    """Such as "2½", "¼" or "0"."""
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole or ''}{('', '¼', '½', '¾')[quarters]}" or "0"


@dataclass(frozen=True, slots=True)
class TieBreak:
    name: str
    meaning: str
    field: str
    """The attribute of `Standing` that holds it. More is better."""
    text: Callable[[Any], str] = points_text

    def of(self, row: Standing) -> float | Decimal:
        return getattr(row, self.field) or 0


HEAD_TO_HEAD = TieBreak(
    "head to head",
    "Points taken from the others on the same score, if all have met equally often.",
    "head_to_head",
)
SONNEBORN_BERGER = TieBreak(
    "Sonneborn-Berger",
    "The points of everyone you beat, even by forfeit, plus half the points of those you drew with.",
    "sonneborn_berger",
)
BUCHHOLZ = TieBreak(
    "Buchholz",
    "The points of everyone you were paired with, even if the fixture was forfeited. A bye adds nothing.",
    "buchholz",
)
MARGIN = TieBreak(
    "victory-point difference",
    "Your leads less your deficits, each as a percentage of its scenario's scale, up to 100% a game.",
    "margin",
    margin_text,
)


def tie_breaks(format: Format) -> tuple[TieBreak, ...]:
    """In the order applied. If all are level, the higher seed comes first."""
    if format is Format.KNOCKOUT:
        return (MARGIN,)
    return HEAD_TO_HEAD, BUCHHOLZ if format is Format.SWISS else SONNEBORN_BERGER, MARGIN


def standings(event: Event) -> list[Standing]:
    """Everyone, best first: by points with the withdrawn last, or in a knockout by the round reached."""
    rows = [_totals(event, player) for player in event.seeding]
    tier = {row.entrant.id: _tier(event, row) for row in rows}
    rows.sort(key=lambda row: tier[row.entrant.id], reverse=True)
    table: list[Standing] = []
    for _, group in groupby(rows, key=lambda row: tier[row.entrant.id]):
        level = _with_head_to_head(event, list(group))
        level.sort(key=lambda row: [rule.of(row) for rule in tie_breaks(event.format)], reverse=True)
        for index, row in enumerate(level):
            words = " ".join(_explanation(event, level, index))
            table.append(replace(row, place=len(table) + 1, explanation=words))
    return table


def champion(event: Event) -> Entrant | None:
    """None until the event is over."""
    return standings(event)[0].entrant if pairings.is_over(event) else None


@dataclass(frozen=True, slots=True)
class Meeting:
    """A fixture as one of its players sees it."""

    fixture: Fixture
    opponent: int | None
    """None for a bye."""
    points: float | None
    """None while open."""
    margin: Decimal


def meetings(event: Event, player: int) -> list[Meeting]:
    """In round order: a Swiss wall chart's row."""
    return [
        Meeting(
            fixture,
            fixture.second if fixture.first == player else fixture.first,
            event.points_from(fixture, player),
            fixture.margins[fixture.players.index(player)],
        )
        for fixture in event.history[player]
    ]


def cross_table(event: Event) -> list[tuple[Standing, list[list[Meeting] | None]]]:
    """Rows and columns in the table's order. A cell lists the two's meetings; the diagonal is None."""
    table = standings(event)
    rows = []
    for row in table:
        against: dict[int | None, list[Meeting]] = {}
        for meeting in meetings(event, row.entrant.id):
            against.setdefault(meeting.opponent, []).append(meeting)
        rows.append((row, [None if other is row else against.get(other.entrant.id, []) for other in table]))
    return rows


def _totals(event: Event, player: int) -> Standing:
    finished = [meeting for meeting in meetings(event, player) if meeting.points is not None]
    played = [(m.points or LOSS, event.points[m.opponent]) for m in finished if m.opponent is not None]
    results = Counter(own for own, _ in played)
    return Standing(
        event.by_id[player],
        event.points[player],
        won=results[WIN],
        drawn=results[DRAW],
        lost=results[LOSS],
        byes=len(finished) - len(played),
        sonneborn_berger=sum(own * theirs for own, theirs in played),
        buchholz=sum(theirs for _, theirs in played),
        margin=sum((meeting.margin for meeting in finished), Decimal(0)),
    )


def _tier(event: Event, row: Standing) -> tuple[float, float]:
    """What ranks players before any tie-break."""
    if event.format is not Format.KNOCKOUT:
        return not row.entrant.withdrawn, row.points
    if not (fixtures := event.history[row.entrant.id]):
        return 0, not row.entrant.withdrawn
    last = fixtures[-1]
    if (decided := knockout.verdict(event, last)) is None:
        return last.round, True
    # A winner by correction has gone no further if the next round stands as it was drawn.
    through = decided.winner == row.entrant.id and last.round == event.rounds_paired
    return last.round + through, through


def _with_head_to_head(event: Event, level: list[Standing]) -> list[Standing]:
    if len(level) < 2 or HEAD_TO_HEAD not in tie_breaks(event.format):
        return level
    taken = {row.entrant.id: 0.0 for row in level}
    met: Counter[frozenset[int | None]] = Counter()
    for player in taken:
        for meeting in meetings(event, player):
            if meeting.opponent in taken and meeting.points is not None:
                taken[player] += meeting.points
                met[frozenset((player, meeting.opponent))] += 1
    if len(met) < comb(len(level), 2) or len(set(met.values())) > 1:
        return level
    return [replace(row, head_to_head=taken[row.entrant.id]) for row in level]


def _explanation(event: Event, level: list[Standing], index: int) -> Iterator[str]:
    row = level[index]
    if event.format is Format.KNOCKOUT:
        yield _progress(event, row)
    else:
        yield f"{points_text(row.points)} point{'' if 0 < row.points <= 1 else 's'}."
        if row.entrant.withdrawn:
            yield "Withdrawn, so listed after those still playing."
    if index:
        yield _comparison(event, "Behind", row, level[index - 1])
    if index + 1 < len(level):
        yield _comparison(event, "Ahead of", row, level[index + 1])


def _comparison(event: Event, relation: str, row: Standing, other: Standing) -> str:
    for rule in tie_breaks(event.format):
        own, theirs = rule.of(row), rule.of(other)
        if own != theirs:
            as_text = [rule.text(getattr(each, rule.field)) for each in (row, other)]
            return f"{relation} {other.entrant.name} on {rule.name}, {' to '.join(as_text)}."
    return f"{relation} {other.entrant.name} on seeding, with every tie-break level."


def _progress(event: Event, row: Standing) -> str:
    reached, still_in = _tier(event, row)
    rounds = event.rounds_paired + knockout.rounds_left(event)
    if not reached:
        return "Not in the draw." if event.fixtures or not still_in else "Waiting for the draw."
    if reached > rounds:
        return "Won the final."
    name = knockout.round_name(int(reached), rounds).lower()
    stage = name if name.startswith("round") else f"the {name}"
    return f"Has reached {stage}." if still_in else f"Went out in {stage}."
