"""Spitfire's terms, as players read them."""

from collections.abc import Sequence
from itertools import groupby

from games.boards.drawing.hexmap import centre, clock_position
from games.boards.phrases import counted
from games.boards.spitfire.geometry import angle
from rules.core.contract import SEATS
from rules.core.hexes import COMPASS, Hex
from rules.spitfire import steering
from rules.spitfire.board import MAP, hex_name
from rules.spitfire.scenario import Mission, Scenario
from rules.spitfire.state import Attitude, Plane, State

CORNERS = ("NNE", "E", "SSE", "SSW", "W", "NNW")
MISSIONS = {
    Mission.AIR_SUPERIORITY: "Air Superiority",
    Mission.BOMBING: "Bombing",
    Mission.FORMATION: "Formation",
}

NICKNAMES = {
    "PZL.11": "PZL",
    "Hurricane I": "Hurricane",
    "Hurricane II": "Hurricane",
    "Spitfire I": "Spitfire",
    "Spitfire V": "Spitfire",
    "Blenheim IV": "Blenheim",
    "D.520": "Dewoitine",
    "Po.63": "Potez",
    "Bf.109E-3": "Bf 109",
    "Bf.109F": "Bf 109",
    "Fw.190A": "Fw 190",
    "Bf.110C-3": "Bf 110",
    "Ju.87B-2": "Stuka",
    "Ju.88A-1": "Ju 88",
    "He.111H-3": "Heinkel",
}
LONGEST_NICKNAME = 11
CALL_SIGNS = ("lead", "two", "three", "four")
TURNS = ("Same heading", "Right 60°", "Right 120°", "Turn about", "Left 120°", "Left 60°")
"""The name of each change of facing, by the hexsides that it turns clockwise."""
KMH_A_POINT = 50

STEPS = {
    steering.LEFT: "Turn left",
    steering.FORWARD_LEFT: "Forward left",
    steering.FORWARD: "Forward",
    steering.FORWARD_RIGHT: "Forward right",
    steering.RIGHT: "Turn right",
    steering.ROLL_LEFT: "Roll left",
    steering.CLIMB: "Climb",
    steering.ROLL_RIGHT: "Roll right",
    "4": "Swing 120° left",
    "5": "Swing 60° left",
    "3": "Reverse",
    "1": "Swing 60° right",
    "2": "Swing 120° right",
}


def type_name(scenario: Scenario, side: int) -> str:
    """Return a short name for a side's aircraft, or the side's colour if that name is long or shared."""
    short = [NICKNAMES.get(force.aircraft.name, force.aircraft.name) for force in scenario.forces]
    return short[side] if len(short[side]) <= LONGEST_NICKNAME and short[0] != short[1] else SEATS[side]


def side_name(scenario: Scenario, side: int) -> str:
    """Name a side after its aircraft, as in "Spitfires"."""
    kind = type_name(scenario, side)
    return kind if len(scenario.forces[side].hexes) == 1 or kind in SEATS else f"{kind}s"


def name(scenario: Scenario, plane_id: str) -> str:
    """Return an aircraft's plain name, such as "Spitfire lead" for B1."""
    side = int(plane_id[0] != SEATS[0][0])
    kind = type_name(scenario, side)
    return kind if len(scenario.forces[side].hexes) == 1 else f"{kind} {CALL_SIGNS[int(plane_id[1]) - 1]}"


def height(above: int) -> str:
    """Say how far one aircraft is above another, as in "2 levels below"."""
    return f"{counted(abs(above), 'level')} {'above' if above > 0 else 'below'}" if above else "same level"


def true_speed(speed: int) -> str:
    return f"{speed * KMH_A_POINT} km/h"


def direction(scenario: Scenario, viewer: Plane, where: Hex) -> str:
    """Say where a hex lies from an aircraft, as in "6 hexes, 11 o'clock"."""
    if where == viewer.hex:
        return "same hex"
    hour = clock_position(centre(viewer.hex), angle(scenario, viewer.facing), centre(where))
    return f"{counted(viewer.hex.distance(where), 'hex')}, {hour} o’clock"


def roll_to_hit(faces: Sequence[int]) -> str:
    """Say which rolls hit, given the hits that each face of the die scores."""
    hitting = [face for face, damage in enumerate(faces, 1) if damage]
    if len(hitting) in (0, len(faces)):
        return "Any roll hits" if hitting else "No roll hits"
    runs_on = len(hitting) == hitting[-1] > 1
    return f"Roll {hitting[-1]} or less" if runs_on else f"Roll {' or '.join(map(str, hitting))}"


def facing(scenario: Scenario, direction: int) -> str:
    return (CORNERS if scenario.corner_facing else COMPASS)[direction]


def place(where: Hex) -> str:
    return hex_name(where) if where in MAP else "off the map"


def hits(damage: int) -> str:
    return counted(damage, "hit") if damage else "miss"


def path_in_words(path: str) -> str:
    runs = [(STEPS[step].lower(), len(list(run))) for step, run in groupby(path)]
    return ", ".join(step if times == 1 else f"{step} {times}" for step, times in runs) or "no steps"


def whereabouts(state: State, plane: Plane) -> str:
    tilt = "" if plane.attitude is Attitude.LEVEL else f", {plane.attitude}"
    return (
        f"Level {plane.level}, speed {plane.speed}{tilt}, "
        f"facing {facing(state.scenario, plane.facing)} in hex {place(plane.hex)}"
    )


def duty(plane: Plane) -> str:
    """Describe an aircraft's place in a formation, or its progress on a raid."""
    if plane.role:
        side = "" if plane.role.station == "either" else f"{plane.role.station} "
        leader = CALL_SIGNS[int(plane.role.leader[1]) - 1]
        return f"{side}wingman to {leader}" + (", yet to join" if plane.role.joining else "")
    return counted(plane.passes, "target") + " bombed" if plane.passes else ""
