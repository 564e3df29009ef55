"""The shot and the risk of each option. docs/jet-duel/odds.md defines them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.abilities import Chances
from rules.jet_duel.actions import Action, Fire, Fly, Shot, Throttle, Weapon
from rules.jet_duel.firing import launch_of, shots, throttled
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.preview import (
    AttackPreview,
    after_firing,
    preview_arrival,
    preview_flight,
    preview_guns,
    telling_throttles,
    usual_throttle,
)
from rules.jet_duel.preview_launches import a_turn_later, awareness_chance, preview_launch
from rules.jet_duel.preview_threats import Threat, Threats
from rules.jet_duel.routes import check_flight
from rules.jet_duel.sequence import options
from rules.jet_duel.state import Jet, Move, State


class Ending(NamedTuple):
    """How the active jet's move ends after one `Fire` action."""

    fire: Fire
    jet: Jet
    attack: AttackPreview | None
    """The attack of the shot that is taken."""
    arrival: AttackPreview | None
    """The attack of the missile that was launched last turn."""
    threat: Threat | None

    @property
    def shot(self) -> float:
        now, before = (each.hit if each else 0.0 for each in (self.attack, self.arrival))
        return now + before - now * before

    @property
    def risk(self) -> float:
        return self.threat.chance if self.threat else 0.0


class Foresight:
    """Works out how the active jet's move may end. Work that its options share is done only once."""

    def __init__(self, state: State) -> None:
        self.state, self._threats = state, Threats(state, state.mover)

    @cached_property
    def later(self) -> State:
        return a_turn_later(self.state)

    def attack(self, jet: Jet, move: Move, throttle: Throttle, shot: Shot) -> AttackPreview:
        """Work out a shot's odds. To guide a radar missile next turn, the pilot must also keep awareness."""
        if shot.weapon is Weapon.GUNS:
            return preview_guns(self.state, jet, move, throttle, self.state.jet(shot.target))
        jet = throttled(jet, move, throttle)
        attack = preview_launch(self.later, jet, launch_of(jet, shot))
        if shot.weapon is Weapon.HEAT or attack.failure:
            return attack
        return replace(attack, guidance=attack.guidance * awareness_chance(self.later, jet))

    def ending(self, jet: Jet, move: Move, fire: Fire, attack: AttackPreview | None = None) -> Ending:
        """Work out a `Fire` action of a jet that has flown. `attack` is its shot's, if that is known."""
        shot, arrival = fire.shot, preview_arrival(self.state, jet, fire)
        if shot and attack is None:
            attack = self.attack(jet, move, fire.throttle, shot)
        made_now = attack if attack and attack.weapon == "guns" else arrival
        fired_on = made_now.target if made_now else None
        ended = after_firing(jet, move, fire)
        return Ending(fire, ended, attack, arrival, self._threats.worst(ended, fired_on))

    def best_ending(self, jet: Jet, move: Move) -> Ending:
        """Return the ending with the best shot. A tie goes to the usual throttle, and to holding fire."""
        state = self.state
        guide = not guidance_bar(state, jet, move)
        guide = guide and bool((arrival := preview_arrival(state, jet, Fire(guide=True))) and arrival.hit)
        fire, best = Fire(usual_throttle(state, jet, move), None, guide), None
        if open_shots := shots(state, jet, move):
            for throttle in telling_throttles(state, jet, move):
                for shot in open_shots:
                    attack = self.attack(jet, move, throttle, shot)
                    if attack.hit > (best.hit if best else 0):
                        fire, best = Fire(throttle, shot, guide), attack
        return self.ending(jet, move, fire, best)


def chances(state: State) -> Sequence[Chances[Action]]:
    foresight = Foresight(state)
    return [Chances(option, *_shot_and_risk(foresight, option)) for option in options(state)]


def _shot_and_risk(foresight: Foresight, option: Action) -> tuple[float, float]:
    state = foresight.state
    if isinstance(option, Fly):
        prospects = preview_flight(state, option, check_flight(state, option)).prospects
        return weighted([(each.chance, foresight.best_ending(each.jet, each.move)) for each in prospects])
    if isinstance(option, Fire) and state.move:
        return weighted([(1, foresight.ending(state.mover, state.move, option))])
    # A heat seeker flies on when its launcher leaves.
    arrival = preview_arrival(state, state.mover, Fire())
    return arrival.hit if arrival else 0.0, 0.0


def weighted(endings: Sequence[tuple[float, Ending]]) -> tuple[float, float]:
    """Return the shot and the risk of a move that has these endings, each with its chance."""
    shot = sum([chance * ending.shot for chance, ending in endings])
    return shot, sum([chance * ending.risk for chance, ending in endings])
