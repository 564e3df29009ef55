"""Set-up: one die gives a flight its corner, and the side on which its leader flies."""

from rules.core.contract import Step
from rules.core.dice import Dice
from rules.core.hexes import Hex
from rules.fighter_duel_lite.board import HEADINGS, TOP_STEP, Pose
from rules.fighter_duel_lite.events import Deployed, FirstChosen, RoundBegan
from rules.fighter_duel_lite.flight import hexes_along
from rules.fighter_duel_lite.scenario import STARTING_ENERGY, Flight, Scenario
from rules.fighter_duel_lite.state import Fighter, State

WEST_CORNERS = ((Hex(-2, -8), "SE"), (Hex(-10, 0), "E"), (Hex(-10, 8), "NE"))
"""Blue's left, middle and right corners, each with the heading that points most nearly at the centre."""

FORMATIONS = {
    # Each fighter's path from the corner hex, on an odd roll and on an even one.
    2: (("L", ""), ("R", "")),
    3: (("A", "L", "R"), ("A", "L", "R")),
    4: (("AL", "LL", "A", "R"), ("AR", "RR", "A", "L")),
}


def formation(side: int, size: int, face: int) -> list[Pose]:
    corner, name = WEST_CORNERS[(face - 1) // 2]
    heading = HEADINGS.index(name)
    if side:
        corner, heading = Hex(-corner.q, -corner.t), (heading + 3) % 6
    return [
        Pose((corner, *hexes_along(corner, heading, path))[-1], TOP_STEP, heading, STARTING_ENERGY)
        for path in FORMATIONS[size][face % 2 == 0]
    ]


def setup(scenario: Scenario, dice: Dice) -> Step[State]:
    (blue, blue_event), (red, red_event) = (
        _deploy(flight, side, dice) for side, flight in enumerate(scenario.flights)
    )
    face = dice.roll(6) if scenario.first == "roll" else None
    first = int(face > 3 if face else scenario.first == "red")
    fighters = [Fighter(*who, pose) for who, pose in zip(scenario.roster(), blue + red, strict=True)]
    state = State(scenario=scenario, fighters=tuple(fighters), first=first, active=first)
    return Step(state, (blue_event, red_event, FirstChosen(first, face), RoundBegan(1)))


def _deploy(flight: Flight, side: int, dice: Dice) -> tuple[list[Pose], Deployed]:
    if flight.placements:
        return [placement.pose for placement in flight.placements], Deployed(side, None, rolled=False)
    face = dice.roll(6) if flight.deployment == "roll" else flight.deployment
    return formation(side, len(flight.pilots), face), Deployed(side, face, flight.deployment == "roll")
