"""Events as steps for the page to play."""

from games.boards.contract import Context, Moment
from games.boards.drawing.effects import burst, call, tracer
from games.boards.fighter_duel_lite.geometry import angle, centre
from rules.fighter_duel_lite.events import Damaged, Engaged, Flew, Left


def animation(moment: Moment) -> list[Context]:
    script: list[Context] = []
    for event in moment.events:
        match event:
            case Flew(fighter, start, via, end):
                heading = angle(start.heading)
                script.append(
                    {"do": "fly", "piece": fighter, "via": list(map(centre, via)), "angle": heading}
                )
                if turn := (end.heading - start.heading + 3) % 6 - 3:
                    script.append({"do": "turn", "piece": fighter, "angle": heading + 60 * turn})
            case Left(fighter):
                script.append(call(fighter, "Leaves the fight"))
            case Damaged(fighter, target, _, points):
                script += [
                    _tracer(moment, fighter, target),
                    burst(target),
                    call(target, f"Damaged: {points} points"),
                ]
            case Engaged(firers, target):
                tracers = [_tracer(moment, firer, target) for firer in firers]
                script += [{"do": "together", "steps": tracers}, call(target, "Engaged: 1 point")]
    return script


def _tracer(moment: Moment, firer: str, target: str) -> Context:
    return tracer(centre(moment.state.fighter(firer).pose.hex), target)
