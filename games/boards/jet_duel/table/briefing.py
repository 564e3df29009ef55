"""A scenario in words, for its card and its briefing."""

from collections import Counter

from games.boards.contract import SIDE_COLOURS, Card, Force
from games.boards.drawing.pictures import Tile, face_off
from games.boards.jet_duel.table.ground import surface
from rules.jet_duel.aircraft import Aircraft, Guns
from rules.jet_duel.handicap import handicaps
from rules.jet_duel.scenario import Flight, Scenario

FINGER_FOUR = ((72, 62, 1.4), (28, 92, 0.7), (24, 40, 0.7), (58, 17, 0.55))


def card(scenario: Scenario) -> Card[Scenario]:
    figures = face_off(([each.aircraft.family] * len(each.pilots) for each in scenario.flights), FINGER_FOUR)
    forces = [_force(flight) for flight in scenario.flights]
    facts = ("Setting", _setting(scenario)), ("Handicap", _handicap(scenario))
    picture = Tile(figures, surface(scenario))
    return Card(scenario, scenario.title, scenario.briefing, picture, forces, facts)


def _force(flight: Flight) -> Force:
    pilots = ", ".join(f"{count} {skill}" for skill, count in Counter(flight.pilots).items())
    details = f"with {_arms(flight.aircraft)}. Pilots: {pilots}."
    return Force(flight.name, f"{len(flight.pilots)} × {flight.aircraft.name}", details, flight)


def _setting(scenario: Scenario) -> str:
    return (
        f"{scenario.year}. Levels {scenario.lowest_level}–{scenario.lowest_level + 5} over {scenario.terrain}"
        f"{' and a cloud deck' * scenario.cloud_deck}, in a {scenario.climate} climate."
        f"{' Mock combat: attacks score points, and nobody is shot down.' * scenario.mock_combat}"
    )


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
