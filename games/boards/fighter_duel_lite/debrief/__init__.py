"""Fighter Duel Lite's debrief. With no dice in the fight, it has no luck to weigh."""

from collections.abc import Iterator, Sequence

from games.boards.contract import SIDE_COLOURS, Moment, without_undone
from games.boards.contract.debrief import Debrief, ScoreSheet
from games.boards.drawing.charts import Chart, Series
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.debrief.history import History, history_of
from games.boards.fighter_duel_lite.debrief.picture import picture
from games.boards.fighter_duel_lite.table.log import why_it_ended
from rules.fighter_duel_lite.board import FAST, MOST_ENERGY, TOP_STEP


def debrief(moments: Sequence[Moment]) -> Debrief:
    history = history_of(without_undone(moments))
    return Debrief(
        story=list(_story(history)),
        sheets=[_sheet(history, side) for side in (0, 1)],
        picture=picture(history),
        legend=[track.stroke for track in history.tracks.values()],
        charts=[_heights(history), _energies(history)],
    )


def _story(history: History) -> Iterator[str]:
    end = history.end
    if history.scores:
        first = history.scores[0]
        yield f"{SIDE_COLOURS[first.side]} scored first, in round {first.round}, when {first.reason}."
    elif not any(end.points):
        yield "Neither flight scored." if end.ending else "Neither flight has scored."
    if end.ending:
        yield f"The game ended in round {end.round}: {why_it_ended(end.ending, end.active)}."


def _sheet(history: History, side: int) -> ScoreSheet:
    lines = [(s.points, f"Round {s.round}: {s.reason}") for s in history.scores if s.side == side]
    if earlier := history.start.points[side]:
        lines.insert(0, (earlier, "Scored before this game took up the position"))
    size, left = len(history.end.scenario.flights[side].pilots), len(history.end.flight(side))
    return ScoreSheet(lines, history.end.points[side], [f"{left} of {size} fighters still in the fight."])


def _heights(history: History) -> Chart:
    return Chart(
        "Height",
        "The step after each round.",
        [Series(t.stroke, {n: pose.step for n, pose in t.poses.items()}) for t in history.tracks.values()],
        low=-0.3,
        high=TOP_STEP + 0.3,
        guides=dict(enumerate(wording.STEPS)),
        format=lambda step: wording.STEPS[int(step)],
    )


def _energies(history: History) -> Chart:
    return Chart(
        "Energy",
        f"After each round. A fighter is fast from {FAST}.",
        [Series(t.stroke, {n: pose.energy for n, pose in t.poses.items()}) for t in history.tracks.values()],
        low=0,
        high=MOST_ENERGY + 0.5,
        guides={energy: str(energy) for energy in (1, 4, FAST, MOST_ENERGY)},
    )
