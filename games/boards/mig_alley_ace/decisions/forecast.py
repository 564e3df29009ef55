"""The previews of flying a marker: the ghost, the side view, the bar of speed, and the warnings."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from games.boards import previews
from games.boards.contract import Choices, Odds, Words
from games.boards.drawing.aircraft import address
from games.boards.drawing.hexmap import centre, outline, pair
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import PROJECTION, angle, field_of_fire, place, route
from games.boards.mig_alley_ace.names import name_of
from games.boards.phrases import counted, percent
from games.boards.previews import Energy, Ghost, Height, Note
from rules.core.hexes import Hex
from rules.mig_alley_ace.gun_chart import GunChart
from rules.mig_alley_ace.manoeuvres import distance
from rules.mig_alley_ace.outlook import Course, Outlook
from rules.mig_alley_ace.state import Manoeuvre, Plane, State

KeyT = TypeVar("KeyT")

MOST_WARNINGS = 3
NEAR_EDGE = 4
"""The panel warns of the map's edge when a manoeuvre ends with this many hexes ahead, or fewer."""


def odds_of(views: Mapping[KeyT, Outlook]) -> dict[KeyT, Odds]:
    """Return the odds for a row of buttons, or none if they would all be zero."""
    if not any(view.shot or view.risk for view in views.values()):
        return {}
    return {key: Odds.of(view.shot, view.risk) for key, view in views.items()}


def show_flight(choices: Choices, words: Words, state: State, view: Outlook) -> None:
    """Draw where the deciding aircraft would end, on the map and in the side view."""
    start, end = state.actor, view.end
    shift, armed = Hex(end.hex.q - start.hex.q, end.hex.t - start.hex.t), end.card.guns and end.ammunition
    zone = _gun_zone(state.scenario.gun_chart, shift, end.facing) if armed and not end.fate else ""
    path, art = route(start.facing, shift, end.facing), address(end.card.slug, "outline")
    ghost = Ghost(path, pair(centre(shift)), str(angle(end.facing)), art, zone, relative=True)
    choices.show(words, previews.GHOST, ghost)
    at, reach = place(end.hex, end.altitude), 1 if armed else None
    choices.show(words, previews.PROFILE, Height.of(PROJECTION, at, 60 * end.facing, reach))


@lru_cache(maxsize=1000)
def _gun_zone(chart: GunChart, at: Hex, facing: int) -> str:
    return outline(field_of_fire(chart, at, facing))


def speed_bar(title: str, plane: Plane) -> Energy:
    """Return a bar of an aircraft's speed, which says how wide that speed makes its turns."""
    hexes = distance(plane, Manoeuvre.LEFT)
    turn = f"{counted(hexes, 'hex')} before each bend" if hexes else "too fast to turn"
    return Energy(title, _ruler(plane.card.max_dive), (str(plane.speed),), f"{plane.speed}: {turn}")


@lru_cache(maxsize=10)
def _ruler(top: int) -> tuple[tuple[str, str], ...]:
    return tuple((str(speed), str(speed)) for speed in range(1, top + 1))


def warnings(state: State, view: Outlook) -> tuple[Note, ...]:
    """Return the few things that a player most needs to know about a flight, the gravest first."""
    return tuple(_warnings(state, view))[:MOST_WARNINGS]


def _warnings(state: State, view: Outlook) -> Iterator[Note]:
    plane, end = state.actor, view.end
    if end.fate:
        yield Note(leaving_cost(state, end), "danger", "This leaves the map for good.")
    if view.checks:
        causes = " and ".join(dict.fromkeys(check.cause for check in view.checks))
        yield Note(
            f"The {causes} may start a spin.", "danger", f"{percent(1 - view.control)} to lose control."
        )
    if threat := view.threat:
        how = " if he manoeuvres" * (threat.course is Course.CHOSEN)
        text = f"{wording.when(state, threat.clock)}{how}: {percent(threat.chance)} to hit."
        yield Note(text, "danger", f"{name_of(state, threat.enemy.number)} can fire at you", aid=True)
    if best := view.best:
        unseen = state.scenario.spotting and best.enemy.number not in plane.spots
        unless = ", if you spot him" if unseen else ", unless he turns" * (best.course is Course.STRAIGHT)
        text = f"{wording.when(state, best.clock)}: {percent(best.chance)} to hit{unless}."
        yield Note(text, "good", f"You can fire at {name_of(state, best.enemy.number)}", aid=True)
    if state.scenario.map and not end.fate:
        for room in range(NEAR_EDGE + 1):
            if not state.scenario.holds(end.hex.toward(end.facing, room + 1)):
                ahead = f"{counted(room, 'hex')} ahead" if room else "straight ahead"
                yield Note(f"will then be {ahead}.", "warn", "The edge of the map")
                break


def leaving_cost(state: State, plane: Plane) -> str:
    cost = 0 if plane.bombed else state.scenario.victory.departure
    return f"The enemy scores {counted(cost, 'point')}." if cost else "The enemy scores nothing for that."
