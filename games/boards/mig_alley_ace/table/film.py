"""MiG Alley Ace's sky, and the events of a row as happenings in it."""

from collections.abc import Iterator

from games.boards.contract import Moment
from games.boards.contract.film import Fire, Happening, Loss, Move, Remark, Stage
from games.boards.mig_alley_ace.geometry import HEXES, LEVEL, place
from games.boards.mig_alley_ace.table.traces import is_shown
from rules.core.contract import Event
from rules.mig_alley_ace import events
from rules.mig_alley_ace.scenario import Scenario
from rules.mig_alley_ace.state import IMPULSES, State, clock_at

SECONDS = 6
"""Our estimate of a turn. A jet at speed 8 then covers its eight hexes at 960 km/h."""
ESTIMATES = "The rulebook gives no scale, so every height, distance, time and angle here is our estimate."


def stage(state: State) -> Stage:
    return Stage(cell=HEXES.across, step=LEVEL, seconds=SECONDS, estimates=ESTIMATES)


def happenings(moment: Moment[Scenario, State]) -> Iterator[Happening]:
    # A row can begin part of the way through an impulse, so the clock is counted back from the row's end.
    clock = clock_at(moment.state.turn, moment.state.impulse)
    clock -= sum(map(_begins_an_impulse, moment.events))
    for index, event in enumerate(moment.events):
        clock += _begins_an_impulse(event)
        time = clock / IMPULSES
        match event:
            case events.Moved(plane, origin, climbed, hex=end, altitude=altitude):
                yield Move(time, str(plane), [place(origin, altitude - climbed), place(end, altitude)])
            case events.RecoveryTried(plane, dice=None, altitude=altitude):
                yield from _spin(time, moment, index, plane, altitude)
            case events.RecoveryTried(plane):
                yield Remark(time, str(plane), "Recovers")
            case events.Fired(plane, target) | events.TurretsFired(plane, target) if is_shown(event):
                text = f"{event.damage} damage" if event.damage else "Missed"
                yield Fire(time, str(plane), str(target), "guns", "hit" if event.damage else "miss", text)
            case events.Destroyed(plane):
                yield Loss(time, str(plane), downed=True)
            case events.BreakOffTried(plane, made=True) | events.LeftMap(plane):
                yield Loss(time, str(plane), downed=False)
            case events.ControlChecked(plane, kept=False):
                yield Remark(time, str(plane), "Loses control", lapse=True)
            case events.LoadDropped(plane, on_target=True):
                yield Remark(time, str(plane), "Bombs away")


def _begins_an_impulse(event: Event) -> bool:
    return isinstance(event, events.ImpulseBegan) and event.impulse > 0


def _spin(time: float, moment: Moment[Scenario, State], index: int, plane: int, level: int) -> Iterator[Move]:
    """Yield the drop of a level by an aircraft that stays in a spin, unless it has hit the ground."""
    later = moment.events[index + 1 :]
    if later and isinstance(later[0], events.Destroyed) and later[0].plane == plane:
        return
    flights = (event.origin for event in later if isinstance(event, events.Moved) and event.plane == plane)
    where = next(flights, moment.state.plane(plane).hex)
    yield Move(time, str(plane), [place(where, level + 1), place(where, level)])
