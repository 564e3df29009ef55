"""The reference's tables for setting up and flying, read from the engine."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from games.boards.contract.reference import Table
from games.boards.jet_duel.reference.position import jet, position
from games.boards.jet_duel.wording import VERTICALS
from games.boards.phrases import counted, signed
from rules.jet_duel.actions import Vertical
from rules.jet_duel.altitude import STEPS, hexes_to_fly
from rules.jet_duel.energy import THRUST_TABLE, pitch_cost, turn_drag
from rules.jet_duel.handicap import PILOT_VALUES, VALUES_AMONG_AI
from rules.jet_duel.scenario import Band, Skill, Terrain
from rules.jet_duel.turning import TURN_TABLE
from rules.jet_duel.units import (
    TOP_LEVEL,
    TRACK_BOTTOM,
    TRACK_TOP,
    SpeedPoints,
    airspeed_at,
    level_of,
    starting_points,
)

LEVELS = [f"{level}–{level + 1}" for level in range(0, TOP_LEVEL, 2)]
MAX_SPEEDS = range(7, 21)
TRACK = [SpeedPoints(halves / 2) for halves in range(int(2 * TRACK_BOTTOM), int(2 * TRACK_TOP) + 1)]


def flight_tables() -> dict[str, object]:
    return {
        "bands": _bands(),
        "pilot_values": _pilot_values(),
        "starting_points": _starting_points(),
        "climbs": _climbs(),
        "turns": [_turns(airspeed) for airspeed in STEPS],
        "track": _track(),
        "turn_costs": _turn_costs(),
        "thrust": [_thrust(airspeed) for airspeed in STEPS],
    }


def _runs(numbers: Iterable[float], key: Callable[[float], Hashable]) -> Iterator[tuple[str, float]]:
    """Group consecutive numbers that have the same `key`. Yield each group's label and its first number."""
    for _, run in groupby(numbers, key):
        first, *rest = run
        yield f"{first:g}–{rest[-1]:g}" if rest else f"{first:g}", first


def _bands() -> Table:
    usual = replace(position().scenario, cloud_deck=False, terrain=Terrain.PLAINS)
    fights = {band.capitalize(): replace(usual, band=band) for band in Band}
    fights["Low, over hills"] = replace(usual, band=Band.LOW, terrain=Terrain.HILLS)
    by_height = sorted(fights.items(), key=lambda item: item[1].floor)
    levels = [f"{level_of(fight.floor)}–{level_of(fight.roof)}" for _, fight in by_height]
    return Table("Levels in play", ["Fight", *(name for name, _ in by_height)], [["Levels", *levels]])


def _pilot_values() -> Table:
    rows = [(skill.capitalize(), PILOT_VALUES[skill], VALUES_AMONG_AI[skill]) for skill in Skill]
    return Table("What a pilot is worth", ("Pilot", "Usually", "Not AI, in a game with AI jets"), rows)


def _starting_points() -> Table:
    points = [f"{starting_points(speed):g}" for speed in MAX_SPEEDS]
    return Table("Speed points at the start", ["Max speed", *MAX_SPEEDS], [["Points", *points]])


def _climbs() -> Table:
    jets = {airspeed_at(points): replace(jet(), points=points) for points in TRACK}

    def cell(airspeed: int, vertical: Vertical) -> str:
        if vertical not in STEPS[airspeed]:
            return "barred"
        hexes = counted(hexes_to_fly(jets[airspeed], vertical), "hex")
        return f"{signed(STEPS[airspeed][vertical])}, {hexes}"

    highest_first = reversed(VERTICALS.items())
    rows = [[name, *(cell(airspeed, vertical) for airspeed in STEPS)] for vertical, name in highest_first]
    return Table("Steps gained, and hexes to fly", ["Airspeed", *STEPS], rows)


def _turns(airspeed: int) -> Table:
    rows = [
        [f"Type {turn_type}", *(f"{needed} / {drag:g}" for needed, drag in cells)]
        for (speed, turn_type), cells in TURN_TABLE.items()
        if speed == airspeed
    ]
    return Table(f"Turning at airspeed {airspeed}: score needed / drag", ["Level", *LEVELS], rows)


def _track() -> Table:
    zones = list(_runs(TRACK, airspeed_at))
    airspeeds = [airspeed_at(points) for _, points in zones]
    return Table("The speed track", ["Points", *(label for label, _ in zones)], [["Airspeed", *airspeeds]])


def _turn_costs() -> Table:
    listed = sorted({drag for cells in TURN_TABLE.values() for _, drag in cells})

    def costs(speed: float) -> tuple[float, ...]:
        return *(turn_drag(int(speed), drag) for drag in listed), pitch_cost(int(speed))

    rows = [
        [f"Max speed {label}", *(f"{cost:g}" for cost in costs(speed))]
        for label, speed in _runs(MAX_SPEEDS, costs)
    ]
    columns = ["Drag in the turn table", *(f"{drag:g}" for drag in listed), "Pitch cost"]
    return Table("Speed points that a turn costs", columns, rows)


def _thrust(airspeed: int) -> Table:
    rows = [
        [f"Max speed {row.replace('-', '–')}", *map(signed, cells)]
        for (row, speed), cells in THRUST_TABLE.items()
        if speed == airspeed
    ]
    also = ", and the afterburner’s gain at any airspeed" if airspeed == 2 else ""
    return Table(f"Thrust at airspeed {airspeed}{also}", ["Level", *LEVELS], rows)
