"""The frame of a position: the jets, their trails, wrecks and shots, and their sheets."""

from collections.abc import Sequence

from games.boards.contract import Moment, events_in
from games.boards.contract.frames import Frame, Gauge, Piece, Sheet, Thumbnail, Trail, Wreck, looks, when_read
from games.boards.jet_duel import wording
from games.boards.jet_duel.geometry import BANKED, PROJECTION, STEEP, bearing, place
from games.boards.jet_duel.table.ground import surface
from games.boards.jet_duel.table.shots import shots
from games.boards.jet_duel.table.tags import tag
from games.boards.phrases import halves
from rules.core.contract import Event
from rules.jet_duel.events import Flew
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import Fate, Jet, State

TRAIL_MOVES = 4


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state, events = moments[-1].state, events_in(moments, Event)
    flights = [event for event in events if isinstance(event, Flew)]
    return Frame(
        PROJECTION,
        [_piece(state, jet) for jet in state.jets if not jet.fate],
        [trail for jet in state.jets if jet.fate is not Fate.LEFT and (trail := _trail(state, jet, flights))],
        [_wreck(state, jet) for jet in state.jets if jet.fate in (Fate.DAMAGED, Fate.DOWNED)],
        shots(state, events),
        when_read(lambda: [_sheet(state, jet) for jet in state.jets]),
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, jet) for jet in [jet for jet in state.jets if not jet.fate] or state.jets]
    return Thumbnail(PROJECTION, pieces, surface(state.scenario), span=(300, 187.5))


def _piece(state: State, jet: Jet) -> Piece:
    active, veiled = not state.over and jet is state.mover, state.sky.hides(jet.hex, jet.altitude)
    return Piece(
        id=str(jet.id),
        side=jet.side,
        name=wording.jet_name(state.scenario, jet.id),
        family=jet.aircraft.family,
        aircraft=jet.aircraft.name,
        place=place(jet.hex, jet.altitude),
        heading=bearing(jet.heading),
        pitch=STEEP * jet.pitch,
        bank=BANKED * jet.bank,
        tag=tag(state, jet),
        flame=jet.burned,
        looks=looks(active=active, veiled=veiled, banked=jet.bank, pitched=jet.pitch),
    )


def _trail(state: State, jet: Jet, flights: list[Flew]) -> Trail | None:
    moves = [flew for flew in flights if flew.jet == jet.id][-TRAIL_MOVES:]
    places = [*(place(flew.start, flew.start_altitude) for flew in moves), place(jet.hex, jet.altitude)]
    look = "contrail" if state.sky.shows_contrail(jet.altitude) else ""
    return Trail(str(jet.id), jet.side, places, look) if moves else None


def _wreck(state: State, jet: Jet) -> Wreck:
    label = f"{wording.jet_name(state.scenario, jet.id)} {wording.condition(jet)}"
    return Wreck(str(jet.id), jet.side, place(jet.hex, jet.altitude), label)


def _sheet(state: State, jet: Jet) -> Sheet:
    top = jet.side, wording.jet_name(state.scenario, jet.id), jet.pilot.value, wording.condition(jet)
    if jet.fate:
        return Sheet(*top)
    gauge = Gauge(f"{jet.points:g}", "41", f"energy {halves(jet.points)}")
    return Sheet(*top, [wording.loadout(jet)], gauge)
