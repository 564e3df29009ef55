"""What moves: jets, their trails, missiles, and the track sheets."""

import math
from collections.abc import Sequence

from games.boards.contract import Context, Moment, without_undone
from games.boards.drawing.hexmap import Point, bounds, centre, line_through, pair
from games.boards.jet_duel import wording
from games.boards.jet_duel.table.ground import surface
from rules.jet_duel.board import format_hex
from rules.jet_duel.events import Flew
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import Fate, Jet, Launch, State
from rules.jet_duel.units import Altitude, Heading, format_altitude

TRAIL_MOVES = 4


def angle(heading: Heading) -> int:
    """Degrees clockwise from east."""
    return 60 * heading - 60


def height(scenario: Scenario, altitude: Altitude) -> str:
    """From 0 at the foot of the profile to 1 at its top."""
    return f"{(altitude - scenario.floor + 0.5) / 24:.2f}"


def track(flew: Flew) -> list[Point]:
    return [centre(place) for place in (flew.start, *hexes_along(flew.start, flew.heading, flew.path))]


def frame(moments: Sequence[Moment]) -> Context:
    state: State = moments[-1].state
    flights = [
        event for moment in without_undone(moments) for event in moment.events if isinstance(event, Flew)
    ]
    flying = [jet for jet in state.jets if not jet.fate]
    return {
        "jets": [_counter(state, jet, flying) for jet in flying],
        "trails": [trail for jet in flying if (trail := _trail(state, jet, flights))],
        "wrecks": [
            {"at": pair(centre(jet.hex)), "side": str(jet.side), "id": str(jet.id), "fate": jet.fate}
            for jet in state.jets
            if jet.fate in (Fate.DAMAGED, Fate.DOWNED)
        ],
        "missiles": [_missile(state, jet, jet.launch) for jet in state.jets if jet.launch],
        "sheets": [_sheet(state, jet) for jet in state.jets],
    }


def thumbnail(state: State) -> Context:
    jets = [jet for jet in state.jets if not jet.fate] or list(state.jets)
    box = bounds([centre(jet.hex) for jet in jets], 170)
    _, _, width, depth = map(int, box.split())
    return {
        "box": box,
        "surface": surface(state.scenario),
        "scale": f"{max(width, depth * 1.6) / 300:.1f}",
        "jets": [_counter(state, jet, jets) for jet in jets],
    }


def _counter(state: State, jet: Jet, flying: list[Jet]) -> Context:
    x, y = centre(jet.hex)
    stack = [other.id for other in flying if other.hex == jet.hex]
    if len(stack) > 1:
        bearing = math.tau * (stack.index(jet.id) / len(stack) - 0.375)
        x, y = x + round(14 * math.cos(bearing)), y + round(14 * math.sin(bearing))
    looks = (
        ("active", not state.over and jet is state.mover),
        ("stacked", len(stack) > 1),
        ("veiled", state.sky.hides(jet.hex, jet.altitude)),
        ("banked", jet.bank),
        ("pitched", jet.pitch),
    )
    return {
        "id": str(jet.id),
        "classes": " ".join([f"s{jet.side}", *(name for name, applies in looks if applies)]),
        "side": f"s{jet.side}",
        "family": jet.aircraft.family,
        "at": pair((x, y)),
        "angle": str(angle(jet.heading)),
        "bank": jet.bank.name.lower() if jet.bank else "",
        "pitch": {-1: "dive", 0: "", 1: "climb"}[jet.pitch],
        "burning": jet.burned,
        "altitude": format_altitude(jet.altitude) + {-1: "↓", 0: "", 1: "↑"}[jet.pitch],
        "airspeed": str(jet.airspeed),
        "condition": wording.condition(jet),
        "height": height(state.scenario, jet.altitude),
        "westward": jet.heading > 2,
    }


def _trail(state: State, jet: Jet, flights: list[Flew]) -> Context | None:
    moves = [flew for flew in flights if flew.jet == jet.id][-TRAIL_MOVES:]
    if not moves:
        return None
    return {
        "path": line_through([*(centre(flew.start) for flew in moves), centre(jet.hex)]),
        "classes": f"s{jet.side} contrail" if state.sky.shows_contrail(jet.altitude) else f"s{jet.side}",
    }


def _missile(state: State, jet: Jet, launch: Launch) -> Context:
    (x, y), (aim_x, aim_y) = centre(launch.hex), centre(state.jet(launch.target).hex)
    return {
        "side": str(jet.side),
        "seeker": launch.seeker,
        "at": pair((x, y)),
        "aim": pair((aim_x, aim_y)),
        "angle": str(round(math.degrees(math.atan2(aim_y - y, aim_x - x)))),
    }


def _sheet(state: State, jet: Jet) -> Context:
    flying = f"{format_hex(jet.hex)} at {format_altitude(jet.altitude)}, {wording.attitude(jet)}"
    return {
        "id": str(jet.id),
        "side": str(jet.side),
        "pilot": jet.pilot.value,
        "gone": bool(jet.fate),
        "condition": wording.condition(jet),
        "place": flying,
        "points": f"{jet.points:g}",
        "airspeed": str(jet.airspeed),
        "stores": wording.stores(jet),
    }
