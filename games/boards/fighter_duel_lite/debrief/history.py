"""A whole game, sorted by fighter and by point scored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.boards.contract import Moment
from games.boards.drawing.charts import Stroke
from games.boards.fighter_duel_lite import wording
from rules.core.hexes import Hex
from rules.fighter_duel_lite import events
from rules.fighter_duel_lite.board import Pose
from rules.fighter_duel_lite.state import State
from rules.fighter_duel_lite.victory import ENGAGEMENT_POINTS


@dataclass(frozen=True)
class Track:
    stroke: Stroke
    poses: dict[int, Pose]
    """By round. The first is from before the fighter's first move."""

    @property
    def last(self) -> Pose:
        return next(reversed(self.poses.values()))


@dataclass(frozen=True)
class Score:
    round: int
    side: int
    points: int
    reason: str
    place: Hex


@dataclass(frozen=True)
class History:
    start: State
    end: State
    tracks: dict[str, Track]
    scores: list[Score] = field(default_factory=list)


def history_of(moments: Sequence[Moment]) -> History:
    """The moments must leave out whatever was undone."""
    start: State = moments[0].state
    history, now = History(start, moments[-1].state, {}), start.round
    for number, fighter in enumerate(start.fighters):
        aircraft = start.scenario.flights[fighter.side].aircraft
        stroke = Stroke(fighter.id, fighter.side, number, f"{aircraft}, {wording.skill(fighter)}")
        history.tracks[fighter.id] = Track(stroke, {now - 1: fighter.pose})

    def score(against: str, points: int, reason: str) -> None:
        track = history.tracks[against]
        history.scores.append(Score(now, 1 - track.stroke.side, points, reason, track.last.hex))

    for event in (event for moment in moments[1:] for event in moment.events):
        match event:
            case events.RoundBegan(number):
                now = number
            case events.Flew(name, end=end):
                history.tracks[name].poses[now] = end
            case events.Left(name, _, points):
                score(name, points, f"{name} left the fight")
            case events.Damaged(name, target, deflection, points):
                score(target, points, f"{name} damaged {target} {wording.ATTACKS[deflection]}")
            case events.Engaged(firers, target):
                score(target, ENGAGEMENT_POINTS, f"{wording.listed(firers)} engaged {target}")
    return history
