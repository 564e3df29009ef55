"""Turns the events of a row into the steps that the page plays."""

from collections.abc import Iterator

from games.boards.contract import Moment
from games.boards.contract.animation import AnimationStep, Burst, Call, Drift, Fly, Together, Tracer, Turn
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BOX_WIDTH, STAND_OFF, angle, centre, route
from rules.dogfight import events
from rules.dogfight.scenario import ESCORTS, Scenario
from rules.dogfight.state import Departure, State

CALLS = {
    Departure.CHOSE: "Breaks off",
    Departure.FLIPPED: "Goes home",
    Departure.NO_MOVE: "Has no move, and leaves",
    Departure.LEFT_BEHIND: "Is left behind",
}


def animation(moment: Moment[Scenario, State]) -> list[AnimationStep]:
    """Return the steps for one action: at most one flight's move, and then at most one shift.

    In a shift, the fighters slide back across the board to show the bombers flying on.
    """
    state = moment.state
    scenario = state.scenario
    script: list[AnimationStep] = []
    # Until the shift has been played, everything is this far ahead of its final position.
    ahead = sum(BOX_WIDTH * event.columns for event in moment.events if isinstance(event, events.Shifted))
    for event in moment.events:
        match event:
            case events.Flew(unit, start, rows, end):
                *via, (x, y) = map(centre, route(start, rows, end)[1:])
                attacks = any(isinstance(e, events.Fought) and e.combat.unit == unit for e in moment.events)
                via.append((x - attacks * STAND_OFF * end.heading, y))
                piece = wording.piece(scenario, unit)
                script.append(Fly(piece, via, angle(start)))
                if end.pitch != start.pitch:
                    script.append(Turn(piece, angle(start._replace(pitch=end.pitch))))
            case events.Fought(_, int(die)):
                script += _fire(state, event, die, ahead)
            case events.Shifted(columns):
                script.append(_shift(state, columns))
                ahead = 0
            case events.Departed(unit, _, why):
                script.append(Call(wording.piece(scenario, unit), CALLS[why]))
    return script


def _fire(state: State, fought: events.Fought, die: int, ahead: int) -> Iterator[AnimationStep]:
    combat, counter = fought.combat, state.counters[fought.combat.unit]
    pose = counter.pose or counter.last_seen
    assert pose is not None
    x, y = centre(pose.block)
    volleys = [
        (wording.piece(state.scenario, target), volley.hits(die), (x + ahead + offset * pose.heading, y))
        for target, volley, offset in (
            (combat.enemy, combat.fire, -STAND_OFF),
            (combat.unit, combat.reply, STAND_OFF),
        )
        if volley
    ]
    yield Together([Tracer(target, gun) for target, _, gun in volleys])
    for target, hits, _ in volleys:
        if hits:
            yield Burst(target)
            yield Call(target, wording.hits(hits))
    if not any(hits for _, hits, _ in volleys):
        yield Call(volleys[0][0], "Missed")


def _shift(state: State, columns: int) -> Drift:
    flights = range(state.scenario.flights[ESCORTS].stop)
    return Drift(["sky", *(wording.piece(state.scenario, unit) for unit in flights)], -BOX_WIDTH * columns)
