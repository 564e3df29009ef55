"""Keeping the jets where a player placed them, while the rest of the set-up changes."""

from msgspec.structs import replace

from rules.jet_duel.board import INSIDE_THE_EDGE, format_hex, parse_hex
from rules.jet_duel.scenario import Placement, Scenario
from rules.jet_duel.units import Altitude, format_altitude, parse_altitude


def with_places_of(old: Scenario, new: Scenario) -> Scenario:
    """Place the new scenario's jets as the old one did, at the same height above the lowest level.

    A jet that has joined a flight starts behind one of the first pair.
    """
    if not old.flights[0].placements:
        return new
    taken = {parse_hex(start.hex) for flight in old.flights for start in flight.placements}

    def raised(start: Placement) -> Placement:
        altitude = Altitude(parse_altitude(start.altitude) + new.floor - old.floor)
        return replace(start, altitude=format_altitude(altitude))

    def behind(start: Placement) -> Placement:
        near = (
            parse_hex(start.hex).toward(start.heading + direction, hexes)
            for hexes in range(2, 12)
            for direction in (3, 4, 2, 5, 1, 0)
        )
        taken.add(free := next(place for place in near if place in INSIDE_THE_EDGE and place not in taken))
        return replace(start, hex=format_hex(free))

    flights = []
    for before, flight in zip(old.flights, new.flights, strict=True):
        kept = [raised(start) for start in before.placements[: len(flight.pilots)]]
        joined = [behind(start) for start in kept[: len(flight.pilots) - len(kept)]]
        flights.append(replace(flight, placements=(*kept, *joined)))
    return replace(new, flights=tuple(flights))
