"""Events as steps for the page to play. The aircraft that move in one impulse move together."""

from games.boards.contract import Context, Moment
from games.boards.drawing.effects import burst, call, tracer
from games.boards.drawing.hexmap import centre
from games.boards.mig_alley_ace.table.pieces import angle
from rules.mig_alley_ace import events


def animation(moment: Moment) -> list[Context]:
    script: list[Context] = []
    moving: list[Context] = []
    for event in moment.events:
        match event:
            case events.ImpulseBegan():
                moving = []
            case events.Moved(plane):
                if not moving:
                    script.append({"do": "together", "steps": moving})
                moving.append(
                    {"do": "trace", "piece": plane, "poses": [(*centre(event.hex), angle(event.facing))]}
                )
            case events.Fired() | events.TurretsFired():
                script.append(tracer(centre(event.origin), event.target))
                script.append(call(event.target, f"{event.damage} damage" if event.damage else "Miss"))
            case events.Destroyed(plane):
                script += [burst(plane), call(plane, "Destroyed")]
            case events.ControlChecked(plane, kept=False):
                script.append(call(plane, "Out of control"))
            case events.RecoveryTried(plane, dice=tuple()):
                script.append(call(plane, "Recovers"))
            case events.BreakOffTried(plane, made=True) | events.LeftMap(plane):
                script.append(call(plane, "Leaves the fight"))
            case events.LoadDropped(plane, on_target=True):
                script.append(call(plane, "Bombs away"))
    return script
