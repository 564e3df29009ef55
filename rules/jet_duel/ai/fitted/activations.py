"""Playing activations with the network's choices, while keeping count of what luck gave.

A roll's luck is the chance of winning that it left, less the chance that it would leave on average. Taking
luck out of a result leaves its mean as it was and removes most of its noise. The ace's search and the fit
both rely on that.
"""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from rules.core.contract import Event
from rules.core.dice import Dice
from rules.jet_duel.actions import Action, Fire, Fly
from rules.jet_duel.ai.fitted.glance import Glance
from rules.jet_duel.ai.fitted.network import chance_at
from rules.jet_duel.ai.fitted.ranking import Ranking, ranked_fires, ranked_flights
from rules.jet_duel.ai.fitted.terms import Network, odds_of
from rules.jet_duel.awareness import awareness_modifiers, chance_to_keep, keeps_awareness
from rules.jet_duel.book.pilot import choice_for
from rules.jet_duel.events import Attacked
from rules.jet_duel.firing import throttle_and_fire
from rules.jet_duel.flying import fly_route
from rules.jet_duel.routes import check_flight
from rules.jet_duel.sequence import fly_unaware, leave, pass_on, resolve_without
from rules.jet_duel.state import State

Ranker = Callable[[Glance], Ranking]


def for_side(side: int, chance: float) -> float:
    """Turn side 0's chance into this side's, or this side's into side 0's."""
    return 1 - chance if side else chance


def chance_of_awareness(state: State) -> float:
    return chance_to_keep(awareness_modifiers(state, state.mover))


def luck_of_awareness(glance: Glance, chance: float, kept: bool, keeps: float) -> float:
    """Return what the roll for awareness gave the active side, which had this `chance` before it."""
    return (kept - keeps) * (chance - glance.adrift()) / keeps if keeps < 1 else 0.0


class Activations:
    """A fight that is played on one activation at a time. Its chances are those of side 0."""

    def __init__(self, network: Network, dice: Dice, random: Random, rank: Ranker = ranked_flights) -> None:
        self._net, self._dice, self._random, self._rank = network, dice, random, rank
        self.choices: list[tuple[State, Action]] = []
        """Each action so far, after the state in which it was chosen."""
        self._luck = 0.0
        self._hope: float | None = None
        """The active side's chance before the dice of its attack, if it made one."""

    def chance_in(self, state: State) -> float:
        return chance_at(odds_of(self._net, state))

    def play(self, state: State, chance: float) -> tuple[State, float, float]:
        """Play a whole activation. Return the next state, the chance in it, and the luck on the way."""
        side, self._luck, self._hope = state.mover.side, 0.0, None
        after = pass_on(state, self._activation(state, for_side(side, chance)), [])
        chance = self.chance_in(after)
        if self._hope is not None:
            self._luck += for_side(side, chance) - self._hope
        return after, chance, (1 - 2 * side) * self._luck

    def finish(self, glance: Glance, action: Action) -> State:
        """Play the rest of an activation, beginning with this action, and return the next state."""
        return pass_on(glance.state, self._act(glance, glance.state, action), [])

    def pick(self, ranking: Ranking) -> tuple[float, Action]:
        return ranking[0]

    def _activation(self, state: State, chance: float) -> State:
        jet = state.mover
        if jet.fate:
            return resolve_without(state, self._dice, [])
        die, modifiers = self._dice.roll(10), awareness_modifiers(state, jet)
        kept, keeps = keeps_awareness(die, modifiers), chance_to_keep(modifiers)
        state = replace(state.with_jet(replace(jet, unaware=not kept)), awareness_roll=die)
        glance = Glance(self._net, state)
        self._luck += luck_of_awareness(glance, chance, kept, keeps)
        if not kept:
            return fly_unaware(state, self._dice, [])
        return self._act(glance, state, self._choose(state, lambda: self._rank(glance)))

    def _act(self, glance: Glance, state: State, action: Action) -> State:
        self.choices.append((state, action))
        if isinstance(action, Fly):
            return self._fly(glance, state, action)
        if not isinstance(action, Fire):
            return leave(state, self._dice, [])
        move, events = state.move, list[Event]()
        assert move
        after = throttle_and_fire(state, move, action, self._dice, events)
        if any(isinstance(event, Attacked) for event in events):
            self._hope = Glance(self._net, state).firing(state.mover, move, action)
        return after

    def _fly(self, glance: Glance, state: State, fly: Fly) -> State:
        route = check_flight(state, fly)
        state = fly_route(state, fly, route, self._dice, [])
        jet, move = state.mover, state.move
        assert move
        if 0 < (turns := glance.turn_chance(fly, route)) < 1:
            swing = glance.landing(fly, route, True) - glance.landing(fly, route, False)
            self._luck += (move.turned - turns) * swing
        return self._act(glance, state, self._choose(state, lambda: ranked_fires(glance, jet, move)))

    def _choose(self, state: State, ranked: Callable[[], Ranking]) -> Action:
        if state.mover.solitaire:
            return choice_for(state, self._random).action
        ranking = ranked()
        chance, action = self.pick(ranking)
        self._luck += chance - ranking[0][0]
        return action
