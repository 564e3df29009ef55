"""The panel's choices for a pilot's first decision: altitude, destination and turn."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.drawing.hexmap import centre, pair
from games.boards.jet_duel.decisions import forecast
from games.boards.jet_duel.decisions.forecast import energy_bar, in_brief
from games.boards.jet_duel.decisions.ghosts import ghost
from games.boards.jet_duel.geometry import bearing, place, projection
from games.boards.jet_duel.wording import VERTICALS, itemised, signed, weapon_name
from games.boards.phrases import halves, percent
from games.boards.previews import AREAS, COMMIT, ENERGY, GHOST, NOTES, PROFILE, Area, Commit, Height, Note
from rules.core.contract import IllegalAction
from rules.jet_duel.actions import BURNER, TURN_NAMES, TURNS, Fire, Fly, Turn, Vertical, Weapon
from rules.jet_duel.altitude import STEPS, altitude_after, hexes_to_fly
from rules.jet_duel.board import format_hex
from rules.jet_duel.firing import seeker_of, shots
from rules.jet_duel.gunfire import guns_bar
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.paths import airspace_of, hexes_along
from rules.jet_duel.preview import (
    FlightPreview,
    Prospect,
    after_firing,
    preview_arrival,
    preview_flight,
    preview_shot,
)
from rules.jet_duel.preview_threats import Threats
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
from rules.jet_duel.turning import TurnRoll
from rules.jet_duel.units import format_altitude

LEAVING = (
    "Fly off the board? The jet cannot return, the enemy scores for it, and the flight may have to break off."
)
SLOPES = dict(zip(Vertical, (45, 30, 15, 0, -15, -35), strict=True))


def flight_choices(state: State) -> Choices:
    jet, choices = state.mover, Choices("jet-duel", origin=pair(centre(state.mover.hex)))
    planner = _Planner(state, choices)
    paths: set[str] = set()
    for vertical in STEPS[jet.airspeed]:
        paths |= planner.offer_vertical(vertical)
    if Vertical.STEEP_CLIMB not in STEPS[jet.airspeed] and (
        bar := altitude_bar(state, jet, Vertical.STEEP_CLIMB)
    ):
        choices.bar((), Vertical.STEEP_CLIMB, bar)
    # List the paths as they lie on the map, from the jet's left to its right.
    ordered = sorted(paths, key=lambda path: (path.count("R") - path.count("L"), len(path)))
    heights = [
        Pick(each, VERTICALS[each].replace("Long d", "D"), arrow=SLOPES[each])
        for each in Vertical
        if each in choices.tree[""]
    ]
    choices.groups = [
        Group("Height", heights, "Diving gains speed, climbing costs it"),
        Group(
            "Path",
            [Pick(path or "-", _path_name(path)) for path in ordered],
            "Shot: you hit him. Risk: he hits you.",
            on_map=True,
        ),
        Group("Turn", [Pick(_word(turn), _turn_name(turn)) for turn in TURNS], "One ten-sided die"),
    ]
    if can_leave(state, jet):
        choices.exits.append(Exit("leave", "Leave the fight", LEAVING))
    return choices


def _word(turn: Turn | None) -> str:
    return TURN_NAMES[turn] if turn else ""


def _turn_name(turn: Turn | None) -> str:
    return f"{'Gentle' if turn.gentle else 'Hard'} {turn.hand.name.lower()}" if turn else "No turn"


def _path_name(path: str) -> str:
    lean = path.count("R") - path.count("L")
    side = "right" if lean > 0 else "left"
    return "Straight" if not lean else f"Far {side}" if abs(lean) > 2 else side.capitalize()


@lru_cache
def _evenly(path: str) -> str:
    share = path.count("R") / max(1, len(path))
    return "".join("LR"[int((n + 1) * share + 0.49) - int(n * share + 0.49)] for n in range(len(path)))


@lru_cache(maxsize=1000)
def _roll_note(roll: TurnRoll) -> Note:
    modifiers = f": {itemised(roll.modifiers.items)}" if roll.modifiers.items else ""
    return Note(f"The turn needs {roll.needed} on a D10{modifiers}.")


class _Planner:
    def __init__(self, state: State, choices: Choices) -> None:
        self.state, self.jet, self.choices = state, state.mover, choices
        self.trapped, self.projection = is_trapped(state, self.jet), projection(state.scenario)
        self.family, self.threats = self.jet.aircraft.family, Threats(state, self.jet)

    def offer_vertical(self, vertical: Vertical) -> set[str]:
        """Offer or bar one change of altitude, and return the paths that are listed once it is picked."""
        state, jet, choices = self.state, self.jet, self.choices
        bar = altitude_bar(state, jet, vertical)
        open_routes = (
            [] if bar else [self._woven(each) for each in routes(state, jet, vertical, self.trapped)]
        )
        if not open_routes:
            choices.bar(
                (), vertical, bar or IllegalAction("No hex in play is free at that altitude.", "edges")
            )
            return set()
        steps, notation = STEPS[jet.airspeed][vertical], format_altitude(altitude_after(jet, vertical))
        choices.offer((), vertical, signed(steps) if steps else "", not steps, notation=notation)
        straightest = min(open_routes, key=self._crookedness)
        for route in open_routes:
            hint, notation = "stop short" * route.stops_short, f"{route.path} {format_hex(route.end)}"
            choices.offer((vertical,), route.path or "-", hint, route is straightest, notation=notation)
            self._offer_turns(vertical, route)
        areas = tuple(
            Area(f"1:{r.path or '-'}", pair(centre(r.end)), _path_name(r.path), None, format_hex(r.end))
            for r in open_routes
        )
        choices.show((vertical,), AREAS, areas)
        return {route.path for route in open_routes} | self._bar_paths(vertical, open_routes)

    def _woven(self, route: Route) -> Route:
        """Return the route with its left and right steps evenly mixed, unless that leaves the airspace.

        The route ends in the same hex, and looks more like real flight.
        """
        path = _evenly(route.path)
        stays = airspace_of(self.state, self.jet).issuperset(
            hexes_along(self.jet.hex, self.jet.heading, path)
        )
        return replace(route, path=path) if stays else route

    def _crookedness(self, route: Route) -> tuple[bool, int, int]:
        lean = route.path.count("R") - route.path.count("L")
        # An odd number of hexes cannot be flown straight, so lean with the bank, or each way in turn.
        return route.stops_short, abs(lean), -lean * (self.jet.bank or (1 if self.state.turn % 2 else -1))

    def _bar_paths(self, vertical: Vertical, open_routes: list[Route]) -> set[str]:
        hexes, barred = hexes_to_fly(self.jet, vertical), set()
        for path in (_evenly("L" * (hexes - rights) + "R" * rights) for rights in range(hexes + 1)):
            if all(sorted(route.path) != sorted(path) for route in open_routes):
                try:
                    check_flight(self.state, Fly(vertical, path))
                except IllegalAction as why:
                    self.choices.bar((vertical,), path, why)
                    barred.add(path)
        return barred

    def _offer_turns(self, vertical: Vertical, route: Route) -> None:
        before = (vertical, route.path or "-")
        bars = {turn: turning_bar(self.state, self.jet, vertical, route, turn) for turn in TURNS}
        end = place(route.end, altitude_after(self.jet, vertical))
        self.choices.show(before, PROFILE, Height.of(self.projection, end, bearing(self.jet.heading)))
        for turn, bar in bars.items():
            if bar and turn and bar.why.startswith("To turn"):
                side = turn.hand.name.lower()
                if not turn.gentle:
                    self.choices.bar(
                        before, _word(turn), bar, f"fly {side} first", label=f"{side.capitalize()} turn"
                    )
                continue
            if bar:
                self.choices.bar(before, _word(turn), bar)
                continue
            preview = preview_flight(self.state, Fly(vertical, route.path, turn), route)
            chance = preview.prospects[0].chance
            hint = (
                "keeps speed"
                if not turn
                else "certain"
                if chance == 1
                else f"Roll {11 - round(10 * chance)}+ · {percent(chance)}"
            )
            badge = "no guns" if turn and not turn.gentle and self.jet.bursts and not self.jet.launch else ""
            self.choices.offer(before, _word(turn), hint, preferred=turn is None, badge=badge)
            self._show((*before, _word(turn)), route, turn, preview)

    def _show(self, words: Words, route: Route, turn: Turn | None, preview: FlightPreview) -> None:
        jet, show, hoped = self.jet, self.choices.show, preview.prospects[0]
        may_fire = not guns_bar(hoped.jet, hoped.move)
        show(words, GHOST, ghost(self.family, jet.heading, route.path, hoped.jet.heading, may_fire))
        show(words, NOTES, (*self._cautions(route, turn, preview), *self._outlook(preview.prospects)))
        points = [prospect.points for prospect in preview.prospects]
        summary = "{} if you turn, {} if you fail" if len(points) > 1 else "{}"
        show(words, ENERGY, energy_bar(points, summary.format(*map(halves, points))))
        show(words, COMMIT, Commit("Fly and roll" if preview.roll else "Fly", "then throttle and fire"))

    def _cautions(self, route: Route, turn: Turn | None, preview: FlightPreview) -> Iterator[Note]:
        if preview.roll:
            yield _roll_note(preview.roll)
        if route.stops_short:
            yield Note("Stopping short costs at least 3 speed points of braking, counted below.", "warn")
        if BURNER in [prospect.throttle for prospect in preview.prospects]:
            yield Note("To stay on the speed track you may need the afterburner, counted below.", "warn")

    def _outlook(self, prospects: tuple[Prospect, ...]) -> list[Note]:
        """Return notes on what follows if the turn is made and if it fails. Shared notes appear once."""
        made = list(self._consequences(prospects[0]))
        if len(prospects) == 1:
            return made
        failed = list(self._consequences(prospects[1]))
        return [note if note in failed else Note(f"If it turns: {note.text}", note.tone) for note in made] + [
            Note(f"If the turn fails: {note.text}", note.tone) for note in failed if note not in made
        ]

    def _consequences(self, prospect: Prospect) -> Iterator[Note]:
        state, jet, move = self.state, prospect.jet, prospect.move
        for shot in shots(state, jet, move):
            attack = preview_shot(state, jet, move, prospect.throttle, shot)
            if shot.weapon is Weapon.GUNS:
                yield Note(f"Guns on {shot.target}, {in_brief(attack)}.", "good")
            elif shot.weapon is not Weapon.RADAR_PAIR:
                missile = weapon_name(jet, seeker_of(shot.weapon))
                doubt = ", but it would be too close" if attack.failure else ""
                yield Note(f"{missile} lock on {shot.target}{doubt}.", "warn" if doubt else "good")
        if jet.launch and jet.launch.seeker == "radar" and not state.jet(jet.launch.target).fate:
            arrival = (
                None if guidance_bar(state, jet, move) else preview_arrival(state, jet, Fire(guide=True))
            )
            if arrival:
                yield Note(f"You can guide your missile at {arrival.target}: {in_brief(arrival)}.", "good")
            else:
                yield Note("You cannot guide your missile from there.", "warn")
        ended = after_firing(jet, move, Fire(prospect.throttle))
        yield from forecast.dangers(state, ended, self.threats.at(jet))
