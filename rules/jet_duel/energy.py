"""Speed points: height, turn drag, thrust, afterburner and brakes."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from rules.jet_duel.actions import BURNER, COAST, Throttle, Turn, Vertical
from rules.jet_duel.aircraft import Aircraft, TurnType
from rules.jet_duel.altitude import PITCH, STEPS
from rules.jet_duel.state import Jet, Move, SpeedChange, State
from rules.jet_duel.turning import TURN_TABLE
from rules.jet_duel.units import TOP_LEVEL, TRACK_BOTTOM, TRACK_TOP, Altitude, SpeedPoints, level_of

POINTS_A_STEP = 2.5
STOPPING_SHORT_BRAKES = 3.0
THROTTLES = (BURNER, COAST, *(Throttle(brakes=halves / 2) for halves in range(1, 13)))

_DEAREST_MOVE = 2 * POINTS_A_STEP + 2 * 5.0 + STOPPING_SHORT_BRAKES
"""The most that a move can cost: a steep climb, the worst turn in the table doubled, and stopping short."""

THRUST_TABLE: dict[tuple[str, int], tuple[float, ...]] = {
    # The thrust by maximum speed and airspeed, for levels 0-1, 2-3, 4-5, 6-7, 8-9 and 10-11.
    ("7", 2): (1.0, 1.0, 0.5, 0.5, 0.5, 0.5),
    ("7", 3): (0.5, 0.0, 0.0, 0.0, 0.0, 0.0),
    ("7", 4): (0.0, -0.5, -0.5, -0.5, -0.5, -0.5),
    ("8", 2): (1.0, 1.0, 1.0, 0.5, 0.5, 0.5),
    ("8", 3): (1.0, 0.5, 0.5, 0.5, 0.0, 0.0),
    ("8", 4): (0.0, 0.0, 0.0, 0.0, -0.5, -0.5),
    ("9", 2): (1.5, 1.5, 1.0, 1.0, 0.5, 0.5),
    ("9", 3): (1.0, 1.0, 1.0, 0.5, 0.5, 0.5),
    ("9", 4): (0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    ("10-12", 2): (2.0, 1.5, 1.5, 1.0, 1.0, 1.0),
    ("10-12", 3): (2.0, 1.5, 1.0, 1.0, 1.0, 0.5),
    ("10-12", 4): (0.0, 0.0, 0.0, 0.0, 0.0, 0.5),
    ("13-16", 2): (2.5, 2.0, 1.5, 1.5, 1.0, 1.0),
    ("13-16", 3): (2.5, 2.0, 1.5, 1.0, 1.0, 1.0),
    ("13-16", 4): (0.0, 0.0, 0.0, 0.0, 0.5, 0.5),
    ("17-20", 2): (3.0, 2.5, 2.0, 1.5, 1.5, 1.0),
    ("17-20", 3): (3.0, 2.5, 2.0, 1.5, 1.0, 1.0),
    ("17-20", 4): (0.0, 0.0, 0.0, 0.5, 0.5, 0.5),
    ("17-20, high acceleration", 2): (3.5, 3.0, 2.5, 2.0, 1.5, 1.5),
    ("17-20, high acceleration", 3): (3.5, 3.0, 2.5, 2.0, 1.5, 1.5),
    ("17-20, high acceleration", 4): (0.5, 0.5, 0.5, 1.0, 1.0, 1.0),
}


def thrust_row(aircraft: Aircraft) -> str:
    speed = aircraft.max_speed
    if speed >= 17:
        return "17-20, high acceleration" if aircraft.high_acceleration else "17-20"
    return "13-16" if speed >= 13 else "10-12" if speed >= 10 else str(speed)


def turn_drag(max_speed: int, listed: float) -> float:
    """Return the speed points that a turn costs. Faster jets pay more, for their heavily loaded wings."""
    return listed * 2 if max_speed >= 17 else listed + (2 if max_speed >= 13 else 1 if max_speed >= 10 else 0)


def pitch_cost(max_speed: int) -> float:
    """Return the cost of entering a steep climb or dive, which is also what a gentle turn saves."""
    return 2.0 if max_speed >= 17 else 1.5 if max_speed >= 10 else 1.0


class _Start(Struct, frozen=True, gc=False):
    """The facts about a jet that decide what its flights cost. Unlike a `Jet`, this can be a cache's key."""

    thrust_row: str
    max_speed: int
    turn_type: TurnType
    solitaire: bool
    airspeed: int
    altitude: Altitude
    pitched: bool


def _start_of(jet: Jet) -> _Start:
    aircraft = jet.aircraft
    row, max_speed, turn_type = thrust_row(aircraft), aircraft.max_speed, aircraft.turn_type
    return _Start(row, max_speed, turn_type, jet.solitaire, jet.airspeed, jet.altitude, jet.pitch != 0)


def flight_changes(jet: Jet, vertical: Vertical, turn_made: Turn | None) -> tuple[SpeedChange, ...]:
    """List every change of speed but the throttle's, for the jet as it starts its flight."""
    return _flight_changes(_start_of(jet), vertical, turn_made and turn_made.gentle)


@lru_cache(maxsize=4096)
def _flight_changes(start: _Start, vertical: Vertical, gentle: bool | None) -> tuple[SpeedChange, ...]:
    max_speed, airspeed, turned = start.max_speed, start.airspeed, gentle is not None
    steps = STEPS[airspeed][vertical]
    column = _column(Altitude(start.altitude + steps))
    thrust = THRUST_TABLE[start.thrust_row, airspeed][column]
    table = (
        (-POINTS_A_STEP * steps, "climb" if steps > 0 else "dive", steps),
        (-turn_drag(max_speed, TURN_TABLE[airspeed, start.turn_type][column][1]), "turn", turned),
        (+pitch_cost(max_speed), "turned gently", gentle),
        (+1.0 if max_speed >= 17 else +0.5, "AI pilot's turn", turned and start.solitaire and not gentle),
        (-pitch_cost(max_speed), "steep pitch", PITCH[vertical] and not start.pitched and not turned),
        (thrust, "thrust" if thrust > 0 else "drag", thrust),
    )
    return tuple((points, reason) for points, reason, applies in table if applies)


def _column(altitude: Altitude) -> int:
    return min(level_of(altitude), TOP_LEVEL) // 2


def net(changes: tuple[SpeedChange, ...]) -> float:
    total = 0.0
    for points, _ in changes:
        total += points
    return total


def burner_gain(aircraft: Aircraft, altitude: Altitude) -> float:
    return _burner_gain(thrust_row(aircraft), altitude)


def _burner_gain(row: str, altitude: Altitude) -> float:
    return THRUST_TABLE[row, 2][_column(altitude)]


def burner_bar(state: State, jet: Jet) -> str | None:
    if not jet.aircraft.afterburner:
        return "This jet has no afterburner."
    if not jet.fuel:
        return "There is no afterburner fuel left."
    if jet.solitaire and any(launch.seeker == "heat" for _, launch in state.launches_at(jet)):
        return "An AI pilot keeps the afterburner off while a heat seeker is after him."
    return None


class PointsNeeded(Struct, frozen=True, gc=False):
    """The fewest speed points with which a jet can begin a flight, for each kind of turn."""

    no_turn: float
    gentle_turn: float
    hard_turn: float


def points_needed(jet: Jet, burner: bool) -> Mapping[Vertical, PointsNeeded]:
    """Return what the jet needs to stay on the speed track, with or without the afterburner's help."""
    return _points_needed(_start_of(jet), burner)


@lru_cache(maxsize=1024)
def _points_needed(start: _Start, burner: bool) -> Mapping[Vertical, PointsNeeded]:
    needs = {}
    for vertical, steps in STEPS[start.airspeed].items():
        gain = _burner_gain(start.thrust_row, Altitude(start.altitude + steps)) if burner else 0
        needs[vertical] = PointsNeeded(
            no_turn=TRACK_BOTTOM - gain - net(_flight_changes(start, vertical, None)),
            gentle_turn=TRACK_BOTTOM - gain - net(_flight_changes(start, vertical, True)),
            hard_turn=TRACK_BOTTOM - gain - net(_flight_changes(start, vertical, False)),
        )
    return needs


def can_afford(
    state: State, jet: Jet, vertical: Vertical, turn: Turn | None, stops_short: bool = False
) -> bool:
    """Say whether the jet has the speed points for this flight, paying in full for any turn."""
    if jet.points - _DEAREST_MOVE >= TRACK_BOTTOM:
        return True
    needed = points_needed(jet, burner=not (stops_short or burner_bar(state, jet)))[vertical]
    points = jet.points - STOPPING_SHORT_BRAKES if stops_short else jet.points
    return points >= (needed.no_turn if not turn else needed.gentle_turn if turn.gentle else needed.hard_turn)


def throttle_changes(jet: Jet, throttle: Throttle) -> tuple[SpeedChange, ...]:
    if throttle.burner:
        return ((burner_gain(jet.aircraft, jet.altitude), "afterburner"),)
    return ((-throttle.brakes, "brakes"),) if throttle.brakes else ()


def points_after(jet: Jet, move: Move, throttle: Throttle) -> SpeedPoints:
    """Return a flown jet's speed points after its throttle. Only the total is held to the track's ends."""
    gain = burner_gain(jet.aircraft, jet.altitude) if throttle.burner else -throttle.brakes
    points = SpeedPoints(jet.points + net(move.changes) + gain)
    return TRACK_BOTTOM if points < TRACK_BOTTOM else TRACK_TOP if points > TRACK_TOP else points


def _brake_range(points: float, stopped_short: bool) -> tuple[float, float]:
    """Return the least and most braking, leaving out amounts that would not move the marker."""
    least = STOPPING_SHORT_BRAKES if stopped_short else max(0.5, points - TRACK_TOP + 0.5)
    return least, min(6.0, points - TRACK_BOTTOM)


def _brakings(points: float, stopped_short: bool) -> list[Throttle]:
    """List the legal brakings. Of those that leave the jet at the top of the speed track, one is kept."""
    least, most = _brake_range(points, stopped_short)
    overflow = points - TRACK_TOP
    return [t for t in THROTTLES[2:] if least <= t.brakes <= most and not least < t.brakes <= overflow]


class _Throttles(Struct, frozen=True):
    legal: tuple[Throttle, ...]
    bars: Mapping[Throttle, str | None]


def throttle_bar(state: State, jet: Jet, move: Move, throttle: Throttle) -> str | None:
    no_such = "Use the afterburner, or brake by up to 6 speed points in halves, or neither."
    return _throttles_after(state, jet, move).bars.get(throttle, no_such)


def throttles(state: State, jet: Jet, move: Move) -> list[Throttle]:
    return list(_throttles_after(state, jet, move).legal)


def _throttles_after(state: State, jet: Jet, move: Move) -> _Throttles:
    points = jet.points + net(move.changes)
    return _throttles_at(points, move.stopped_short, move.forced, burner_bar(state, jet))


@lru_cache(maxsize=1024)
def _throttles_at(points: float, stopped_short: bool, forced: bool, no_burner: str | None) -> _Throttles:
    """Judge every throttle for a jet that would end on `points` by coasting."""
    brakings = _brakings(points, stopped_short)

    def bar(throttle: Throttle) -> str | None:
        if stopped_short and throttle.brakes < STOPPING_SHORT_BRAKES:
            return "Stopping short takes at least 3 speed points of braking."
        if throttle.burner:
            return no_burner
        if throttle.brakes:
            if points - throttle.brakes < TRACK_BOTTOM:
                return "That much braking would drop off the speed track."
            if throttle not in brakings:
                return "That little braking changes nothing: the jet stays at the top of the speed track."
        # Only a turn forced by the edge can leave a jet below the track with no afterburner to call on.
        elif points < TRACK_BOTTOM and not (forced and no_burner):
            return "Without afterburner the jet would drop off the speed track."
        return None

    bars = {throttle: bar(throttle) for throttle in THROTTLES}
    return _Throttles(tuple(throttle for throttle in THROTTLES if not bars[throttle]), bars)
