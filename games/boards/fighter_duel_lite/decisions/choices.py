"""The panel's choices for picking a fighter and its height, path, turn and throttle.

The last fighter's move also ends the flight's turn. Ending it is a decision of its own only when that
fighter was withdrawn, or was flown through the API.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.decisions import drawings, notes
from games.boards.fighter_duel_lite.geometry import at
from games.boards.phrases import signed
from games.boards.previews import Area, Commit, Note, fitted
from rules.core.contract import IllegalAction
from rules.fighter_duel_lite import flight, reach
from rules.fighter_duel_lite.actions import CLIMB_WORDS, THROTTLE_WORDS, TURN_WORDS, Manoeuvre
from rules.fighter_duel_lite.board import LEFT, RIGHT, TOP_STEP
from rules.fighter_duel_lite.chances import Forecast, forecast
from rules.fighter_duel_lite.events import Departure
from rules.fighter_duel_lite.ruleset import FighterDuelLite
from rules.fighter_duel_lite.state import Fighter, State

CONFIRM = "confirm"
CLIMB_LABELS = {-2: "Dive", -1: "Dive", 0: "Level", 1: "Climb", 2: "Climb"}
TURN_LABELS = {LEFT: "Left", 0: "No turn", RIGHT: "Right"}
THROTTLE_LABELS = {0: "Full", 1: "Half", 2: "Idle"}
FORCED_TURNS = {"LL": LEFT, "RR": RIGHT}
DEPARTURES = {Departure.EDGE: "Off board", Departure.FRIEND: "Blocked", Departure.ENEMY: "Bad angle"}

MANOEUVRE_GROUPS = (
    Group(
        "Height", [Pick(CLIMB_WORDS[n], text, arrow=-20 * n) for n, text in CLIMB_LABELS.items()], beside=True
    ),
    Group("Path", [Pick(path, text.capitalize()) for path, text in notes.PATHS.items()], on_map=True),
    Group("Turn", [Pick(TURN_WORDS[turn], label, plain=not turn) for turn, label in TURN_LABELS.items()]),
    Group("Throttle", [Pick(THROTTLE_WORDS[n], text) for n, text in THROTTLE_LABELS.items()], beside=True),
)


def choices(state: State) -> Choices:
    if not state.to_fly:
        return _confirmation(state)
    picks = [Pick(each.id, wording.role(state.scenario, each.id).capitalize()) for each in state.to_fly]
    found = Choices(FighterDuelLite.slug, state.to_fly[0].id, [Group("Fighter", picks), *MANOEUVRE_GROUPS])
    for fighter in state.to_fly:
        _Offers(found, state, fighter).add()
    return found


class _Offers:
    """Adds one fighter's moves, and their previews, to the decision's choices."""

    def __init__(self, found: Choices, state: State, fighter: Fighter) -> None:
        self.found, self.state, self.fighter = found, state, fighter
        self.name, self.is_last = wording.name(state.scenario, fighter.id), len(state.to_fly) == 1
        legal = flight.manoeuvres(fighter.skilled, fighter.pose.step, fighter.pose.energy)
        self.plans = [forecast(state, fighter, each) for each in legal if not each.throttle]
        self.best = max(self.plans, key=lambda plan: (bool(plan.shot), _worth(plan)))
        self.leaving = f"{notes.cost_of_leaving(state, fighter.id)} Go ahead?"

    def add(self) -> None:
        found, fighter, words = self.found, self.fighter, (self.fighter.id,)
        found.show(words, drawings.FIGHTERS, drawings.selection(self.state, fighter))
        if not self.is_last:
            found.show(words, previews.TAGS, drawings.tags(self.state, fighter))
        if all(plan.left for plan in self.plans):
            self._add_forced_leaving()
            return
        found.offer((), fighter.id, "skilled" * fighter.skilled, notation=fighter.id)
        found.exits.append(Exit(f"{fighter.id} leave", f"Withdraw {self.name}", self.leaving))
        plainest = min(self.plans, key=self._fuss).manoeuvre.climb
        for step in range(TOP_STEP + 1):
            climb = step - fighter.pose.step
            if plans := [plan for plan in self.plans if plan.manoeuvre.climb == climb]:
                found.offer(words, CLIMB_WORDS[climb], signed(climb), climb == plainest)
                self._add_paths((*words, CLIMB_WORDS[climb]), plans)
            elif why := self._fault(Manoeuvre(climb, "AA")):
                found.bar(words, CLIMB_WORDS[climb], why, signed(climb), label="Too slow")

    def _add_forced_leaving(self) -> None:
        found, name = self.found, self.fighter.id
        action = f"{name} leave"
        found.offer((), name, "trapped", action=action, question=self.leaving, notation=name)
        said = notes.leaving(self.state, self.plans, "No move stays in the fight.")
        found.show((name,), previews.NOTES, fitted(said))
        found.show((name,), previews.COMMIT, Commit(f"Withdraw {self.name}"))

    def _fuss(self, plan: Forecast) -> tuple[bool, int, int, int, bool]:
        """Rank a move for preselection: the nearest to straight and level that can stay on the board."""
        manoeuvre, room = plan.manoeuvre, self._room(plan)
        return bool(plan.left), -room, abs(manoeuvre.climb), -manoeuvre.path.count("A"), bool(manoeuvre.turn)

    def _room(self, plan: Forecast) -> int:
        return 0 if plan.left else reach.moves_left(plan.flew.end, self.fighter.skilled)

    def _fault(self, manoeuvre: Manoeuvre) -> IllegalAction | None:
        pose = self.fighter.pose
        return flight.fault(self.fighter.skilled, pose.step, pose.energy, manoeuvre)

    def _bar(self, before: Words, word: str, manoeuvre: Manoeuvre) -> None:
        why = self._fault(manoeuvre)
        assert why is not None
        hints = {"energy": "too slow", "paths": "skilled only"}
        turn_hint = f"needs {TURN_WORDS[manoeuvre.turn]} path" if manoeuvre.turn else "must turn"
        self.found.bar(before, word, why, hints.get(why.rule, turn_hint))

    def _add_paths(self, words: Words, plans: Sequence[Forecast]) -> None:
        areas, plainest = [], min(plans, key=self._fuss).manoeuvre
        matters = any(plan.shot or plan.risk for plan in plans)
        for path, name in notes.PATHS.items():
            turns = [plan for plan in plans if plan.manoeuvre.path == path]
            if not turns:
                self._bar(words, path, Manoeuvre(plainest.climb, path, FORCED_TURNS.get(path, 0)))
                continue
            best = max(turns, key=lambda plan: (_worth(plan), self._room(plan), not plan.manoeuvre.turn))
            odds, caution = drawings.odds(best) if matters else None, _caution(best)
            self.found.offer(words, path, caution.lower(), path == plainest.path, notation=path, odds=odds)
            areas.append(Area(f"2:{path}", at(best.flew.end.hex), caution or name.capitalize(), odds, path))
            self._add_turns((*words, path), turns, best, matters)
        self.found.show(words, previews.AREAS, tuple(areas))

    def _add_turns(self, before: Words, plans: Sequence[Forecast], best: Forecast, with_odds: bool) -> None:
        by_turn = {plan.manoeuvre.turn: plan for plan in plans}
        for turn, word in TURN_WORDS.items():
            plan, words = by_turn.get(turn), (*before, word)
            if plan is None:
                self._bar(before, word, replace(best.manoeuvre, turn=turn))
                continue
            ending = notes.ending(plan.after)
            question, odds = self._question(plan, ending), drawings.odds(plan) if with_odds else None
            hint = _caution(plan).lower() or ("−2 energy" if turn and not odds else "")
            self.found.offer(before, word, hint, plan is best, question=question, odds=odds)
            self.found.show(words, previews.GHOST, drawings.ghost(self.state, plan))
            self.found.show(words, previews.PROFILE, drawings.height(plan.flew.end))
            self.found.show(words, previews.COMMIT, self._commit(plan, ending))
            self._add_throttles(words, plan, ending)

    def _question(self, plan: Forecast, ending: Note | None) -> str:
        if plan.left:
            return self.leaving
        return f"{ending.lead} {ending.text} Go ahead?" if ending and ending.tone == "danger" else ""

    def _commit(self, plan: Forecast, ending: Note | None) -> Commit:
        then = "and end the game" if ending else "and end your turn" if self.is_last else ""
        return Commit("Leave the fight" if plan.left else f"Fly {self.name}", then)

    def _add_throttles(self, before: Words, plan: Forecast, ending: Note | None) -> None:
        state, start = self.state, self.fighter.pose
        if plan.left:
            first, last = [ending, *notes.leaving(state, [plan], notes.DEPARTURES[plan.left.cause])], []
        else:
            first = [ending, *notes.combat_notes(state, plan)]
            last = [notes.last_chance(plan.after), None if plan.shot else notes.missed_shot(state, self.best)]
            last.append(None if ending else notes.half_lost(state))
        for cut, word in THROTTLE_WORDS.items():
            manoeuvre, words = replace(plan.manoeuvre, throttle=cut), (*before, word)
            energy = flight.energy_after(start.energy, manoeuvre)
            if energy < 1:
                self._bar(before, word, manoeuvre)
                continue
            action = f"{' '.join(filter(None, words))}; {CONFIRM}" if self.is_last else ""
            self.found.offer(before, word, f"energy {energy}", not cut, action=action)
            end = replace(plan.flew.end, energy=energy)
            edge = None if plan.left or ending else notes.edge(end, self.fighter.skilled)
            self.found.show(words, previews.NOTES, fitted([*first, edge, *last]) or (notes.SAFE,))
            self.found.show(words, previews.ENERGY, drawings.energy(start.energy, manoeuvre))


def _worth(plan: Forecast) -> tuple[bool, int, int]:
    """Rank a move by staying in the fight, then by its shot less its risk, and then by its shot."""
    shot, risk = (hit.points if hit else 0 for hit in (plan.shot, plan.risk))
    return not plan.left, shot - risk, shot


def _caution(plan: Forecast) -> str:
    return DEPARTURES[plan.left.cause] if plan.left else ""


def _confirmation(state: State) -> Choices:
    own, words, ending = state.flight(state.active), (CONFIRM,), notes.ending(state)
    found = Choices(
        FighterDuelLite.slug, own[0].id if own else "", [Group("Turn", [Pick(CONFIRM, "End turn")])]
    )
    found.offer((), CONFIRM)
    found.show(words, previews.NOTES, fitted([ending, *notes.flight_notes(state)]))
    found.show(words, previews.COMMIT, Commit("End the game" if ending else "End your turn"))
    return found
