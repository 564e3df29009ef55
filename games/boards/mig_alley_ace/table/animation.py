"""Turns the events of a row into the steps that the page plays. An impulse's moves play together."""

from games.boards.contract import Moment
from games.boards.contract.animation import AnimationStep, Burst, Call, Together, Trace, Tracer
from games.boards.drawing.hexmap import centre
from games.boards.mig_alley_ace.geometry import angle
from games.boards.mig_alley_ace.table.traces import is_shown
from rules.mig_alley_ace import events
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import State


def animation(moment: Moment[Scenario, State]) -> list[AnimationStep]:
    script: list[AnimationStep] = []
    moving: list[AnimationStep] = []
    for event in moment.events:
        match event:
            case events.ImpulseBegan():
                moving = []
            case events.Moved(plane):
                if not moving:
                    script.append(Together(moving))
                moving.append(Trace(plane, [(*centre(event.hex), angle(event.facing))]))
            case events.Fired() | events.TurretsFired() if is_shown(event):
                script.append(Tracer(event.target, centre(event.origin)))
                script.append(Call(event.target, f"{event.damage} damage" if event.damage else "Miss"))
            case events.Destroyed(plane):
                script += [Burst(plane), Call(plane, "Destroyed")]
            case events.ControlChecked(plane, kept=False):
                script.append(Call(plane, "Out of control"))
            case events.RecoveryTried(plane, dice=tuple()):
                script.append(Call(plane, "Recovers"))
            case events.BreakOffTried(plane, made=True) | events.LeftMap(plane):
                script.append(Call(plane, "Leaves the fight"))
            case events.LoadDropped(plane, on_target=True):
                script.append(Call(plane, "Bombs away"))
    return script
