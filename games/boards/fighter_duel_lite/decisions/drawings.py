"""What the map and the panel draw for a planned move."""

from functools import lru_cache
from typing import NamedTuple

from games.boards.contract import Odds, Tag
from games.boards.drawing.aircraft import address
from games.boards.drawing.hexmap import curve_through, pair
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import PROJECTION, angle, at, bearing, centre, outline, place
from games.boards.fighter_duel_lite.table.pieces import spot, tag_of
from games.boards.previews import Energy, Ghost, Height
from rules.core.hexes import Hex
from rules.fighter_duel_lite import flight
from rules.fighter_duel_lite.actions import Manoeuvre
from rules.fighter_duel_lite.board import FAST, MOST_ENERGY, Pose
from rules.fighter_duel_lite.chances import Forecast, Hit
from rules.fighter_duel_lite.state import Fighter, State

FIGHTERS = "boards/fighter_duel_lite/previews/airborne.html"
"""Names the mover, and rings the fighters that could be picked instead. Its view is a `Selection`.

Previews are drawn in the order of their file names, so a destination lies over a ring and takes the tap.
"""

ZONES = (("can’t climb", "2"), ("normal", str(FAST - 1)), ("fast: 3 hexes", str(MOST_ENERGY)))


class Selection(NamedTuple):
    mover: str
    others: tuple[tuple[str, str], ...]
    """The ID of each other fighter that has yet to fly, and its point as "x y"."""


def selection(state: State, mover: Fighter) -> Selection:
    others = [(each.id, pair(spot(state, each))) for each in state.to_fly if each is not mover]
    return Selection(mover.id, tuple(others))


def tags(state: State, mover: Fighter) -> tuple[tuple[str, Tag], ...]:
    return tuple((each.id, tag_of(state, each, mover)) for each in state.flying)


def odds(plan: Forecast) -> Odds | None:
    """Return a move's shot and risk in points, which say more than a chance that is always 0% or 100%."""
    return None if plan.left else Odds(_points(plan.shot), _points(plan.risk), bool(plan.risk))


def _points(hit: Hit | None) -> str:
    return f"{hit.points} pt{'s' * (hit.points > 1)}" if hit else "0"


def ghost(state: State, plan: Forecast) -> Ghost:
    flew = plan.flew
    end, family = flew.end, state.scenario.flights[state.active].silhouette.value
    return Ghost(
        curve_through([centre(each) for each in (flew.start.hex, *flew.via)]),
        at(end.hex),
        str(angle(end.heading)),
        address(family, "outline"),
        "" if plan.left else _around(end.hex.toward(end.heading)),
    )


@lru_cache(maxsize=512)
def _around(where: Hex) -> str:
    return outline({where})


def height(end: Pose) -> Height:
    return Height.of(PROJECTION, place(end), bearing(end.heading), reach=0)


@lru_cache(maxsize=2048)
def energy(before: int, manoeuvre: Manoeuvre) -> Energy:
    after, changes = flight.energy_after(before, manoeuvre), flight.energy_changes(before, manoeuvre)
    return Energy("Energy left", ZONES, (str(after),), f"{after} ({wording.itemised(changes)})")
