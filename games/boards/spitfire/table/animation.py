"""Events as steps for the page to play."""

from games.boards.contract import Context, Moment
from games.boards.drawing.effects import burst, call, tracer
from games.boards.drawing.hexmap import centre
from games.boards.spitfire import wording
from games.boards.spitfire.table.pieces import angle, courses
from rules.spitfire import events


def animation(moment: Moment) -> list[Context]:
    script: list[Context] = []
    for event in moment.events:
        match event:
            case events.Flew(name) if event.plan.path:
                steps = courses(moment.scenario, event)[1:]
                poses = dict.fromkeys((*centre(c.hex), angle(moment.scenario, c.facing)) for c in steps)
                script.append({"do": "trace", "piece": name, "poses": list(poses)})
            case events.Fired(name, _, target, damage=damage):
                script.append(tracer(centre(moment.state.plane(name).hex), target))
                script.append(call(target, wording.hits(damage).capitalize()))
            case events.ShotDown(name):
                script += [burst(name), call(name, "Shot down")]
            case events.Bombed(name):
                script.append(call(name, "Bombs away"))
            case events.Departed(name):
                script.append(call(name, "Leaves the fight"))
            case events.BrokeFormation(name):
                script.append(call(name, "Out of formation"))
    return script
