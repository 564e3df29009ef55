"""Turns the events of a row into the steps that the page plays."""

from games.boards.contract import Moment
from games.boards.contract.animation import AnimationStep, Burst, Call, Trace, Tracer
from games.boards.drawing.hexmap import centre
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import angle, courses
from rules.spitfire import events
from rules.spitfire.scenario import Scenario
from rules.spitfire.state import State


def animation(moment: Moment[Scenario, State]) -> list[AnimationStep]:
    script: list[AnimationStep] = []
    for event in moment.events:
        match event:
            case events.Flew(name) if event.plan.path:
                steps = courses(event, moment.scenario.corner_facing)[1:]
                poses = dict.fromkeys((*centre(c.hex), angle(moment.scenario, c.facing)) for c in steps)
                script.append(Trace(name, list(poses)))
            case events.Fired(name, _, target, damage=damage):
                script.append(Tracer(target, centre(moment.state.plane(name).hex)))
                script.append(Call(target, wording.hits(damage).capitalize()))
            case events.ShotDown(name):
                script += [Burst(name), Call(name, "Shot down")]
            case events.Bombed(name):
                script.append(Call(name, "Bombs away"))
            case events.Departed(name):
                script.append(Call(name, "Leaves the fight"))
            case events.BrokeFormation(name):
                script.append(Call(name, "Out of formation"))
    return script
