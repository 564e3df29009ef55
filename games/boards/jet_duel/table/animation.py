"""Events as steps for the page to play."""

from games.boards.contract import Context, Moment
from games.boards.drawing.effects import burst, call
from games.boards.drawing.hexmap import centre
from games.boards.jet_duel.table.pieces import angle, track
from games.boards.phrases import counted
from rules.jet_duel import events
from rules.jet_duel.events import Outcome


def animation(moment: Moment) -> list[Context]:
    script: list[Context] = []
    heading = 0
    for event in moment.events:
        match event:
            case events.Flew(jet):
                heading = angle(event.heading)
                script.append({"do": "fly", "piece": jet, "via": track(event)[1:], "angle": heading})
            case events.TurnTried(jet, hand, made=True):
                script.append({"do": "turn", "piece": jet, "angle": heading + 60 * hand})
            case events.TurnTried(jet):
                script.append(call(jet, "Turn fails"))
            case events.AwarenessChecked(jet, kept=False):
                script.append(call(jet, "Loses awareness"))
            case events.LeftBoard(jet):
                script.append(call(jet, "Leaves the fight"))
            case events.Launched(jet):
                script.append(call(jet, "Missile away"))
            case events.MissileFailed(_, target, _, origin, cause) if cause != "target gone":
                script += [
                    {"do": "missile", "from": centre(origin), "piece": target},
                    call(target, "Evaded"),
                ]
            case events.Attacked(_, target, weapon, origin, outcome=outcome):
                script.append(
                    {
                        "do": "tracer" if weapon == "guns" else "missile",
                        "from": centre(origin),
                        "piece": target,
                    }
                )
                if outcome in (Outcome.DAMAGED, Outcome.DOWNED):
                    script.append(burst(target))
                script.append(
                    call(target, outcome.capitalize() if outcome else counted(event.hit_points, "hit point"))
                )
    return script
