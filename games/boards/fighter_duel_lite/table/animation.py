"""Turns the events of a row into the steps that the page plays."""

from games.boards.contract import Moment
from games.boards.contract.animation import AnimationStep, Burst, Call, Fly, Together, Tracer, Turn
from games.boards.fighter_duel_lite.geometry import angle, centre, turn_between
from rules.fighter_duel_lite.events import Damaged, Engaged, Flew, Left
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import State


def animation(moment: Moment[Scenario, State]) -> list[AnimationStep]:
    script: list[AnimationStep] = []
    for event in moment.events:
        match event:
            case Flew(fighter, start, via, end):
                heading = angle(start.heading)
                script.append(Fly(fighter, list(map(centre, via)), heading))
                if turn := turn_between(start.heading, end.heading):
                    script.append(Turn(fighter, heading + 60 * turn))
            case Left(fighter):
                script.append(Call(fighter, "Leaves the fight"))
            case Damaged(fighter, target, _, points):
                script += [
                    _tracer(moment, fighter, target),
                    Burst(target),
                    Call(target, f"Knocked out: {points} points"),
                ]
            case Engaged(firers, target):
                tracers = [_tracer(moment, firer, target) for firer in firers]
                script += [Together(tracers), Call(target, "Hit: 1 point")]
    return script


def _tracer(moment: Moment[Scenario, State], firer: str, target: str) -> Tracer:
    return Tracer(target, centre(moment.state.fighter(firer).pose.hex))
