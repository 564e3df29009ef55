"""The panel's choices for a pilot's first decision: height, path and turn."""

from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.contract.choices import Odds
from games.boards.drawing.hexmap import centre, pair
from games.boards.jet_duel.decisions.forecast import Flight, Forecast
from games.boards.jet_duel.decisions.heights import HEIGHTS, barred_label, steps_hint
from games.boards.jet_duel.decisions.notes import must_leave
from games.boards.jet_duel.decisions.paths import evenly, lean, path_name, woven
from games.boards.jet_duel.wording import itemised, with_names
from games.boards.phrases import percent
from games.boards.previews import AREAS, Area
from rules.core.contract import IllegalAction
from rules.jet_duel.actions import TURN_NAMES, TURNS, Fly, Vertical
from rules.jet_duel.altitude import STEPS, altitude_after, hexes_to_fly
from rules.jet_duel.board import format_hex
from rules.jet_duel.chances import Foresight, weighted
from rules.jet_duel.paths import airspace_of
from rules.jet_duel.preview import preview_flight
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
LEGEND = "Shot: you hit him. Risk: he hits you."
CORNERED = "No hex in play is within reach, so this jet must leave the fight."

TURN_PICKS = {
    turn: Pick(TURN_NAMES[turn], f"{'Gentle' if turn.gentle else 'Hard'} {turn.hand.name.lower()}")
    if turn
    else Pick("", "No turn", plain=True)
    for turn in TURNS
}
BRIEFLY = {"edges": "off the board", "energy": "too slow", "stacking": "taken", "turning": "too high"}
"""The hint on a barred path or turn, by the rule that bars it."""


def flight_choices(state: State) -> Choices:
    return _Planner(state).choices


class _Planner:
    def __init__(self, state: State) -> None:
        self.state, self.jet, self.foresight = state, state.mover, Foresight(state)
        self.trapped, self.airspace = is_trapped(state, self.jet), airspace_of(state, self.jet)
        self.choices = choices = Choices("jet-duel", origin=pair(centre(self.jet.hex)))
        self.flights: list[Flight] = []
        self.paths: set[str] = set()
        for vertical in Vertical:
            if vertical in STEPS[self.jet.airspeed] or vertical is Vertical.STEEP_CLIMB:
                self._offer_vertical(vertical)
        if not self.flights:
            self._offer_only_leaving()
            return

        forecast = Forecast(self.foresight, self.flights)
        for flight in self.flights:
            forecast.show(choices, flight)
        paths = [
            Pick(path or "-", path_name(path))
            for path in sorted(self.paths, key=lambda it: (lean(it), len(it)))
        ]
        choices.groups = [
            Group(
                "Height",
                [each for each in HEIGHTS.values() if each.word in choices.tree[""]],
                "Diving gains speed, climbing costs it",
            ),
            Group("Path", paths, "" if forecast.is_quiet else LEGEND, on_map=True, aid=True),
            Group("Turn", list(TURN_PICKS.values()), "One ten-sided die"),
        ]
        if can_leave(state, self.jet):
            choices.exits.append(Exit("leave", "Leave the fight", LEAVING))

    def _offer_only_leaving(self) -> None:
        """Bar every height for the one reason that matters, so that leaving becomes the panel's button."""
        heights = [each for each in HEIGHTS.values() if each.word in self.choices.tree[""]]
        for each in heights:
            self._bar_vertical(Vertical(each.word), IllegalAction(CORNERED, "edges"), "No room")
        self.choices.groups = [Group("Height", heights)]
        self.choices.exits = [Exit("leave", "Leave the fight", LEAVING, prominent=True)]

    def _bar(self, before: Words, word: str, bar: IllegalAction, hint: str = "", label: str = "") -> None:
        why = IllegalAction(with_names(self.state.scenario, bar.why), bar.rule)
        self.choices.bar(before, word, why, hint or BRIEFLY.get(bar.rule, ""), label=label)

    def _bar_vertical(self, vertical: Vertical, bar: IllegalAction, label: str) -> None:
        self.choices.bar((), vertical, bar, steps_hint(self.jet, vertical), label=label)

    def _offer_vertical(self, vertical: Vertical) -> None:
        state, jet, choices = self.state, self.jet, self.choices
        if bar := altitude_bar(state, jet, vertical):
            self._bar_vertical(vertical, bar, barred_label(state, jet, vertical))
            return
        open_routes = [woven(jet, each, self.airspace) for each in routes(state, jet, vertical, self.trapped)]
        if not open_routes:
            self._bar_vertical(
                vertical, IllegalAction("No hex in play is free at that height.", "edges"), "No room"
            )
            return
        notation = f"altitude {format_altitude(altitude_after(jet, vertical))}"
        choices.offer((), vertical, steps_hint(jet, vertical), vertical is Vertical.LEVEL, notation=notation)
        flights = [self._offer_turns(vertical, route) for route in open_routes]
        at_stake = any(each.shot or each.risk for each in flights)
        straightest, areas = min(open_routes, key=self._crookedness), []
        for route, flight in zip(open_routes, flights, strict=True):
            word, odds, end = route.path or "-", flight.odds if at_stake else None, format_hex(route.end)
            label, notation = "Stop short" * route.stops_short, f"{route.path} to {end}"
            choices.offer(
                (vertical,), word, "", route is straightest, label=label, notation=notation, odds=odds
            )
            areas.append(
                Area(f"1:{word}", pair(centre(route.end)), label or path_name(route.path), odds, end)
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

    def _offer_turns(self, vertical: Vertical, route: Route) -> Flight:
        """Offer or bar each turn at the end of a route, and return the best flight, which is preselected."""
        before, flights = (vertical, route.path or "-"), []
        for turn, pick in TURN_PICKS.items():
            if not (bar := turning_bar(self.state, self.jet, vertical, route, turn)):
                preview = preview_flight(self.state, Fly(vertical, route.path, turn), route)
                endings = [self.foresight.best_ending(end.jet, end.move) for end in preview.prospects]
                odds = weighted(
                    [(end.chance, each) for end, each in zip(preview.prospects, endings, strict=True)]
                )
                flights.append(Flight((*before, pick.word), turn, route, preview, endings, *odds))
            elif not turn or route.forces_turn or not turn_bar(vertical, route.path, turn, level=0):
                self._bar(before, pick.word, bar)
            elif not turn.gentle:
                # The path rules out both turns to this side, so one button stands for them.
                side = turn.hand.name.lower()
                self._bar(before, pick.word, bar, f"needs {side} path", f"{side.capitalize()} turn")
        best = max(flights, key=self._merit)
        # The turns repeat the path's odds only if they make a difference to them.
        differ = len({flight.odds for flight in flights}) > 1
        for flight in flights:
            self._offer_turn(flight, flight is best, flight.odds if differ else None)
        self.flights += flights
        return best

    def _merit(self, flight: Flight) -> tuple[float, float, bool]:
        """Rank a route's flights: first stay on the board, then gain the most shot for the least risk."""
        ends = zip(flight.preview.prospects, flight.endings, strict=True)
        leaves = sum([end.chance for end, ending in ends if must_leave(ending.jet, self.airspace)])
        return -round(leaves, 1), round(flight.shot - flight.risk, 6), flight.turn is None

    def _offer_turn(self, flight: Flight, preferred: bool, odds: Odds | None) -> None:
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
            tuple(before),
            word,
            hint,
            preferred,
            badge=badge,
            notation=notation,
            odds=odds,
        )
