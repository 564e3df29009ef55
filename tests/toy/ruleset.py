"""Tail Chase, a toy game. Two jets take turns to fly one hex, and fire at whatever is ahead of them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.abilities import Chances
from rules.core.base import BaseRuleset
from rules.core.contract import Decision, Event, IllegalAction, Scores, Step, UnreadableAction
from rules.core.dice import Dice
from rules.core.hexes import Facing, Hex

SEATS, RADIUS, GUN_RANGE, HITS_ON = ("Blue", "Red"), 2, 3, 4
Side = Annotated[int, Meta(ge=0, le=1)]


class Steer(StrEnum):
    LEFT = "left"
    AHEAD = "ahead"
    RIGHT = "right"


class Scenario(Struct, frozen=True):
    title: Annotated[str, Meta(min_length=1, max_length=60)]
    turns: Annotated[int, Meta(ge=1, le=50)]


class Jet(Struct, frozen=True):
    hex: Hex
    facing: Facing
    hits: Annotated[int, Meta(ge=0)] = 0


class State(Struct, frozen=True):
    scenario: Scenario
    jets: tuple[Jet, Jet]
    moves: Annotated[int, Meta(ge=0)] = 0


class Flew(Event, frozen=True):
    side: Side
    steer: Steer
    die: int | None


def flown(jet: Jet, steer: Steer) -> Jet:
    facing = (jet.facing + {Steer.LEFT: -1, Steer.AHEAD: 0, Steer.RIGHT: 1}[steer]) % 6
    ahead = jet.hex.toward(facing)
    return Jet(ahead if ahead.distance(Hex(0, 0)) <= RADIUS else jet.hex, facing, jet.hits)


def has_in_sights(jet: Jet, enemy: Jet) -> bool:
    return any(jet.hex.toward(jet.facing, hexes + 1) == enemy.hex for hexes in range(GUN_RANGE))


class TailChase(BaseRuleset[Scenario, State, Steer]):
    slug, title = "tail-chase", "Tail Chase"
    scenario_type, state_type, event_type = Scenario, State, Flew

    def scenarios(self) -> dict[str, Scenario]:
        return {"merge": Scenario("The merge", turns=6)}

    def setup(self, scenario: Scenario, dice: Dice) -> Step[State]:
        return Step(State(scenario, (Jet(Hex(0, RADIUS), 0), Jet(Hex(0, -RADIUS), 3))), ())

    def decision(self, state: State) -> Decision | None:
        side = state.moves % 2
        return Decision(SEATS[side], side, "fly") if state.moves < 2 * state.scenario.turns else None

    def options(self, state: State) -> list[Steer]:
        return list(Steer)

    def apply(self, state: State, action: Steer, dice: Dice) -> Step[State]:
        if (decision := self.decision(state)) is None:
            raise IllegalAction("The game is over.", "flying")
        enemy = state.jets[1 - decision.side]
        jet = flown(state.jets[decision.side], action)
        die = dice.roll(6) if has_in_sights(jet, enemy) else None
        jet = replace(jet, hits=jet.hits + ((die or 0) >= HITS_ON))
        after = replace(state, jets=(enemy, jet) if decision.side else (jet, enemy), moves=state.moves + 1)
        return Step(after, (Flew(decision.side, action, die),))

    def chances(self, state: State) -> list[Chances[Steer]]:
        mover, enemy = state.jets[state.moves % 2], state.jets[1 - state.moves % 2]
        hit, is_last = (7 - HITS_ON) / 6, state.moves + 1 == 2 * state.scenario.turns
        replies = [] if is_last else [flown(enemy, steer) for steer in Steer]
        ends = {steer: flown(mover, steer) for steer in Steer}
        return [
            Chances(steer, hit * has_in_sights(jet, enemy), hit * any(has_in_sights(r, jet) for r in replies))
            for steer, jet in ends.items()
        ]

    def scores(self, state: State) -> Scores:
        return state.jets[0].hits, state.jets[1].hits

    def format_action(self, action: Steer) -> str:
        return action.value

    def parse_action(self, text: str) -> Steer:
        if text not in list(Steer):
            raise UnreadableAction("Write left, ahead or right.")
        return Steer(text)
