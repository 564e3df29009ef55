"""Our own addition: staying on the board in a jet that the solitaire edge rules do not protect."""

from rules.core.hexes import Hex, row_of
from rules.jet_duel.actions import Fly, Vertical
from rules.jet_duel.board import COLUMNS, ROWS
from rules.jet_duel.book.plans import Plan, Routes
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.routes import Route, turns
from rules.jet_duel.state import Jet, State
from rules.jet_duel.turning import turn_roll
from rules.jet_duel.units import Heading, turned

STRAIGHT_ON = "LR" * 3
"""The path that the pilot looks ahead along, which is about two activations."""
MARGIN = 5
"""How many hexes along each edge the pilot tries to keep out of."""


def safer_flight(state: State, plan: Plan, legal: Routes) -> Fly | None:
    """Return a flight that is safer from the edge than the plan, or None if the plan is safe or safest."""
    jet = state.mover
    planned = _danger(jet, plan.fly, plan.route)
    if not planned:
        return None
    # A slow jet may need a dive to pay for its turn.
    dangers = {
        fly: _danger(jet, fly, route)
        for vertical in dict.fromkeys((plan.fly.vertical, Vertical.LEVEL, Vertical.DIVE))
        for route in legal.get(vertical, ())
        if not route.stops_short
        for fly in (Fly(vertical, route.path, turn) for turn in turns(state, jet, vertical, route))
    }
    safest = min(dangers, key=dangers.__getitem__, default=None)
    return safest if safest and dangers[safest] < planned else None


def _danger(jet: Jet, fly: Fly, route: Route) -> float:
    straight = _straying(route.end, jet.heading)
    if not fly.turn:
        return straight
    chance = turn_roll(jet, fly.vertical, fly.path, fly.turn).chance
    return chance * _straying(route.end, turned(jet.heading, fly.turn.hand)) + (1 - chance) * straight


def _straying(place: Hex, heading: Heading) -> int:
    """Return the squared depth, in hexes, to which flying straight on would go into the edge's `MARGIN`.

    The depths across and down the board are both counted, so a corner is worse than a side.
    """
    end = hexes_along(place, heading, STRAIGHT_ON)[-1]
    column, row = end.q, row_of(end)
    across = max(0, 1 + MARGIN - column, column + MARGIN - COLUMNS)
    down = max(0, 1 + MARGIN - row, row + MARGIN - ROWS)
    return across**2 + down**2
