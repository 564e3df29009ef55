"""How a pilot who has lost situational awareness flies: straight on, wings level."""

from collections.abc import Iterator

from rules.core.dice import Dice
from rules.jet_duel.actions import Fly, Vertical
from rules.jet_duel.altitude import altitude_after
from rules.jet_duel.paths import airspace_of, faces_the_edge, hexes_along
from rules.jet_duel.routes import Route, forced_turns, is_playable
from rules.jet_duel.state import Jet, State
from rules.jet_duel.units import TOP_LEVEL, level_of

WEAVES = ("LRLR", "RLRL")
OTHER_WAY = {"L": "R", "R": "L"}


def drift(state: State, jet: Jet, dice: Dice) -> tuple[Fly, Route] | None:
    """Return the flight and route of a pilot without awareness, or None if he flies off the board.

    He weaves left and right. The rule does not say which comes first, so he starts to the left unless only a
    start to the right keeps him on the board.
    """
    for weave in WEAVES[:1] if state.first_edition else WEAVES:
        if straight := _route(state, jet, weave[: jet.airspeed]):
            break
    else:
        return None
    clear = (way for way in _ways_round(state, jet, straight, weave) if _is_clear(state, jet, *way))
    vertical, route = next(clear, (Vertical.LEVEL, straight))
    if not route.forces_turn:
        return Fly(vertical, route.path), route
    gentle = level_of(altitude_after(jet, vertical)) == TOP_LEVEL
    ways = [turn for turn in forced_turns(jet, route) if turn.gentle == gentle]
    turn = ways[0] if len(ways) == 1 or dice.roll(6) <= 3 else ways[1]
    return Fly(vertical, route.path, turn), route


def _ways_round(state: State, jet: Jet, straight: Route, weave: str) -> Iterator[tuple[Vertical, Route]]:
    """Yield the flights to try, in order of preference, in case another jet is in the way."""
    path = straight.path
    yield from ((Vertical.LEVEL, straight), (Vertical.DIVE, straight))
    # If the edge cut the straight path short, the other hex may leave room to fly the rest.
    rest = weave[len(path) : jet.airspeed]
    swerve = _route(state, jet, path[:-1] + OTHER_WAY[path[-1]] + rest) if path else None
    if swerve and swerve.end != straight.end:
        yield from ((Vertical.LEVEL, swerve), (Vertical.DIVE, swerve))
    elif jet.solitaire:
        # With the edge blocking the other hex, a solitaire jet ends its move early.
        for hexes in reversed(range(len(path))):
            if sooner := _route(state, jet, path[:hexes]):
                yield Vertical.LEVEL, sooner


def _route(state: State, jet: Jet, wanted: str) -> Route | None:
    """Return the route along the wanted path, which a solitaire jet bends or cuts to stay on the board."""
    airspace, place, path = airspace_of(state, jet), jet.hex, ""
    for side in wanted:
        if jet.solitaire and faces_the_edge(place, jet.heading):
            break
        [ahead] = hexes_along(place, jet.heading, side)
        if ahead not in airspace:
            if not jet.solitaire:
                return None
            side = OTHER_WAY[side]
            [ahead] = hexes_along(place, jet.heading, side)
        place, path = ahead, path + side
    return Route(path, place, forces_turn=jet.solitaire and faces_the_edge(place, jet.heading))


def _is_clear(state: State, jet: Jet, vertical: Vertical, route: Route) -> bool:
    altitude = altitude_after(jet, vertical)
    return is_playable(state, altitude) and not any(
        other.hex == route.end and other.altitude == altitude and other.fate is None and other.id != jet.id
        for other in state.jets
    )
