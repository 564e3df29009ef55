"""How good a position is, in victory points, for the computer pilots that look ahead.

The weights are rounded from a temporal-difference fit to the ace's games against `book` in `mirror`.
"""

from array import array
from functools import cache

from msgspec.structs import replace

from rules.core.hexes import Hex, row_of
from rules.jet_duel.actions import COAST
from rules.jet_duel.ai.prospects import BURST, MISSILE, WIN, in_flight, on_offer, threat
from rules.jet_duel.ai.pursuit import angles
from rules.jet_duel.arcs import offset
from rules.jet_duel.board import COLUMNS, INSIDE_THE_EDGE, ROWS
from rules.jet_duel.energy import points_after
from rules.jet_duel.paths import Airspace, airspace_of
from rules.jet_duel.state import LAST_TURN, Jet, State
from rules.jet_duel.turning import TURN_TABLE, turn_chance
from rules.jet_duel.victory import is_effective, scores

POSITION = 0.55, 1.8, 1.0
"""The points for a perfect position against one of two enemies: to close in, for guns and for missiles."""
SOLITAIRE_POSITION = -0.27, 2.5, 1.1
"""`POSITION` for an AI pilot. Closing in counts against him, as it flies him into the enemy's missiles."""
NEXT_SHOT = 0.5
"""The worth of a shot that is still a move away, as a share of a shot that can be taken now."""
ENERGY, STEP = 0.012, 1.0
"""The worth of a speed point, and the speed points that a step of height is worth."""
SLOW, TURNING_SPEED = 0.0025, 13.0
"""A jet with fewer speed points than a hard turn needs, `TURNING_SPEED`, costs `SLOW` × the gap squared."""
FUEL = 0.01
LEAVING = 5.5
"""The cost when one of a pair leaves the board: two points, and usually a fight that might have been won."""
HEAD_START = 2.7
"""The points that a flight can expect to gain in a whole game against a flight of AI pilots."""
DECISIVE = 4.5 + WIN
"""The usual worth, in points, of a game that is won by hitting a jet."""
DECIDED = 0.25
"""The share of the worth of position, energy and ammunition that counts once a flight is breaking off."""
MOVES_AHEAD = 4
"""How many moves ahead the risk of crossing the edge is worked out."""
DRIFT = 0.25
"""The chance of losing awareness with no enemy or leader in view. Games with AI pilots add 0.1 to it."""
ROOM, CRAMPED = 12, 0.1
"""After `MOVES_AHEAD` moves, an edge within `ROOM` hexes ahead still adds a risk of up to `CRAMPED`."""


def evaluate(state: State) -> float:
    lead, decided = _standing(state)
    if state.over:
        return lead + WIN * ((lead > 0) - (lead < 0))
    settled = 1.0 if decided else (state.turn / LAST_TURN) ** 3
    worth = lead + settled * WIN * max(-1.0, min(1.0, 2 * lead)) + (1 - settled) * _head_start(state, lead)
    future = DECIDED if decided else min(1.0, (LAST_TURN - state.turn) / 4)
    # The side that stands to win has less to gain by a hit, and more to lose.
    tilt = 0.0 if decided else max(-0.6, min(0.6, worth / DECISIVE))
    stakes = 1 - tilt, 1 + tilt

    jets, waiting = list(state.jets), state.active
    if state.move:
        mover = jets[waiting]
        mover = replace(mover, points=points_after(mover, state.move, COAST))
        worth += (1 - 2 * mover.side) * stakes[mover.side] * on_offer(state, mover, state.move)
        jets[waiting] = replace(mover, launch=None, guided=False, fired_guns=False, shaken=False)
        waiting += 1
    # Put the jets in the order in which they will next move.
    jets = jets[waiting:] + jets[:waiting]
    for place, jet in enumerate(jets):
        own = chances = 0.0
        if launch := jet.launch:
            target_place = [each.id for each in jets].index(launch.target)
            chances = in_flight(state, jet, launch, jets[target_place], target_place < place)
        if jet.fate is None:
            shot, position = _outlook(state, jets, place)
            chances += NEXT_SHOT * shot + future * (position + _ammunition(jet))
            own = future * _energy(jet)
            if not jet.solitaire:
                own -= stakes[1 - jet.side] * LEAVING * edge_risk(state, jet)
        own += stakes[jet.side] * chances
        worth += -own if jet.side else own
    return worth


def _standing(state: State) -> tuple[float, bool]:
    """Return side 0's lead, and whether a flight has lost combat effectiveness."""
    first, second = state.tallies
    if first.hit_points or second.hit_points or any(jet.fate for jet in state.jets):
        blue, red = scores(state)
        return blue - red, not (is_effective(state, 0) and is_effective(state, 1))
    return first.handicap + first.near_misses - second.handicap - second.near_misses, False


def _head_start(state: State, lead: float) -> float:
    """Return the points that side 0 can expect to gain because its enemies have AI pilots.

    The result is negative if side 0 has more AI pilots. It is 0 while the side that should gain is behind.
    """
    start = 2 * HEAD_START * sum([2 * jet.side - 1 for jet in state.jets if jet.solitaire]) / len(state.jets)
    return 0.0 if start * lead < 0 else start


def _outlook(state: State, jets: list[Jet], place: int) -> tuple[float, float]:
    """Return the worth of the best shot that `jets[place]` has next move, and the worth of its position."""
    jet = jets[place]
    here, heading = jet.hex, jet.heading
    for_closing, for_guns, for_missiles = SOLITAIRE_POSITION if jet.solitaire else POSITION
    shot = position = 0.0
    for other_place, other in enumerate(jets):
        if other.fate or other.side == jet.side:
            continue
        left, right = offset(here, heading, other.hex)
        moves_first = other_place < place
        if not moves_first and -1 < left + right <= 12:
            shot = max(shot, threat(state, jet, other, left, right))
        closing, guns, any_side, astern = angles(
            left, right, (other.heading - heading) % 6, other.airspeed * moves_first, jet.bank
        )
        missiles = any_side if jet.radar_missiles else astern if jet.heat_seekers else 0.0
        above = other.altitude - jet.altitude
        in_reach = 1 / (1 + above * above / (20 if above > 0 else 40))
        weapons = for_guns * guns * (jet.bursts > 0) + for_missiles * missiles
        position += for_closing * closing + in_reach * weapons
    return shot, position * 2 / len(state.scenario.flights[1 - jet.side].pilots)


def _ammunition(jet: Jet) -> float:
    return BURST * jet.bursts + MISSILE * (jet.heat_seekers + jet.radar_missiles)


def _energy(jet: Jet) -> float:
    return (
        ENERGY * (jet.points + STEP * jet.altitude)
        - SLOW * max(0.0, TURNING_SPEED - jet.points) ** 2
        + FUEL * jet.fuel
    )


def edge_risk(state: State, jet: Jet) -> float:
    """Return the chance that a jet cannot turn away from the edge in time.

    A slower jet is treated as flying at airspeed 3, because it soon will, and flying slowly only delays the
    edge.
    """
    needed, _ = TURN_TABLE[jet.airspeed, jet.aircraft.turn_type][jet.level // 2]
    # The turn is tried from level wings, as it is after drifting.
    turn = turn_chance(needed + 1 + jet.aircraft.slow_roll)
    return _risk(jet.hex, jet.heading, max(3, jet.airspeed), turn, airspace_of(state, jet), MOVES_AHEAD)


@cache
def _known_risks(airspeed: int, turn: float, airspace: Airspace, moves: int) -> "array[float]":
    """Return a slot for each hex and heading, which holds -1 until its risk is worked out.

    Pilots meet hundreds of thousands of risks, and a slot is far smaller than an entry in `lru_cache`.
    """
    return array("d", [-1.0]) * (COLUMNS * ROWS * 6)


def _risk(place: Hex, heading: int, airspeed: int, turn: float, airspace: Airspace, moves: int) -> float:
    """Return the chance of leaving `airspace` in `moves` moves, if each turn succeeds with chance `turn`."""
    if place not in airspace:
        return 1.0
    known = _known_risks(airspeed, turn, airspace, moves)
    slot = 6 * (COLUMNS * (row_of(place) - 1) + place.q - 1) + heading
    if known[slot] < 0:
        known[slot] = _new_risk(place, heading, airspeed, turn, airspace, moves)
    return known[slot]


def _new_risk(place: Hex, heading: int, airspeed: int, turn: float, airspace: Airspace, moves: int) -> float:
    if not moves:
        ahead = [place.toward(heading, pairs).toward(heading + 1, pairs) for pairs in range(1, ROOM // 2 + 1)]
        return CRAMPED * sum(each not in airspace for each in ahead) / len(ahead)

    def after(rights: int, hand: int = 0) -> float:
        end = place.toward(heading, airspeed - rights).toward(heading + 1, rights)
        return _risk(end, (heading + hand) % 6, airspeed, turn, airspace, moves - 1)

    # A pilot without awareness weaves left first, unless that takes him out of the fight.
    rights = airspeed // 2
    stays = place.toward(heading, airspeed - rights).toward(heading + 1, rights) in airspace
    straight = after(rights if stays else airspeed - rights)
    if not straight:
        return 0.0
    breaks = [
        min(after(rights), turn * after(rights, hand) + (1 - turn) * after(rights))
        for rights, hand in ((0, -1), (airspeed, 1))
    ]
    drift = DRIFT + 0.1 * (airspace is INSIDE_THE_EDGE)
    return drift * straight + (1 - drift) * min(straight, *breaks)
