"""The panel's choices for a pilot's first decision: height, path and turn."""

from collections.abc import Iterator
from typing import NamedTuple

from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.contract.choices import Odds
from games.boards.drawing.hexmap import centre, pair
from games.boards.jet_duel.decisions.energy import FlightEnergy
from games.boards.jet_duel.decisions.ghosts import ghost
from games.boards.jet_duel.decisions.notes import Narrator, either_way, fitted, must_leave
from games.boards.jet_duel.decisions.paths import evenly, lean, path_name, woven
from games.boards.jet_duel.geometry import bearing, place, projection
from games.boards.jet_duel.wording import VERTICALS, itemised, signed, with_names
from games.boards.phrases import percent
from games.boards.previews import AREAS, COMMIT, ENERGY, GHOST, NOTES, PROFILE, Area, Commit, Height, Note
from rules.core.contract import IllegalAction
from rules.jet_duel.actions import TURN_NAMES, TURNS, Fly, Turn, Vertical
from rules.jet_duel.altitude import STEPS, altitude_after, hexes_to_fly
from rules.jet_duel.board import format_hex
from rules.jet_duel.chances import Ending, Foresight, weighted
from rules.jet_duel.forks import may_attack
from rules.jet_duel.gunfire import guns_bar
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.preview import FlightPreview, preview_flight
from rules.jet_duel.routes import (
    Route,
    altitude_bar,
    can_leave,
    check_flight,
    is_trapped,
    routes,
    turning_bar,
)
from rules.jet_duel.state import State
from rules.jet_duel.turning import turn_bar
from rules.jet_duel.units import format_altitude

LEAVING = (
    "Fly off the board? The jet cannot return, the enemy scores for it, and the flight may have to break off."
)
CORNERED = "No hex in play is within reach, so this jet must leave the fight."

HEIGHTS = [
    Pick(each, "Dive" if each is Vertical.LONG_DIVE else VERTICALS[each], arrow=slope)
    for each, slope in zip(Vertical, (45, 30, 15, 0, -15, -35), strict=True)
]
TURN_PICKS = {
    turn: Pick(TURN_NAMES[turn], f"{'Gentle' if turn.gentle else 'Hard'} {turn.hand.name.lower()}")
    if turn
    else Pick("", "No turn")
    for turn in TURNS
}
BRIEFLY = {
    "altitude": "not now",
    "edges": "out of play",
    "energy": "too slow",
    "stacking": "taken",
    "turning": "too high",
}
"""The hint on a barred button, by the rule that bars it."""

GENTLE = Note("A gentle turn is harder to make, but it costs less energy and leaves your guns free.")
SHAKEN = Note("You cannot attack in this move.", "warn", "A near miss has shaken you.")
STOPS_SHORT = Note("Stopping short takes at least 3 points of braking.")


class _Flight(NamedTuple):
    """A legal flight, with the best ending of each of its results."""

    words: Words
    turn: Turn | None
    route: Route
    preview: FlightPreview
    endings: list[Ending]
    shot: float
    risk: float

    @property
    def odds(self) -> Odds:
        return Odds.of(self.shot, self.risk)


def flight_choices(state: State) -> Choices:
    return _Planner(state).choices


class _Planner:
    def __init__(self, state: State) -> None:
        self.state, self.jet, self.foresight = state, state.mover, Foresight(state)
        self.narrator, self.energy = Narrator(self.foresight), FlightEnergy(state)
        self.trapped, self.projection = is_trapped(state, self.jet), projection(state.scenario)
        self.choices = choices = Choices("jet-duel", origin=pair(centre(self.jet.hex)))
        self.flights: list[_Flight] = []
        self.paths: set[str] = set()
        for vertical in Vertical:
            if vertical in STEPS[self.jet.airspeed] or vertical is Vertical.STEEP_CLIMB:
                self._offer_vertical(vertical)
        if not self.flights:
            self._offer_only_leaving()
            return

        threats = [ending.threat for flight in self.flights for ending in flight.endings if ending.threat]
        self.escape = self.narrator.escape(max(threats)) if threats else None
        for flight in self.flights:
            self._show(flight)
        paths = [
            Pick(path or "-", path_name(path))
            for path in sorted(self.paths, key=lambda it: (lean(it), len(it)))
        ]
        choices.groups = [
            Group(
                "Height",
                [each for each in HEIGHTS if each.word in choices.tree[""]],
                "Diving gains speed, climbing costs it",
            ),
            Group("Path", paths, on_map=True),
            Group("Turn", list(TURN_PICKS.values()), "One ten-sided die"),
        ]
        if can_leave(state, self.jet):
            choices.exits.append(Exit("leave", "Leave the fight", LEAVING))

    def _offer_only_leaving(self) -> None:
        """Bar every height for the one reason that matters, so that leaving becomes the panel's button."""
        heights = [each for each in HEIGHTS if each.word in self.choices.tree[""]]
        for each in heights:
            self._bar((), each.word, IllegalAction(CORNERED, "edges"))
        self.choices.groups = [Group("Height", heights)]
        self.choices.exits = [Exit("leave", "Leave the fight", LEAVING, prominent=True)]

    def _bar(self, before: Words, word: str, bar: IllegalAction, hint: str = "", label: str = "") -> None:
        why = IllegalAction(with_names(self.state.scenario, bar.why), bar.rule)
        self.choices.bar(before, word, why, hint or BRIEFLY.get(bar.rule, ""), label=label)

    def _offer_vertical(self, vertical: Vertical) -> None:
        state, jet, choices = self.state, self.jet, self.choices
        if bar := altitude_bar(state, jet, vertical):
            self._bar((), vertical, bar, "" if vertical in STEPS[jet.airspeed] else "too slow")
            return
        open_routes = [
            woven(jet, each, self.narrator.airspace) for each in routes(state, jet, vertical, self.trapped)
        ]
        if not open_routes:
            self._bar((), vertical, IllegalAction("No hex in play is free at that height.", "edges"))
            return
        steps, level = STEPS[jet.airspeed][vertical], format_altitude(altitude_after(jet, vertical))
        choices.offer((), vertical, signed(steps) if steps else "", not steps, notation=f"altitude {level}")
        straightest, areas = min(open_routes, key=self._crookedness), []
        for route in open_routes:
            word, odds = route.path or "-", self._offer_turns(vertical, route).odds
            label, notation = "Stop short" * route.stops_short, f"{route.path} to {format_hex(route.end)}"
            choices.offer(
                (vertical,), word, "", route is straightest, label=label, notation=notation, odds=odds
            )
            areas.append(
                Area(
                    f"1:{word}",
                    pair(centre(route.end)),
                    label or path_name(route.path),
                    odds,
                    format_hex(route.end),
                )
            )
        choices.show((vertical,), AREAS, tuple(areas))
        self.paths.update(route.path for route in open_routes)
        self._bar_paths(vertical, open_routes)

    def _crookedness(self, route: Route) -> tuple[bool, int, int]:
        # An odd number of hexes cannot be flown straight, so lean with the bank, or each way in turn.
        way = self.jet.bank or (1 if self.state.turn % 2 else -1)
        return route.stops_short, abs(lean(route.path)), -lean(route.path) * way

    def _bar_paths(self, vertical: Vertical, open_routes: list[Route]) -> None:
        hexes = hexes_to_fly(self.jet, vertical)
        for path in (evenly("L" * (hexes - rights) + "R" * rights) for rights in range(hexes + 1)):
            if all(sorted(route.path) != sorted(path) for route in open_routes):
                try:
                    check_flight(self.state, Fly(vertical, path))
                except IllegalAction as why:
                    self._bar((vertical,), path, why)
                    self.paths.add(path)

    def _offer_turns(self, vertical: Vertical, route: Route) -> _Flight:
        """Offer or bar each turn at the end of a route, and return the best flight, which is preselected."""
        before, flights = (vertical, route.path or "-"), []
        for turn, pick in TURN_PICKS.items():
            if not (bar := turning_bar(self.state, self.jet, vertical, route, turn)):
                preview = preview_flight(self.state, Fly(vertical, route.path, turn), route)
                endings = [self.foresight.best_ending(end.jet, end.move) for end in preview.prospects]
                odds = weighted(
                    [(end.chance, each) for end, each in zip(preview.prospects, endings, strict=True)]
                )
                flights.append(_Flight((*before, pick.word), turn, route, preview, endings, *odds))
            elif not turn or route.forces_turn or not turn_bar(vertical, route.path, turn, level=0):
                self._bar(before, pick.word, bar)
            elif not turn.gentle:
                # The path rules out both turns to this side, so one button stands for them.
                side = turn.hand.name.lower()
                self._bar(before, pick.word, bar, f"fly {side} first", f"{side.capitalize()} turn")
        best = max(flights, key=self._merit)
        for flight in flights:
            self._offer_turn(flight, flight is best)
        self.flights += flights
        return best

    def _merit(self, flight: _Flight) -> tuple[float, float, bool]:
        """Rank a route's flights: first stay on the board, then gain the most shot for the least risk."""
        ends = zip(flight.preview.prospects, flight.endings, strict=True)
        leaves = sum([end.chance for end, ending in ends if must_leave(ending.jet, self.narrator.airspace)])
        return -round(leaves, 1), round(flight.shot - flight.risk, 6), flight.turn is None

    def _offer_turn(self, flight: _Flight, preferred: bool) -> None:
        turn, roll, hint, notation = flight.turn, flight.preview.roll, "keeps speed", ""
        if roll:
            chance = roll.chance
            hint = f"Roll {roll.least}+ · {percent(chance)}" if chance < 1 else "cannot fail"
            notation = ", ".join(filter(None, (f"D10, {roll.needed} needed", itemised(roll.modifiers.items))))
        elif turn:
            hint = "forced"
        badge = "no guns" if turn and not turn.gentle and self.jet.bursts and not self.jet.launch else ""
        *before, word = flight.words
        self.choices.offer(
            tuple(before), word, hint, preferred, badge=badge, notation=notation, odds=flight.odds
        )

    def _show(self, flight: _Flight) -> None:
        jet, words, show, prospects = self.jet, flight.words, self.choices.show, flight.preview.prospects
        hoped = prospects[0].jet
        may_fire, end = not guns_bar(hoped, prospects[0].move), place(hoped.hex, hoped.altitude)
        show(
            words, GHOST, ghost(jet.aircraft.family, jet.heading, flight.route.path, hoped.heading, may_fire)
        )
        show(words, PROFILE, Height.of(self.projection, end, bearing(hoped.heading), 1 if may_fire else None))
        show(words, NOTES, fitted(self._notes(flight)))
        show(words, ENERGY, self.energy.bar(prospects))
        then = "then throttle and fire" * any(may_attack(self.state, end.jet, end.move) for end in prospects)
        show(words, COMMIT, Commit("Fly and roll" if flight.preview.roll else "Fly", then))

    def _notes(self, flight: _Flight) -> Iterator[Note | None]:
        narrator, endings = self.narrator, flight.endings
        yield either_way([narrator.edge(each.jet) for each in endings])
        if self.jet.launch:
            ends = zip(flight.preview.prospects, endings, strict=True)
            yield either_way(
                [
                    narrator.arrival(each, not guidance_bar(self.state, end.jet, end.move))
                    for end, each in ends
                ]
            )
        yield either_way([narrator.shot(each) for each in endings], ", even if the turn fails")
        yield either_way([narrator.threat(each.threat) for each in endings]) or self.escape
        yield either_way([narrator.lapse(each.jet) for each in endings])
        yield SHAKEN if self.jet.shaken else None
        yield STOPS_SHORT if flight.route.stops_short else None
        yield GENTLE if flight.turn and flight.turn.gentle else None
