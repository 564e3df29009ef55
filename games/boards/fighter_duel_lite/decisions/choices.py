"""The panel's choices for picking a fighter and its height, path, turn and throttle, and for confirming."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from games.boards import previews
from games.boards.contract import SIDE_COLOURS, Choices, Group, Pick, Words
from games.boards.drawing.hexmap import line_through, pair
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.decisions import notes
from games.boards.fighter_duel_lite.decisions.forecast import Forecast, forecast, threats
from games.boards.fighter_duel_lite.geometry import PROJECTION, angle, at, bearing, centre, place
from games.boards.fighter_duel_lite.table.pieces import spot
from games.boards.previews import Aim, Height, Note
from rules.core.contract import IllegalAction
from rules.fighter_duel_lite import flight, sequence
from rules.fighter_duel_lite.actions import CLIMB_WORDS, THROTTLE_WORDS, TURN_WORDS, Manoeuvre
from rules.fighter_duel_lite.board import LEFT, RIGHT
from rules.fighter_duel_lite.events import Departure, Left
from rules.fighter_duel_lite.ruleset import FighterDuelLite
from rules.fighter_duel_lite.state import Fighter, State

# Previews in the same part of the page are drawn in the order of these templates' file names.
DESTINATIONS = "boards/fighter_duel_lite/previews/destinations.html"
FIGHTERS = "boards/fighter_duel_lite/previews/fighters.html"
GHOST = "boards/fighter_duel_lite/previews/ghost.html"
THREATS = "boards/fighter_duel_lite/previews/threats.html"
THROTTLE_NOTES = "boards/fighter_duel_lite/previews/throttle.html"

LEAVE, CONFIRM = "leave", "confirm"
CLIMB_LABELS = {-2: "Dive 2", -1: "Dive", 0: "Level", 1: "Climb", 2: "Climb 2"}
PATH_LABELS = {"LL": "Far left", "AL": "Left", "AA": "Ahead", "AR": "Right", "RR": "Far right"}
TURN_LABELS = {LEFT: "Left", 0: "None", RIGHT: "Right"}
THROTTLE_LABELS = {0: "Full", 1: "−1", 2: "−2"}
FORCED_TURNS = {"LL": LEFT, "RR": RIGHT}

MANOEUVRE_GROUPS = (
    Group(
        "Height", [*(Pick(CLIMB_WORDS[n], label) for n, label in CLIMB_LABELS.items()), Pick(LEAVE, "Leave")]
    ),
    Group("Path", [Pick(*each) for each in PATH_LABELS.items()], "(click a hex, and again to fly)"),
    Group("Turn", [Pick(TURN_WORDS[turn], label) for turn, label in TURN_LABELS.items()]),
    Group("Throttle", [Pick(THROTTLE_WORDS[cut], label) for cut, label in THROTTLE_LABELS.items()]),
)


class Selection(NamedTuple):
    """The rings around the chosen fighter and those yet to fly. Every point in this module is "x y"."""

    mover: str
    at: str
    others: tuple[tuple[str, str], ...]
    """The name and place of each fighter that could be picked instead."""


class Destination(NamedTuple):
    path: str
    at: str
    mark: str
    look: str


class Ghost(NamedTuple):
    silhouette: str
    route: str
    at: str
    angle: int
    step: int
    arrows: tuple[tuple[str, int, bool], ...]
    """The arrow for each turn: its pick's word, its angle in degrees, and whether it is chosen."""


def choices(state: State) -> Choices:
    if not state.to_fly:
        return _confirmation(state)
    own = state.flight(state.active)
    fighters = Group("Fighter", [Pick(each.id, wording.starred(each)) for each in own], "(in any order)")
    found = Choices(FighterDuelLite.slug, state.to_fly[0].id, [fighters, *MANOEUVRE_GROUPS])
    for fighter in own:
        if fighter.flown:
            found.bar(
                (), fighter.id, IllegalAction(f"{fighter.id} has already flown this round.", "sequence")
            )
        else:
            _Offers(found, state, fighter).add()
    return found


class _Offers:
    """Adds one fighter's moves, and their previews, to the decision's choices."""

    def __init__(self, found: Choices, state: State, fighter: Fighter) -> None:
        self.found, self.state, self.fighter = found, state, fighter
        every = (Manoeuvre(*parts) for parts in product(flight.CLIMBS, flight.PATHS, flight.TURNS))
        self.plans = [forecast(state, fighter, each) for each in every if not self._fault(each)]

    def _fault(self, manoeuvre: Manoeuvre) -> IllegalAction | None:
        pose = self.fighter.pose
        return flight.fault(self.fighter.skilled, pose.step, pose.energy, manoeuvre)

    def _bar(self, before: Words, word: str, manoeuvre: Manoeuvre) -> None:
        why = self._fault(manoeuvre)
        assert why is not None
        self.found.bar(before, word, why)

    def add(self) -> None:
        found, state, fighter = self.found, self.state, self.fighter
        words, pose = (fighter.id,), fighter.pose
        found.offer((), fighter.id, f"{wording.STEPS[pose.step]} »{pose.energy}")
        others = tuple((each.id, pair(spot(state, each))) for each in state.to_fly if each is not fighter)
        found.show(words, FIGHTERS, Selection(fighter.id, pair(spot(state, fighter)), others))
        found.show(words, previews.COMMIT, f"Fly {fighter.id}")
        if aims := self._aims():
            found.show(words, previews.AIM, aims)
        plainest = _plainest(self.plans)
        for climb in flight.CLIMBS:
            if plans := [plan for plan in self.plans if plan.manoeuvre.climb == climb]:
                preferred = plainest.stays and climb == plainest.manoeuvre.climb
                found.offer(words, CLIMB_WORDS[climb], wording.STEPS[pose.step + climb], preferred)
                self._add_paths((*words, CLIMB_WORDS[climb]), plans)
            elif abs(climb) < 2 or pose.is_fast:
                self._bar(words, CLIMB_WORDS[climb], Manoeuvre(climb, "AA"))
        self._add_leaving(forced=not plainest.stays)

    def _aims(self) -> tuple[Aim, ...]:
        """Return a ring for each hex that can be attacked. A click on it picks the best attack there."""
        attacks = sorted(
            (plan for plan in self.plans if plan.attacks), key=lambda plan: plan.gain - plan.cost
        )
        best = {plan.flew.end.hex: plan.manoeuvre for plan in attacks}
        return tuple(
            Aim(f"1:{CLIMB_WORDS[each.climb]}|2:{each.path}|3:{TURN_WORDS[each.turn]}", "", at(where), False)
            for where, each in best.items()
        )

    def _add_leaving(self, forced: bool) -> None:
        [left] = sequence.leave(self.state, self.fighter, Departure.CHOICE).events
        assert isinstance(left, Left)
        words, text = (self.fighter.id, LEAVE), notes.leaving(self.state, left)
        self.found.offer(words[:1], LEAVE, f"−{left.points}", forced, question=f"{text} Go ahead?")
        why = [Note("No move keeps it in the fight as things stand.")] if forced else []
        self.found.show(words, previews.NOTES, (Note(text, "danger"), *why))

    def _add_paths(self, words: Words, plans: Sequence[Forecast]) -> None:
        destinations, plainest = [], _plainest(plans)
        for path in flight.PATHS:
            turns = [plan for plan in plans if plan.manoeuvre.path == path]
            if not turns:
                self._bar(words, path, Manoeuvre(plainest.manoeuvre.climb, path, FORCED_TURNS.get(path, 0)))
                continue
            best = max(turns, key=lambda plan: (plan.stays, plan.gain - plan.cost, not plan.manoeuvre.turn))
            end, mark = best.flew.end, _mark(best)
            self.found.offer(words, path, mark, path == plainest.manoeuvre.path)
            look = "scoring" if best.gain > best.cost else "costly" if best.cost else ""
            destinations.append(Destination(path, at(end.hex), mark, look))
            self._add_turns((*words, path), turns, best)
        self.found.show(words, DESTINATIONS, tuple(destinations))

    def _add_turns(self, before: Words, plans: Sequence[Forecast], best: Forecast) -> None:
        by_turn = {plan.manoeuvre.turn: plan for plan in plans}
        for turn, word in TURN_WORDS.items():
            plan, words = by_turn.get(turn), (*before, word)
            if plan is None:
                self._bar(before, word, Manoeuvre(best.manoeuvre.climb, best.manoeuvre.path, turn))
                continue
            left, end = plan.outcome, plan.flew.end
            question = f"{notes.leaving(self.state, left)} Go ahead?" if isinstance(left, Left) else ""
            self.found.offer(before, word, _mark(plan), plan is best, question=question)
            self.found.show(words, GHOST, self._ghost(plan, plans))
            planned = Height.of(PROJECTION, place(end), bearing(end.heading))
            self.found.show(words, previews.PROFILE, planned)
            if said := tuple(notes.combat_notes(self.state, plan)):
                self.found.show(words, previews.NOTES, said)
            if plan.stays and (lines := _threat_lines(plan.after, [plan.mover])):
                self.found.show(words, THREATS, lines)
            self._add_throttles(words, plan)

    def _add_throttles(self, before: Words, plan: Forecast) -> None:
        chosen = plan.manoeuvre
        for cut, word in THROTTLE_WORDS.items():
            manoeuvre = Manoeuvre(chosen.climb, chosen.path, chosen.turn, cut)
            if why := self._fault(manoeuvre):
                self.found.bar(before, word, why)
                continue
            self.found.offer(
                before, word, f"»{flight.energy_after(self.fighter.pose.energy, manoeuvre)}", not cut
            )
            if plan.stays:
                self.found.show(
                    (*before, word), THROTTLE_NOTES, tuple(notes.energy_notes(self.fighter, manoeuvre))
                )

    def _ghost(self, plan: Forecast, turns: Sequence[Forecast]) -> Ghost:
        flew = plan.flew
        arrows = [
            (TURN_WORDS[each.manoeuvre.turn], angle(each.flew.end.heading), each is plan) for each in turns
        ]
        return Ghost(
            self.state.scenario.flights[self.fighter.side].silhouette.value,
            line_through(map(centre, (flew.start.hex, *flew.via))),
            at(flew.end.hex),
            angle(flew.end.heading),
            flew.end.step,
            tuple(arrows) if len(arrows) > 1 else (),
        )


def _plainest(plans: Sequence[Forecast]) -> Forecast:
    """Return the move to preselect: the nearest to straight and level that stays in the fight."""

    def fuss(plan: Forecast) -> tuple[bool, int, int, bool]:
        manoeuvre = plan.manoeuvre
        return not plan.stays, abs(manoeuvre.climb), -manoeuvre.path.count("A"), bool(manoeuvre.turn)

    return min(plans, key=fuss)


def _mark(plan: Forecast) -> str:
    """Return the points that a move wins and those that it gives away, as signed numbers in one label."""
    return " ".join(f"{sign}{points}" for sign, points in (("+", plan.gain), ("−", plan.cost)) if points)


def _threat_lines(state: State, fighters: Iterable[Fighter]) -> tuple[tuple[str, bool], ...]:
    """Return an SVG line from each enemy that could score on these fighters, and whether it could damage."""
    return tuple(
        (line_through([centre(enemy.pose.hex), centre(fighter.pose.hex)]), points > 1)
        for fighter in fighters
        for enemy, points in threats(state, fighter)
    )


def _confirmation(state: State) -> Choices:
    own, words, after = state.flight(state.active), (CONFIRM,), sequence.confirm(state).state
    group = Group("Gunfire", [Pick(CONFIRM, "Confirm your moves")])
    found = Choices(FighterDuelLite.slug, own[0].id if own else "", [group])
    found.offer((), CONFIRM)
    said = list(notes.gunfire_notes(state)) or [Note("Nobody is engaged.")]
    if after.ending:
        ours, theirs = after.points[state.active], after.points[1 - state.active]
        result = "you win" if ours > theirs else "you lose" if ours < theirs else "drawn"
        said.append(
            Note(f"This ends the game: {result}, {ours}–{theirs}.", "danger" if ours < theirs else "warn")
        )
        label = "Confirm and end the game"
    else:
        said += [note for fighter in own for note in notes.threat_notes(state, fighter)]
        found.show(words, THREATS, _threat_lines(state, own))
        label = f"Confirm: {SIDE_COLOURS[after.active]} to fly"
    found.show(words, previews.NOTES, tuple(said))
    found.show(words, previews.COMMIT, label)
    return found
