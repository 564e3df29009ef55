"""A scenario in words, for its card and its briefing."""

from collections import Counter

from games.boards.contract import SIDE_COLOURS, Context
from games.boards.jet_duel.table.ground import surface
from rules.jet_duel.aircraft import Aircraft, Guns
from rules.jet_duel.handicap import handicaps
from rules.jet_duel.scenario import Flight, Scenario


def card(scenario: Scenario) -> Context:
    return {
        "scenario": scenario,
        "surface": surface(scenario),
        "levels": f"{scenario.lowest_level}–{scenario.lowest_level + 5}",
        "forces": [(flight, _pilots(flight), _arms(flight.aircraft)) for flight in scenario.flights],
        "handicap": _handicap(scenario),
    }


def _pilots(flight: Flight) -> str:
    return ", ".join(f"{count} {skill}" for skill, count in Counter(flight.pilots).items())


def _arms(aircraft: Aircraft) -> str:
    loads = filter(None, (aircraft.radar_missiles, aircraft.heat_seekers))
    guns = [] if aircraft.guns is Guns.NONE else [aircraft.guns.value]
    return ", ".join([*guns, *(f"{load.count} × {load.missile.name}" for load in loads)]) or "no weapons"


def _handicap(scenario: Scenario) -> str:
    if scenario.handicap is None:
        return "The side with the weaker pilots starts ahead. People count for more than AI pilots."
    awards = zip(SIDE_COLOURS, handicaps(scenario), strict=True)
    said = next((f"{colour} starts {points:g} ahead." for colour, points in awards if points), "None.")
    if scenario.solitaire:
        return said
    return f"{said} Against a side of AI pilots alone, the rulebook’s solitaire handicap may replace this."
