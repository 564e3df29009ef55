"""A knockout in pixels, for templates/leagues/bracket.html."""

from dataclasses import dataclass

from games.leagues.formats.brackets import Tie, bracket
from games.leagues.formats.standings import points_text
from games.leagues.models import Match, Stage
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.tables import score_text

BOX_WIDTH, BOX_HEIGHT = 220, 56
COLUMN, ROW, HEADING = 252, 72, 24


@dataclass(frozen=True)
class Slot:
    name: str
    seed: int | None = None
    score: str = ""
    through: bool = False


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    slots: list[Slot]
    match: Match | None
    score: str
    onward: str
    """The path to the winner's next tie."""


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    headings: list[tuple[int, str]]
    boxes: list[Box]


def drawing_of(ledger: Ledger, stage: Stage) -> Drawing:
    plan = bracket(ledger.events[stage.pk])
    return Drawing(
        max(0, len(plan.headings) - 1) * COLUMN + BOX_WIDTH + 2,
        HEADING + plan.rows * ROW,
        [(column * COLUMN + 1, heading) for column, heading in enumerate(plan.headings)],
        [_box(ledger, stage, tie) for tie in plan.ties],
    )


def _box(ledger: Ledger, stage: Stage, tie: Tie) -> Box:
    fixture, seeding = tie.fixture, ledger.events[stage.pk].seeding
    match = ledger.match_at(stage, fixture.round, fixture.board) if fixture else None
    points = dict(zip(fixture.players, fixture.points, strict=True)) if fixture and fixture.points else {}
    slots = [
        Slot(
            entrant.name,
            seeding[entrant.id],
            points_text(points[entrant.id]) if points else "",
            bool(tie.verdict and tie.verdict.winner == entrant.id),
        )
        if entrant
        else Slot("To be decided" if tie.column else "Bye")
        for entrant in tie.entrants
    ]
    x, middle, half_gap = tie.column * COLUMN + 1, _down(tie.row), (COLUMN - BOX_WIDTH) // 2
    onward = f"M{x + BOX_WIDTH} {middle}h{half_gap}V{_down(tie.next_row)}h{half_gap}" if tie.next_row else ""
    return Box(x, middle - BOX_HEIGHT // 2, slots, match, score_text(ledger, match) if match else "", onward)


def _down(row: float) -> int:
    return HEADING + round(row * ROW)
