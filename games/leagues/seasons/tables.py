"""What a season's pages, files and API show, laid out from its ledger with no further query."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.leagues.formats import knockout
from games.leagues.formats.stages import Format
from games.leagues.formats.standings import (
    Meeting,
    Standing,
    TieBreak,
    cross_table,
    meetings,
    points_text,
    standings,
    tie_breaks,
)
from games.leagues.models import Entry, Match, Stage
from games.leagues.seasons.ledger import Ledger


@dataclass(frozen=True)
class Line:
    standing: Standing
    entry: Entry
    zone: str
    tie_breaks: Sequence[str]
    level: bool
    """On the same points as another."""


@dataclass(frozen=True)
class Table:
    stage: Stage
    tie_breaks: Sequence[TieBreak]
    lines: Sequence[Line]


def table_of(ledger: Ledger, stage: Stage) -> Table:
    event = ledger.events[stage.pk]
    rules, rows = tie_breaks(event.format), standings(event)
    zones = ledger.zones if stage.is_division and event.fixtures else {}
    points = [row.points for row in rows]
    lines = [
        Line(
            row,
            ledger.entries[row.entrant.id],
            zones.get(row.entrant.id, ""),
            ["" if (value := getattr(row, rule.field)) is None else rule.text(value) for rule in rules],
            bool(row.played) and points.count(row.points) > 1,
        )
        for row in rows
    ]
    return Table(stage, rules, lines)


@dataclass(frozen=True)
class Mark:
    """One fixture in a cross table."""

    text: str
    tone: str
    description: str
    match: Match


@dataclass(frozen=True)
class Grid:
    headings: Sequence[str]
    rows: Sequence[tuple[Standing, Sequence[Sequence[Mark] | None]]]
    by_round: bool


def grid_of(ledger: Ledger, stage: Stage) -> Grid:
    """Everyone against everyone in a round robin. Otherwise most never meet, so it goes round by round."""
    event = ledger.events[stage.pk]

    def mark(meeting: Meeting, prefix: str = "") -> Mark:
        match = ledger.match_at(stage, meeting.fixture.round, meeting.fixture.board)
        text = "…" if meeting.points is None else points_text(meeting.points)
        tone = {1.0: "won", 0.0: "lost", None: "open"}.get(meeting.points, "drawn")
        return Mark(prefix + text, tone, f"Round {match.round.number}: {match}, {tone}", match)

    if event.format.is_round_robin:
        crossed = [
            (row, [None if cell is None else [mark(each) for each in cell] for cell in cells])
            for row, cells in cross_table(event)
        ]
        return Grid([str(row.place) for row, _ in crossed], crossed, by_round=False)
    table = standings(event)
    label: dict[int | None, str] = {None: "bye: ", **{row.entrant.id: f"v{row.place}: " for row in table}}
    rows = []
    for row in table:
        own = {
            each.fixture.round: [mark(each, label[each.opponent])] for each in meetings(event, row.entrant.id)
        }
        rows.append((row, [own.get(number, []) for number in event.rounds]))
    return Grid([f"R{number}" for number in event.rounds], rows, by_round=True)


def score_text(ledger: Ledger, match: Match) -> str:
    """Both players' points, with how a knockout tie was settled if the score does not say."""
    event, fixture = ledger.events[match.round.stage_id], match.fixture
    if fixture.is_bye:
        scored = event.points_from(fixture, fixture.first)
        return "Bye, 1 point" if scored else "Bye"
    if fixture.points is None:
        return ""
    score = "–".join(map(points_text, fixture.points))
    decided = knockout.verdict(event, fixture) if event.format is Format.KNOCKOUT else None
    if decided and decided.reason:
        return f"{score}: {ledger.entries[decided.winner]} wins {decided.reason}"
    return score
