"""What the map shows of the recent past: the trails of aircraft, and the bursts that they have fired."""

from collections.abc import Sequence

from games.boards.contract import Shot, Trail
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import place
from games.boards.phrases import percent
from rules.core.contract import Event
from rules.mig_alley_ace.events import Fired, Marked, Moved, TurretsFired
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.state import Fate, State

TRAIL_HEXES = 8
"""The length of a trail. A turn holds several manoeuvres here, so a trail follows hexes and not turns."""
MOST_SHOTS = 3


def trails(state: State, happened: Sequence[Event]) -> list[Trail]:
    moves: dict[int, list[Moved]] = {}
    for event in happened:
        if isinstance(event, Moved) and event.hex != event.origin:
            moves.setdefault(event.plane, []).append(event)
    found = []
    for plane in state.planes:
        if plane.fate is not Fate.LEFT and (own := moves.get(plane.number, [])[1 - TRAIL_HEXES :]):
            places = [place(move.origin, move.altitude - move.climbed) for move in own]
            found.append(Trail(str(plane.number), plane.side, [*places, place(plane.hex, plane.altitude)]))
    return found


def shots(state: State, happened: Sequence[Event]) -> list[Shot]:
    """Return the latest bursts. Each stays until both sides have placed a marker, so both players see it."""
    found: list[Shot] = []
    marked: set[int] = set()
    for event in reversed(happened):
        if isinstance(event, Marked):
            marked.add(state.plane(event.plane).side)
        # Gunners miss nine times in ten, so only their hits are shown.
        elif isinstance(event, Fired) or (isinstance(event, TurretsFired) and event.damage):
            found.insert(0, _shot(state, event))
        if len(marked) == 2 or len(found) == MOST_SHOTS:
            break
    return found


def _shot(state: State, event: Fired | TurretsFired) -> Shot:
    firer, target = state.plane(event.plane), state.plane(event.target)
    if isinstance(event, Fired):
        odds = percent(beats(event.attack.total - event.defence.total))
        roll = f"Guns {odds} · rolled {event.dice[0]} against {event.dice[1]}"
    else:
        roll = f"Gunners · rolled {event.die}"
    return Shot(
        str(firer.number),
        firer.side,
        str(target.number),
        "guns",
        place(event.origin, firer.altitude),
        place(event.target_hex, target.altitude),
        "hit" if event.damage else "miss",
        f"{roll} · {wording.damage(event.damage)}",
    )
