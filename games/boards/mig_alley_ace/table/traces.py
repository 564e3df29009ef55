"""What the map shows of the recent past: the trails of aircraft, and the bursts that they have fired."""

from collections.abc import Sequence
from itertools import pairwise

from games.boards.contract import Shot, Trail
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.geometry import place
from games.boards.phrases import percent
from rules.core.contract import Event
from rules.mig_alley_ace.events import Fired, ImpulseBegan, Marked, Moved, TurretsFired
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.state import Fate, Plane, State

TRAIL_HEXES = 16
"""The length of a trail, which is about as far as a jet flies in two turns."""
TRAIL_HEXES_IN_ALL = 80
"""Many aircraft share this length, so that a crowded map stays legible and its updates stay small."""
ROWS_AN_AIRCRAFT = 16
"""About how many rows each aircraft adds to a game while it flies the length of a trail."""
MOST_SHOTS = 3


def trails(state: State, happened: Sequence[Event]) -> list[Trail]:
    moves: dict[int, list[tuple[int, Moved]]] = {}
    turns_ago = 0
    for event in reversed(happened):
        if isinstance(event, ImpulseBegan):
            turns_ago += event.impulse == 0
        elif isinstance(event, Moved) and event.hex != event.origin:
            moves.setdefault(event.plane, []).append((turns_ago, event))
    length = min(TRAIL_HEXES, TRAIL_HEXES_IN_ALL // len(state.planes))
    return [
        _trail(plane, moves[plane.number][length - 1 :: -1])
        for plane in state.planes
        if plane.number in moves and plane.fate is not Fate.LEFT
    ]


def _trail(plane: Plane, moves: Sequence[tuple[int, Moved]]) -> Trail:
    """Return a trail with a place at each bend and at each turn's end. Each move comes with its turn."""
    first = moves[0][1]
    places, ticks = [place(first.origin, first.altitude - first.climbed)], []
    for (turn, move), (next_turn, following) in pairwise(moves):
        if turn != next_turn:
            ticks.append(len(places))
        if turn != next_turn or _step(move) != _step(following):
            places.append(place(move.hex, move.altitude))
    return Trail(str(plane.number), plane.side, [*places, place(plane.hex, plane.altitude)], ticks=ticks)


def _step(move: Moved) -> tuple[int, int]:
    return move.hex.q - move.origin.q, move.hex.t - move.origin.t


def shots(state: State, happened: Sequence[Event]) -> list[Shot]:
    """Return the latest bursts. Each stays until both sides have placed a marker, so both players see it."""
    found: list[Shot] = []
    marked: set[int] = set()
    for event in reversed(happened):
        if isinstance(event, Marked):
            marked.add(state.plane(event.plane).side)
        elif isinstance(event, Fired | TurretsFired) and is_shown(event):
            found.insert(0, _shot(state, event))
        if len(marked) == 2 or len(found) == MOST_SHOTS:
            break
    return found


def is_shown(burst: Fired | TurretsFired) -> bool:
    """Say whether the map shows a burst. Gunners miss nine times in ten, so it shows only their hits."""
    return isinstance(burst, Fired) or burst.damage > 0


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
