"""The frame of a position: the jets, their trails, wrecks and missiles, and the track sheets."""

from collections.abc import Sequence

from games.boards.contract import Moment, events_in
from games.boards.contract.frames import Frame, Gauge, Piece, Sheet, Shot, Thumbnail, Trail, Wreck, looks
from games.boards.jet_duel import wording
from games.boards.jet_duel.geometry import BANKED, STEEP, bearing, place, projection
from games.boards.jet_duel.table.ground import surface
from games.boards.jet_duel.table.tags import tag
from rules.jet_duel.board import format_hex
from rules.jet_duel.events import Flew
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import Fate, Jet, Launch, State
from rules.jet_duel.units import format_altitude

TRAIL_MOVES = 4


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state, flights = moments[-1].state, events_in(moments, Flew)
    flying = [jet for jet in state.jets if not jet.fate]
    return Frame(
        projection(state.scenario),
        [_piece(state, jet) for jet in flying],
        [trail for jet in flying if (trail := _trail(state, jet, flights))],
        [
            Wreck(str(jet.id), jet.side, place(jet.hex, jet.altitude), f"{jet.id} {jet.fate}")
            for jet in state.jets
            if jet.fate in (Fate.DAMAGED, Fate.DOWNED)
        ],
        [_missile(jet, jet.launch, state.jet(jet.launch.target)) for jet in state.jets if jet.launch],
        [_sheet(jet) for jet in state.jets],
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, jet) for jet in [jet for jet in state.jets if not jet.fate] or state.jets]
    return Thumbnail(projection(state.scenario), pieces, surface(state.scenario), span=(300, 187.5))


def _piece(state: State, jet: Jet) -> Piece:
    active, veiled = not state.over and jet is state.mover, state.sky.hides(jet.hex, jet.altitude)
    return Piece(
        id=str(jet.id),
        side=jet.side,
        name=wording.jet_name(state.scenario, jet.id),
        family=jet.aircraft.family,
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


def _missile(jet: Jet, launch: Launch, target: Jet) -> Shot:
    origin, aim = place(launch.hex, launch.altitude), place(target.hex, target.altitude)
    return Shot(str(jet.id), jet.side, str(target.id), launch.seeker, origin, aim)


def _sheet(jet: Jet) -> Sheet:
    top = jet.side, str(jet.id), jet.pilot.value, wording.condition(jet)
    if jet.fate:
        return Sheet(*top)
    where = f"{format_hex(jet.hex)} at {format_altitude(jet.altitude)}, {wording.attitude(jet)}"
    gauge = Gauge(f"{jet.points:g}", "41", f"{jet.points:g} points, airspeed {jet.airspeed}")
    return Sheet(*top, (where, wording.stores(jet)), gauge)
