"""Spitfire's sky, and the events of a row as happenings in it."""

from collections.abc import Iterator

from games.boards.contract import Moment
from games.boards.contract.film import Fire, Happening, Loss, Move, Remark, Stage, counted_by
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import HEXES, LEVEL, place, places_along
from rules.spitfire import events
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import State

SECONDS = 3.3
"""The length of a turn, by rule 2.2."""
ESTIMATES = "The height of the ground, and the angles of banks and climbs, are our estimates."


def stage(state: State) -> Stage:
    return Stage(cell=HEXES.across, step=LEVEL, seconds=SECONDS, estimates=ESTIMATES)


def happenings(moment: Moment[Scenario, State]) -> Iterator[Happening]:
    for turn, event in counted_by(events.TurnBegan, moment.events, moment.state.turn):
        match event:
            case events.Flew(name, start):
                onward = places_along(event, moment.scenario.corner_facing) or [place(start, event.level)]
                yield Move(turn, name, [place(start, event.start_level), *onward])
            case events.Fired(name, _, target, damage=0):
                yield Fire(turn, name, target, "guns", "miss", "Missed")
            case events.Fired(name, _, target, damage=damage):
                yield Fire(turn, name, target, "guns", "hit", wording.hits(damage))
            case events.ShotDown(name):
                yield Loss(turn, name, downed=True)
            case events.Departed(name):
                yield Loss(turn, name, downed=False)
            case events.Bombed(name):
                yield Remark(turn, name, "Bombs away")
