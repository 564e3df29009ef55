"""A game's events, gathered into each jet's track and a list of the shots."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.boards.contract import Moment
from games.boards.drawing.charts import Stroke
from games.boards.drawing.tracks import Track
from games.boards.jet_duel import wording
from games.boards.jet_duel.geometry import angle, end_of
from rules.core.contract import Event
from rules.core.hexes import Hex
from rules.jet_duel import events
from rules.jet_duel.state import Fate, State


@dataclass(frozen=True)
class Firing:
    seq: int
    turn: int
    event: events.Attacked | events.MissileFailed | events.Launched
    """How the shot ended, or its launch if the missile is still in flight."""
    origin: Hex
    aim: Hex
    launch: tuple[int, events.Launched] | None = None
    """The turn and event of the launch. It is None for guns, and for a missile launched before row 0."""


@dataclass
class History:
    start: State
    end: State
    tracks: dict[int, Track[Hex]]
    """Each jet's track has one place for each turn, where its move ended."""
    firings: list[Firing] = field(default_factory=list)
    events: list[tuple[int, Event]] = field(default_factory=list)
    """Every event, with its turn."""


def history_of(moments: Sequence[Moment]) -> History:
    start, end = moments[0].state, moments[-1].state
    history = History(start, end, {jet.id: _begin(moments[0], end, n) for n, jet in enumerate(end.jets)})
    tracks, turn = history.tracks, start.turn
    in_flight: list[Firing] = []
    for moment in moments:
        for event in moment.events:
            match event:
                case events.TurnBegan():
                    turn = event.turn
                case events.Flew(jet):
                    tracks[jet].add(turn, end_of(event), height=event.altitude)
                case events.SpeedChanged(jet):
                    tracks[jet].add(turn, speed=event.after)
                case events.Launched(jet, target):
                    origin, aim = tracks[jet].places[-1], end.jet(target).hex
                    in_flight.append(Firing(moment.seq, turn, event, origin, aim, (turn, event)))
                case events.Attacked(jet, target) | events.MissileFailed(jet, target):
                    guns = isinstance(event, events.Attacked) and event.weapon == "guns"
                    # A jet may launch again just before its last missile attacks, so skip this turn's.
                    earlier = [f for f in in_flight if f.event.jet == jet and f.turn < turn and not guns]
                    in_flight = [f for f in in_flight if f not in earlier]
                    launch = earlier[0].launch if earlier else None
                    aim = tracks[target].places[-1]
                    history.firings.append(Firing(moment.seq, turn, event, event.origin, aim, launch))
            history.events.append((turn, event))
    history.firings += in_flight
    return history


def _begin(first: Moment, end: State, index: int) -> Track[Hex]:
    start: State = first.state
    jet, last = start.jets[index], end.jets[index]
    place, altitude, points = jet.hex, jet.altitude, jet.points
    turn = start.turn if index < start.active or (index == start.active and start.move) else start.turn - 1
    # A pilot who loses awareness at once has already flown by the end of row 0.
    for event in reversed(first.events):
        if isinstance(event, events.Flew) and event.jet == jet.id:
            place, altitude, turn = event.start, event.start_altitude, 0
        elif isinstance(event, events.SpeedChanged) and event.jet == jet.id:
            points = event.before
    stroke = Stroke(
        wording.jet_name(start.scenario, jet.id), jet.side, index, f"{jet.aircraft.name}, {jet.pilot}"
    )
    fate, hit = wording.condition(last) if last.fate else "", last.fate in (Fate.DAMAGED, Fate.DOWNED)
    track = Track[Hex](stroke, jet.aircraft.family, angle(last.heading), fate, hit)
    return track.add(turn, place, height=altitude, speed=points)
