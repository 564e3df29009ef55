"""The rest of a move: a direction, a hex and a turn, or else one step at a time.

A move can end in 200 hexes, which is too many to read. So the map gives the odds for one direction at a time.
"""

import math

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.drawing.hexmap import centre, pair
from games.boards.previews import Area, Commit
from games.boards.spitfire import wording
from games.boards.spitfire.decisions import notes, sketches
from games.boards.spitfire.decisions.sketches import AIRSPACE, Airspace
from games.boards.spitfire.geometry import angle
from rules.core.hexes import Hex
from rules.spitfire.actions import Steer, format_action
from rules.spitfire.board import MAP, hex_name
from rules.spitfire.flight import Flight
from rules.spitfire.forecast import Forecast, Prospect
from rules.spitfire.preview import Outcome
from rules.spitfire.state import Fate
from rules.spitfire.steering import CLIMB

DIRECTIONS = {
    "far-left": "Far left",
    "left": "Left",
    "ahead": "Ahead",
    "right": "Right",
    "far-right": "Far right",
    "short": "Climb",
    "station": "In formation",
    "astray": "Break formation",
}
AHEAD, WIDE = 18, 50
"""The degrees off the nose at which "Ahead" ends and at which "Far left" and "Far right" begin."""
SHORT = 4
"""A hex that is this near counts as a steep climb, if the move climbs."""


def hex_word(place: Hex) -> str:
    return hex_name(place) if place in MAP else f"off{place.q}_{place.t}"


def turn_word(prospect: Prospect) -> str:
    """Return the value of a turn's radio button. It names the level too, as two levels may be reached."""
    return f"{prospect.outcome.plane.facing}-{prospect.outcome.plane.level}"


def appeal(prospect: Prospect) -> tuple[object, ...]:
    """Return a move's sort key. The highest is preselected: safe first, then useful, then straight on."""
    flight, plane = prospect.outcome.flight, prospect.outcome.plane
    home = plane.fate is Fate.WITHDRAWN and flight.state.scenario.bombs(plane.side)
    leader = flight.state.plane(plane.role.leader) if plane.role else flight.plane
    stays, *odds = prospect.rank
    return (
        home,
        stays,
        plane.passes,
        *odds,
        plane.facing == leader.facing,
        plane.hex.distance(flight.plane.hex),
    )


def _direction(best: Prospect) -> str:
    """Return the direction of a hex, given the best move that ends in it."""
    flight, end = best.outcome.flight, best.outcome.plane.hex
    start = flight.plane
    if start.role and not start.role.joining:
        return "astray" if best.ends_fight else "station"
    if flight.climb_points and start.hex.distance(end) <= SHORT:
        return "short"
    (x, y), (u, v) = centre(start.hex), centre(end)
    off = (
        math.degrees(math.atan2(v - y, u - x)) - angle(flight.state.scenario, start.facing) + 180
    ) % 360 - 180
    if abs(off) <= AHEAD or end == start.hex:
        return "ahead"
    return "far-" * (abs(off) > WIDE) + ("right" if off > 0 else "left")


def _fate(prospect: Prospect) -> str:
    """Return a word of caution for a move that ends the aircraft's fight or strands a wingman."""
    if prospect.outcome.plane.fate:
        return "leaves"
    return "loses" if prospect.ends_fight or prospect.stranded else ""


def path_choices(flight: Flight, forecast: Forecast) -> Choices:
    by_hex = dict[Hex, list[Prospect]]()
    for prospect in sorted(forecast.destinations(flight), key=appeal, reverse=True):
        by_hex.setdefault(prospect.outcome.plane.hex, []).append(prospect)
    by_direction, spots = dict[str, list[Hex]](), []
    for place, (best, *_) in by_hex.items():
        by_direction.setdefault(direction := _direction(best), []).append(place)
        if not _fate(best):
            odds = notes.odds(best) if best.attack else None
            spots.append(Area(f"0:{direction}|1:{hex_word(place)}", pair(centre(place)), "", odds))
    groups = _groups(flight, by_direction, by_hex)
    choices = Choices("spitfire", flight.plane.id, groups, _steps(flight), pair(centre(flight.plane.hex)))
    airspace = Airspace(station=sketches.station_outline(flight.state), spots=tuple(spots))
    quiet = notes.is_quiet(by_hex[places[0]][0] for places in by_direction.values())
    for number, (direction, places) in enumerate(by_direction.items()):
        best = by_hex[places[0]][0]
        odds = None if quiet else notes.odds(best)
        choices.offer((), direction, preferred=not number, badge=_fate(best), odds=odds)
        choices.show((direction,), AIRSPACE, airspace)
        _offer_hexes(choices, direction, flight, [by_hex[place] for place in places])
    return choices


def _groups(
    flight: Flight, directions: dict[str, list[Hex]], by_hex: dict[Hex, list[Prospect]]
) -> list[Group]:
    start, scenario = flight.plane, flight.state.scenario
    hexes = [
        Pick(hex_word(place), wording.direction(scenario, start, place), minor=True)
        for place in sorted(by_hex, key=lambda place: (-start.hex.distance(place), place))
    ]
    ends = {(p.outcome.plane.facing, p.outcome.plane.level) for each in by_hex.values() for p in each}
    turns = [
        Pick(f"{facing}-{level}", wording.TURNS[(facing - start.facing) % 6])
        for facing, level in sorted(ends, key=lambda end: ((end[0] - start.facing + 2) % 6, end[1]))
    ]
    return [
        Group("Direction", [Pick(word, label) for word, label in DIRECTIONS.items() if word in directions]),
        Group(
            "Destination",
            hexes,
            "" if flight.plan.dive else "Spare points go on climbing (↑)",
            more="Pick one on the map, or open this list",
            on_map=True,
        ),
        Group("Turn", turns, "How far the whole move turns you"),
    ]


def _offer_hexes(choices: Choices, direction: str, flight: Flight, hexes: list[list[Prospect]]) -> None:
    """Offer the hexes of one direction. Each comes as the moves that end in it, and the best come first."""
    quiet, areas = notes.is_quiet(each[0] for each in hexes), []
    for prospects in hexes:
        best, place = prospects[0], prospects[0].outcome.plane.hex
        word, odds = hex_word(place), None if quiet or _fate(best) else notes.odds(best)
        choices.offer(
            (direction,), word, preferred=prospects is hexes[0], notation=wording.place(place), odds=odds
        )
        areas.append(Area(f"1:{word}", pair(centre(place)), _short_name(best), odds, wording.place(place)))
        has_odds = odds is not None or not notes.is_quiet(prospects)
        for prospect in prospects:
            _offer_turn(choices, (direction, word), flight, prospect, prospect is best, has_odds)
    choices.show((direction,), previews.AREAS, tuple(areas))


def _short_name(best: Prospect) -> str:
    """Return what a hex says when it shows no odds."""
    flight = best.outcome.flight
    if fate := _fate(best):
        return fate.capitalize()
    steps = flight.plan.path.count(CLIMB)
    return f"↑{steps}" if steps else ""


def _offer_turn(
    choices: Choices, before: Words, flight: Flight, prospect: Prospect, preferred: bool, has_odds: bool
) -> None:
    outcome, words = prospect.outcome, (*before, turn_word(prospect))
    plane, aims = outcome.plane, sketches.can_aim(outcome)
    choices.offer(
        before,
        words[-1],
        f"to level {plane.level}" if plane.level > flight.plane.level else "",
        preferred,
        action="; ".join(map(format_action, outcome.actions_from(flight))),
        question=notes.question(prospect),
        badge=_fate(prospect) or ("" if aims else "no guns"),
        odds=notes.odds(prospect) if has_odds else None,
    )
    sketches.show_move(choices, words, outcome, aims)
    choices.show(words, previews.NOTES, notes.notes(prospect))
    choices.show(words, previews.ENERGY, sketches.final_speed_bar(outcome))
    choices.show(words, previews.COMMIT, _commit(outcome))


def _commit(outcome: Outcome) -> Commit:
    start, plane = outcome.flight.plane, outcome.plane
    if plane.fate:
        return Commit("Leave the fight")
    if plane.hex == start.hex:
        return Commit("Fly", "and stay in this hex")
    return Commit("Fly", wording.direction(outcome.flight.state.scenario, start, plane.hex))


def _steps(flight: Flight) -> list[Exit]:
    legal = set(flight.steers())
    return [
        Exit(format_action(Steer(step)), f"One step: {label.lower()}")
        for step, label in wording.STEPS.items()
        if Steer(step) in legal
    ]
