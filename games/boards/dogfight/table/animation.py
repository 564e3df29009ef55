"""Events as steps for the page to play."""

from collections.abc import Iterator

from games.boards.contract import Context, Moment
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import BOX_WIDTH, angle, centre, route
from games.boards.dogfight.table.pieces import columns_flown, sky_offset, spot
from games.boards.drawing.effects import burst, call, tracer
from games.boards.drawing.hexmap import Point
from rules.dogfight import events
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.state import State

STAND_OFF = 40
"""How far short of its enemy an attacker stops to fire."""


def animation(moment: Moment) -> list[Context]:
    """One action holds at most one move, and then at most one shift."""
    state: State = moment.state
    scenario = state.scenario
    script: list[Context] = []
    # What the final position must be moved forwards by, until the shift has been played.
    ahead = sum(BOX_WIDTH * event.columns for event in moment.events if isinstance(event, events.Shifted))
    for event in moment.events:
        match event:
            case events.Flew(unit, start, rows, end):
                *via, (x, y) = route(start, rows, end)[1:]
                attacks = any(isinstance(e, events.Fought) and e.combat.unit == unit for e in moment.events)
                via.append((x - attacks * STAND_OFF * end.heading, y))
                piece = wording.piece(scenario, unit)
                script.append({"do": "fly", "piece": piece, "via": via, "angle": angle(start)})
                if end.pitch != start.pitch:
                    pitched = angle(start._replace(pitch=end.pitch))
                    script.append({"do": "turn", "piece": piece, "angle": pitched})
            case events.Fought(_, int(die)):
                script += _fire(state, event, die, ahead)
            case events.Shifted(columns):
                script.append({"do": "together", "steps": list(_shift(moment, columns))})
                ahead = 0
            case events.Departed(unit, _, why):
                script.append(call(wording.piece(scenario, unit), wording.DEPARTURES[why].capitalize()))
    return script


def _fire(state: State, fought: events.Fought, die: int, ahead: int) -> Iterator[Context]:
    combat, counter = fought.combat, state.counters[fought.combat.unit]
    pose = counter.pose or counter.last_seen
    assert pose is not None
    x, y = centre(pose.block)
    volleys = [
        (wording.piece(state.scenario, target), volley.hits(die), (x + ahead + offset * pose.heading, y))
        for target, volley, offset in (
            (combat.enemy, combat.fire, -STAND_OFF),
            (combat.unit, combat.reply, 25),
        )
        if volley
    ]
    yield {"do": "together", "steps": [tracer(gun, at) for at, _, gun in volleys]}
    for target, hits, _ in volleys:
        if hits:
            yield burst(target)
            yield call(target, wording.hits(hits))
    if not any(hits for _, hits, _ in volleys):
        yield call(volleys[0][0], "No hit")


def _shift(moment: Moment, columns: int) -> Iterator[Context]:
    state: State = moment.state
    distance = BOX_WIDTH * columns

    def slide(piece: str, to: Point, pitch: int) -> Context:
        via = [(to[0] + distance * left // 3, to[1]) for left in (2, 1, 0)]
        return {"do": "fly", "piece": piece, "via": via, "angle": pitch}

    yield slide("sky", (sky_offset(columns_flown(state) - columns) - distance, 0), 0)
    for unit, counter in enumerate(state.counters[: state.scenario.flights[ESCORTS].stop]):
        if pose := counter.pose or counter.last_seen:
            to = spot(state, unit) if counter.pose else centre(pose.block)
            yield slide(wording.piece(state.scenario, unit), to, angle(pose))
