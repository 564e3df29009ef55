"""Spitfire's terms, as players read them."""

from itertools import groupby

from games.boards.phrases import counted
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


def facing(scenario: Scenario, direction: int) -> str:
    return (CORNERS if scenario.corner_facing else COMPASS)[direction]


def place(where: Hex) -> str:
    return hex_name(where) if where in MAP else "off the map"


def hits(damage: int) -> str:
    return counted(damage, "hit") if damage else "miss"


def path_in_words(path: str) -> str:
    runs = [(STEPS[step].lower(), len(list(run))) for step, run in groupby(path)]
    return ", ".join(name if times == 1 else f"{name} {times}" for name, times in runs) or "no steps"


def whereabouts(state: State, plane: Plane) -> str:
    tilt = "" if plane.attitude is Attitude.LEVEL else f", {plane.attitude}"
    return (
        f"{place(plane.hex)} facing {facing(state.scenario, plane.facing)}, "
        f"level {plane.level}, speed {plane.speed}{tilt}"
    )


def duty(plane: Plane) -> str:
    """Describe an aircraft's place in a formation, or its progress on a raid."""
    if plane.role:
        side = "" if plane.role.station == "either" else f"{plane.role.station} "
        return f"{side}wingman to {plane.role.leader}" + (", yet to join" if plane.role.joining else "")
    return counted(plane.passes, "target") + " bombed" if plane.passes else ""
