"""Turns the events of a row into the steps that the page plays."""

from games.boards.contract import Moment
from games.boards.contract.animation import AnimationStep, Burst, Call, Fly, Missile, Tracer, Turn
from games.boards.drawing.hexmap import centre
from games.boards.jet_duel.geometry import angle
from games.boards.phrases import counted
from rules.jet_duel import events
from rules.jet_duel.events import Outcome
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import State


def animation(moment: Moment[Scenario, State]) -> list[AnimationStep]:
    script: list[AnimationStep] = []
    heading = 0
    for event in moment.events:
        match event:
            case events.Flew(jet):
                heading = angle(event.heading)
                via = [centre(place) for place in hexes_along(event.start, event.heading, event.path)]
                script.append(Fly(jet, via, heading))
            case events.TurnTried(jet, hand, made=True):
                script.append(Turn(jet, heading + 60 * hand))
            case events.TurnTried(jet):
                script.append(Call(jet, "Turn fails"))
            case events.AwarenessChecked(jet, kept=False):
                script.append(Call(jet, "Loses awareness"))
            case events.LeftBoard(jet):
                script.append(Call(jet, "Leaves the fight"))
            case events.Launched(jet):
                script.append(Call(jet, "Missile away"))
            case events.MissileFailed(_, target, _, origin, cause) if cause != "target gone":
                script += [Missile(target, centre(origin)), Call(target, "Evaded")]
            case events.Attacked(_, target, weapon, origin, outcome=outcome):
                script.append((Tracer if weapon == "guns" else Missile)(target, centre(origin)))
                if outcome in (Outcome.DAMAGED, Outcome.DOWNED):
                    script.append(Burst(target))
                script.append(
                    Call(target, outcome.capitalize() if outcome else counted(event.hit_points, "hit point"))
                )
    return script
