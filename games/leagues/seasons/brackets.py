"""A knockout's bracket, first in columns and rows and then in pixels for templates/leagues/bracket.html."""

from dataclasses import dataclass

from games.leagues.formats import knockout
from games.leagues.formats.stages import EntryState, FixtureState, StageState
from games.leagues.formats.standings import points_text
from games.leagues.models import Match, Stage
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.tables import score_text

BOX_WIDTH, BOX_HEIGHT = 220, 56
COLUMN, ROW, HEADING = 252, 72, 24


@dataclass(frozen=True, slots=True)
class Node:
    """The place of one fixture in a bracket, whether or not that fixture has been paired yet."""

    column: int
    row: float
    """The row of the node's centre. Each node of the first round takes one row, so the top is at 0.5."""
    entries: tuple[EntryState | None, ...]
    """The upper entry and the lower. None is a bye in column 0, and elsewhere someone yet to qualify."""
    fixture: FixtureState | None
    next_row: float | None
    """The row in the next column to which the winner goes. The final has none."""


@dataclass(frozen=True, slots=True)
class Bracket:
    headings: list[str]
    rows: int
    nodes: list[Node]


def bracket(state: StageState) -> Bracket:
    """Place a whole knockout in columns and rows. Before the draw, it shows the draw as it would be."""
    opening = [(f.first, f.second) for f in state.rounds.get(1, ())] or knockout.opening_draw(state)
    rounds = len(opening).bit_length()
    paired = {(fixture.round, fixture.board): fixture for fixture in state.fixtures}
    nodes = []
    for column in range(rounds):
        height = 2**column
        for index in range(len(opening) // height):
            fixture = paired.get((column + 1, index + 1))
            players = knockout.qualifiers(state, column + 1, index + 1) if column else list(opening[index])
            if fixture and column and set(players) != set(fixture.players):
                players = list(fixture.players)  # A correction upset this fixture, and it stands as played.
            entries = tuple(None if player is None else state.by_id[player] for player in players)
            next_row = (index // 2 + 0.5) * 2 * height if column + 1 < rounds else None
            nodes.append(Node(column, (index + 0.5) * height, entries, fixture, next_row))
    return Bracket([state.round_name(n) for n in range(1, rounds + 1)], len(opening), nodes)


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
    fixture: Match | None
    score: str
    onward: str
    """The SVG path to the winner's next fixture."""


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    headings: list[tuple[int, str]]
    boxes: list[Box]


def drawing_of(ledger: Ledger, stage: Stage) -> Drawing:
    plan = bracket(ledger.states[stage.pk])
    return Drawing(
        max(0, len(plan.headings) - 1) * COLUMN + BOX_WIDTH + 2,
        HEADING + plan.rows * ROW,
        [(column * COLUMN + 1, heading) for column, heading in enumerate(plan.headings)],
        [_box(ledger, stage, node) for node in plan.nodes],
    )


def _box(ledger: Ledger, stage: Stage, node: Node) -> Box:
    paired, state = node.fixture, ledger.states[stage.pk]
    verdict = knockout.verdict(state, paired) if paired else None
    fixture = ledger.stored(stage, paired) if paired else None
    points = dict(zip(paired.players, paired.points, strict=True)) if paired and paired.points else {}
    slots = [
        Slot(
            entry.name,
            state.seeding[entry.id],
            points_text(points[entry.id]) if points else "",
            bool(verdict and verdict.winner == entry.id),
        )
        if entry
        else Slot("To be decided" if node.column else "Bye")
        for entry in node.entries
    ]
    x, middle, half = node.column * COLUMN + 1, _down(node.row), (COLUMN - BOX_WIDTH) // 2
    onward = f"M{x + BOX_WIDTH} {middle}h{half}V{_down(node.next_row)}h{half}" if node.next_row else ""
    score = score_text(ledger, fixture) if fixture else ""
    return Box(x, middle - BOX_HEIGHT // 2, slots, fixture, score, onward)


def _down(row: float) -> int:
    return HEADING + round(row * ROW)
