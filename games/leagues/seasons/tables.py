"""The standings, cross tables and scores that a season's pages show, made from its ledger with no query."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.leagues.formats import knockout
from games.leagues.formats.standings import (
    OwnFixture,
    Standing,
    cross_table,
    fixtures_of,
    points_text,
    standings,
)
from games.leagues.models import Entry, Match, Stage
from games.leagues.seasons.ledger import Ledger


@dataclass(frozen=True)
class Line:
    """One line of the standings, with its tie-breaks as text."""

    standing: Standing
    entry: Entry
    zone: str
    tie_breaks: Sequence[str]
    level: bool
    """Whether the entry has played, and has the same points as another."""


def lines_of(ledger: Ledger, stage: Stage) -> list[Line]:
    state = ledger.states[stage.pk]
    rules, rows = state.format.tie_breaks, standings(state)
    zones = ledger.zones if stage.is_division and state.fixtures else {}
    points = [row.points for row in rows]
    return [
        Line(
            row,
            ledger.entries[row.entry.id],
            zones.get(row.entry.id, ""),
            ["" if (value := getattr(row, rule.field)) is None else rule.text(value) for rule in rules],
            bool(row.played) and points.count(row.points) > 1,
        )
        for row in rows
    ]


@dataclass(frozen=True)
class Mark:
    """One fixture in a cross table."""

    text: str
    tone: str
    description: str
    fixture: Match


@dataclass(frozen=True)
class Grid:
    headings: Sequence[str]
    rows: Sequence[tuple[Standing, Sequence[Sequence[Mark] | None]]]


def grid_of(ledger: Ledger, stage: Stage) -> Grid:
    """Return a cross table, with a column for each opponent in a round robin, or else for each round."""
    state = ledger.states[stage.pk]

    def mark(own: OwnFixture, prefix: str = "") -> Mark:
        fixture = ledger.stored(stage, own.fixture)
        text = "…" if own.points is None else points_text(own.points)
        tone = {1.0: "won", 0.0: "lost", None: "open"}.get(own.points, "drawn")
        return Mark(prefix + text, tone, f"Round {fixture.round.number}: {fixture}, {tone}", fixture)

    if state.format.is_round_robin:
        crossed = [
            (row, [None if cell is None else [mark(each) for each in cell] for cell in cells])
            for row, cells in cross_table(state)
        ]
        return Grid([str(row.place) for row, _ in crossed], crossed)
    ranked = standings(state)
    label: dict[int | None, str] = {None: "bye: ", **{row.entry.id: f"v{row.place}: " for row in ranked}}
    rows = []
    for row in ranked:
        marks = {
            each.fixture.round: [mark(each, label[each.opponent])]
            for each in fixtures_of(state, row.entry.id)
        }
        rows.append((row, [marks.get(number, []) for number in state.rounds]))
    return Grid([f"R{number}" for number in state.rounds], rows)


def score_text(ledger: Ledger, fixture: Match) -> str:
    """Return a fixture's score as text, with how a knockout was settled if the points do not show that."""
    state, paired = ledger.states[fixture.round.stage_id], fixture.state
    if paired.is_bye:
        scored = state.points_from(paired, paired.first)
        return "Bye, 1 point" if scored else "Bye"
    if paired.points is None:
        return ""
    score = "–".join(map(points_text, paired.points))
    decided = knockout.verdict(state, paired) if state.format.is_knockout else None
    if decided and decided.reason:
        return f"{score}: {ledger.entries[decided.winner]} wins {decided.reason}"
    return score
