"""Fighter Duel Lite's sky, and the events of a row as happenings in it."""

from collections.abc import Iterator

from games.boards.contract import Moment
from games.boards.contract.film import Fire, Happening, Loss, Move, Stage, counted_by
from games.boards.fighter_duel_lite.geometry import HEXES, STEP, place
from rules.fighter_duel_lite.events import Damaged, Engaged, Flew, Left, RoundBegan
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import State

SECONDS = 4
"""The length of a round, which the rulebook gives."""
ESTIMATES = "The height above the ground, and the angles of banks and climbs, are our estimates."


def stage(state: State) -> Stage:
    return Stage(
        cell=HEXES.across, step=STEP, seconds=SECONDS, grid="turned hexes", feet=True, estimates=ESTIMATES
    )


def happenings(moment: Moment[Scenario, State]) -> Iterator[Happening]:
    for turn, event in counted_by(RoundBegan, moment.events, moment.state.round):
        match event:
            case Flew(fighter, start, _, end):
                yield Move(turn, fighter, [place(start), place(end)])
            case Left(fighter):
                yield Loss(turn, fighter, downed=False)
            case Damaged(fighter, target):
                yield Fire(turn, fighter, target, "guns", "hit", "Knocked out")
                yield Loss(turn, target, downed=True)
            case Engaged(firers, target):
                yield from (Fire(turn, firer, target, "guns", "hit", "Hit from behind") for firer in firers)
