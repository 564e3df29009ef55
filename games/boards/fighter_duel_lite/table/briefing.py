"""A scenario in words, for its card and its briefing."""

from games.boards.contract import SIDE_COLOURS, Context
from games.boards.fighter_duel_lite.table.ground import surface
from games.boards.fighter_duel_lite.wording import corner
from rules.fighter_duel_lite.scenario import Flight, Scenario, Skill

FORMATIONS = {2: "echelon", 3: "vic", 4: "finger four"}
PLACES_IN_PICTURE = (
    "translate(74 60)scale(1.45)",
    "translate(28 92)scale(.72)",
    "translate(24 44)scale(.72)",
    "translate(50 17)scale(.52)",
)


def card(scenario: Scenario) -> Context:
    return {
        "scenario": scenario,
        "surface": surface(scenario),
        "forces": [
            {
                "flight": flight,
                "pilots": _pilots(flight),
                "start": _start(flight),
                "places": PLACES_IN_PICTURE[: len(flight.pilots)],
            }
            for flight in scenario.flights
        ],
        "first": _first(scenario),
    }


def _pilots(flight: Flight) -> str:
    counts = [(flight.pilots.count(skill), skill) for skill in (Skill.SKILLED, Skill.UNSKILLED)]
    return " and ".join(f"{count} {skill}" for count, skill in counts if count)


def _start(flight: Flight) -> str:
    if flight.placements:
        return "from set positions"
    face = flight.deployment
    where = "a corner chosen by a die" if face == "roll" else f"its {corner(face)} corner"
    return f"in {FORMATIONS[len(flight.pilots)]}, from {where}"


def _first(scenario: Scenario) -> str:
    if scenario.first == "roll":
        return "A die decides who flies first."
    return f"{SIDE_COLOURS[scenario.first == 'red']} flies first."
