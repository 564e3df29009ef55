"""The initial set-up. Dice fall in this order: weather, cloud, second flight, first flight, sun."""

from msgspec.structs import replace

from rules.core.contract import Event
from rules.core.dice import Dice
from rules.core.hexes import Hex, hex_at
from rules.jet_duel.aircraft import Aircraft
from rules.jet_duel.awareness import radar_is_clear
from rules.jet_duel.board import BOARD, parse_hex
from rules.jet_duel.events import FlightDeployed, SunPlaced, WeatherSet
from rules.jet_duel.handicap import handicaps
from rules.jet_duel.scenario import Band, Scenario
from rules.jet_duel.state import Jet, Side, Sky, State, Tally
from rules.jet_duel.units import Altitude, Hand, Heading, altitude_at, parse_altitude, starting_points, turned

STARTS = ((parse_hex("LL18"), Heading(4)), (parse_hex("V18"), Heading(1)))

# Directions from a jet, counted clockwise from its left front hex.
RIGHT, RIGHT_REAR, LEFT_REAR, LEFT = 2, 3, 4, 5
ECHELON = {Hand.LEFT: (LEFT, LEFT_REAR), Hand.RIGHT: (RIGHT, RIGHT_REAR)}
SPREAD = {
    1: (LEFT,),
    2: (LEFT, LEFT_REAR),
    3: (LEFT_REAR,),
    4: (RIGHT_REAR,),
    5: (RIGHT, RIGHT_REAR),
    6: (RIGHT,),
}


def deploy(scenario: Scenario, dice: Dice, events: list[Event]) -> State:
    """Return the position before the first activation."""
    sky = _weather(scenario, dice, events)
    if scenario.flights[0].placements:
        first, second = _placed(scenario, 0), _placed(scenario, 1)
    else:
        second = _deployed(scenario, sky, 1, dice, events)
        first = _deployed(scenario, sky, 0, dice, events)
    sky = replace(sky, sun=_sun(scenario, (first[0].heading, second[0].heading), dice, events))
    awards = handicaps(scenario)
    tallies = Tally(awards[0]), Tally(awards[1])
    return State(scenario=scenario, sky=sky, jets=(*first, *second), tallies=tallies, turn=1, active=0)


def _weather(scenario: Scenario, dice: Dice, events: list[Event]) -> Sky:
    die = dice.roll(6) if scenario.weather == "roll" else None
    cloudy = scenario.weather == "cloudy" if die is None else die >= (3 if scenario.climate == "damp" else 5)
    events.append(WeatherSet(die, cloudy))
    if not cloudy:
        return Sky()
    if scenario.band is not Band.LOW:
        return Sky(contrails=True)
    if scenario.low_cloud == "haze":
        return Sky(haze=True)
    return Sky(clouds=frozenset(map(parse_hex, scenario.clouds)) or _scatter_clouds(dice))


def _scatter_clouds(dice: Dice) -> frozenset[Hex]:
    """Put a patch of cloud in each twelfth of the board. The method is ours, as the rulebook has none."""
    clouds: set[Hex] = set()
    for column in range(3, 58, 14):
        for row in range(1, 33, 11):
            centre = hex_at(column + dice.roll(10) + 1, row + dice.roll(10))
            for core in (centre, centre.toward(dice.roll(6)), centre.toward(dice.roll(6), 2)):
                clouds |= {core, *(core.toward(direction) for direction in range(6))}
    return BOARD & clouds


def starting_altitude(scenario: Scenario, side: int) -> Altitude:
    own, enemy = scenario.flights[side].aircraft, scenario.flights[1 - side].aircraft
    lowest = scenario.lowest_level
    levels = lowest + (not own.afterburner) + (not own.high_acceleration)
    steps = 1 + lowest + (20 - own.max_speed) // 2 + max(0, own.ceiling - enemy.ceiling)
    return min(altitude_at(levels, steps), scenario.roof)


def _is_forewarned(scenario: Scenario, sky: Sky, side: int) -> bool:
    own, enemy = scenario.flights[side].aircraft, scenario.flights[1 - side].aircraft
    enemy_altitude = starting_altitude(scenario, 1 - side)
    return (
        sky.shows_contrail(enemy_altitude)
        or radar_is_clear(scenario, own.radar, enemy_altitude)
        or bool(own.countermeasures and enemy.radar)
    )


def _deployed(scenario: Scenario, sky: Sky, side: Side, dice: Dice, events: list[Event]) -> list[Jet]:
    flight, (lead, heading) = scenario.flights[side], STARTS[side]
    die, spread = dice.roll(6), _is_forewarned(scenario, sky, side)
    events.append(FlightDeployed(side, die, spread))
    if spread:
        hand = Hand.LEFT if die <= 3 else Hand.RIGHT
        second = _walk(lead, heading, SPREAD[die], flight.aircraft.max_speed // 2)
    else:
        heading = turned(heading, -1 if die <= 2 else 1 if die >= 5 else 0)
        hand = Hand.LEFT if die % 2 else Hand.RIGHT
        second = _walk(lead, heading, ECHELON[hand], 2)
    wingmen = _walk(lead, heading, ECHELON[Hand(-hand)], 2), _walk(second, heading, ECHELON[hand], 2)
    places = (lead, second, *wingmen)[: len(flight.pilots)]
    altitude = starting_altitude(scenario, side)
    return [new_jet(scenario, side, index, place, altitude, heading) for index, place in enumerate(places)]


def _walk(place: Hex, heading: Heading, directions: tuple[int, ...], hexes: int) -> Hex:
    for count in range(hexes):
        place = place.toward(heading + directions[count % len(directions)])
    return place


def _placed(scenario: Scenario, side: Side) -> list[Jet]:
    jets = []
    for index, spot in enumerate(scenario.flights[side].placements):
        jet = new_jet(scenario, side, index, parse_hex(spot.hex), parse_altitude(spot.altitude), spot.heading)
        jets.append(replace(jet, points=spot.points or jet.points, bank=spot.bank))
    return jets


def _full_fuel(aircraft: Aircraft, fuel: int | None) -> int:
    return 0 if not aircraft.afterburner else aircraft.max_speed if fuel is None else fuel


def new_jet(
    scenario: Scenario, side: Side, index: int, place: Hex, altitude: Altitude, heading: Heading
) -> Jet:
    """Return the flight's jet at this index, fully armed and at its maximum speed."""
    flight = scenario.flights[side]
    aircraft, jet_id = flight.aircraft, flight.ids[index]
    return Jet(
        id=jet_id,
        side=side,
        aircraft=aircraft,
        pilot=flight.pilots[index],
        solitaire=jet_id in scenario.solitaire,
        hex=place,
        altitude=altitude,
        heading=heading,
        points=starting_points(aircraft.max_speed),
        fuel=_full_fuel(aircraft, flight.fuel),
        bursts=aircraft.bursts,
        heat_seekers=aircraft.heat_seekers.count if aircraft.heat_seekers else 0,
        radar_missiles=aircraft.radar_missiles.count if aircraft.radar_missiles else 0,
    )


def _sun(
    scenario: Scenario, headings: tuple[Heading, Heading], dice: Dice, events: list[Event]
) -> Heading | None:
    die, sun = None, None
    if scenario.sun == "roll":
        die = dice.roll(6)
        if turned(Heading(die - 1), 3) not in headings:
            sun = Heading(die - 1)
    elif scenario.sun != "none":
        sun = scenario.sun
    events.append(SunPlaced(die, sun))
    return sun
