"""Speed points: height, turn drag, thrust, afterburner and brakes."""

from functools import cache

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


def flight_changes(jet: Jet, vertical: Vertical, turn_made: Turn | None) -> tuple[SpeedChange, ...]:
    """List every change of speed but the throttle's, for the jet as it starts its flight."""
    aircraft, airspeed = jet.aircraft, jet.airspeed
    steps = STEPS[airspeed][vertical]
    return _flight_changes(
        thrust_row(aircraft),
        aircraft.max_speed,
        aircraft.turn_type,
        jet.solitaire,
        airspeed,
        _column(Altitude(jet.altitude + steps)),
        steps,
        bool(PITCH[vertical] and not jet.pitch),
        turn_made and turn_made.gentle,
    )


@cache
def _flight_changes(
    row: str,
    max_speed: int,
    turn_type: TurnType,
    solitaire: bool,
    airspeed: int,
    column: int,
    steps: int,
    pitches: bool,
    gentle: bool | None,
) -> tuple[SpeedChange, ...]:
    turned = gentle is not None
    thrust = THRUST_TABLE[row, airspeed][column]
    table = (
        (-POINTS_A_STEP * steps, "climb" if steps > 0 else "dive", steps),
        (-turn_drag(max_speed, TURN_TABLE[airspeed, turn_type][column][1]), "turn", turned),
        (+pitch_cost(max_speed), "turned gently", gentle),
        (+1.0 if max_speed >= 17 else +0.5, "AI pilot's turn", turned and solitaire and not gentle),
        (-pitch_cost(max_speed), "steep pitch", pitches and not turned),
        (thrust, "thrust" if thrust > 0 else "drag", thrust),
    )
    return tuple((points, reason) for points, reason, applies in table if applies)


def _column(altitude: Altitude) -> int:
    return min(level_of(altitude), TOP_LEVEL) // 2


def net(changes: tuple[SpeedChange, ...]) -> float:
    return sum([points for points, _ in changes])


def burner_gain(aircraft: Aircraft, altitude: Altitude) -> float:
    return THRUST_TABLE[thrust_row(aircraft), 2][_column(altitude)]


def burner_bar(state: State, jet: Jet) -> str | None:
    if not jet.aircraft.afterburner:
        return "This jet has no afterburner."
    if not jet.fuel:
        return "There is no afterburner fuel left."
    if jet.solitaire and any(launch.seeker == "heat" for _, launch in state.launches_at(jet)):
        return "An AI pilot keeps the afterburner off while a heat seeker is after him."
    return None


def can_afford(
    state: State, jet: Jet, vertical: Vertical, turn: Turn | None, stops_short: bool = False
) -> bool:
    """Say whether the jet has the speed points for this flight, paying in full for any turn."""
    if jet.points - _DEAREST_MOVE >= TRACK_BOTTOM:
        return True
    points = jet.points + net(flight_changes(jet, vertical, turn))
    if stops_short:
        points -= STOPPING_SHORT_BRAKES
    elif points < TRACK_BOTTOM and not burner_bar(state, jet):
        points += burner_gain(jet.aircraft, Altitude(jet.altitude + STEPS[jet.airspeed][vertical]))
    return points >= TRACK_BOTTOM


def throttle_changes(jet: Jet, throttle: Throttle) -> tuple[SpeedChange, ...]:
    if throttle.burner:
        return ((burner_gain(jet.aircraft, jet.altitude), "afterburner"),)
    return ((-throttle.brakes, "brakes"),) if throttle.brakes else ()


def points_after(jet: Jet, move: Move, throttle: Throttle) -> SpeedPoints:
    """Return a flown jet's speed points after its throttle. Only the total is held to the track's ends."""
    points = jet.points + net(move.changes + throttle_changes(jet, throttle))
    return SpeedPoints(max(TRACK_BOTTOM, min(TRACK_TOP, points)))


def brake_range(jet: Jet, move: Move) -> tuple[float, float]:
    """Return the least and most braking, leaving out amounts that would not move the marker."""
    points = jet.points + net(move.changes)
    least = STOPPING_SHORT_BRAKES if move.stopped_short else max(0.5, points - TRACK_TOP + 0.5)
    return least, min(6.0, points - TRACK_BOTTOM)


def _brakings(jet: Jet, move: Move) -> list[Throttle]:
    """List the legal brakings. Of those that leave the jet at the top of the speed track, one is kept."""
    least, most = brake_range(jet, move)
    overflow = jet.points + net(move.changes) - TRACK_TOP
    return [t for t in THROTTLES[2:] if least <= t.brakes <= most and not least < t.brakes <= overflow]


def throttle_bar(state: State, jet: Jet, move: Move, throttle: Throttle) -> str | None:
    if throttle not in THROTTLES:
        return "Use the afterburner, or brake by up to 6 speed points in halves, or neither."
    if move.stopped_short and throttle.brakes < STOPPING_SHORT_BRAKES:
        return "Stopping short takes at least 3 speed points of braking."
    if throttle.burner:
        return burner_bar(state, jet)
    points = jet.points + net(move.changes)
    if throttle.brakes:
        if points - throttle.brakes < TRACK_BOTTOM:
            return "That much braking would drop off the speed track."
        if throttle not in _brakings(jet, move):
            return "That little braking changes nothing: the jet stays at the top of the speed track."
    # Only a turn forced by the edge can leave a jet below the track with no afterburner to call on.
    elif points < TRACK_BOTTOM and not (move.forced and burner_bar(state, jet)):
        return "Without afterburner the jet would drop off the speed track."
    return None


def throttles(state: State, jet: Jet, move: Move) -> list[Throttle]:
    unbraked = [throttle for throttle in (BURNER, COAST) if not throttle_bar(state, jet, move, throttle)]
    return unbraked + _brakings(jet, move)
