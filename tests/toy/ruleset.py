"""Tail Chase, a toy game. Two jets take turns to fly one hex, and fire at whatever is ahead of them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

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
        jet, enemy = state.jets[decision.side], state.jets[1 - decision.side]
        facing = (jet.facing + {Steer.LEFT: -1, Steer.AHEAD: 0, Steer.RIGHT: 1}[action]) % 6
        ahead = jet.hex.toward(facing)
        place = ahead if ahead.distance(Hex(0, 0)) <= RADIUS else jet.hex
        in_sights = any(place.toward(facing, hexes + 1) == enemy.hex for hexes in range(GUN_RANGE))
        die = dice.roll(6) if in_sights else None
        jet = Jet(place, facing, jet.hits + ((die or 0) >= HITS_ON))
        after = replace(state, jets=(enemy, jet) if decision.side else (jet, enemy), moves=state.moves + 1)
        return Step(after, (Flew(decision.side, action, die),))

    def scores(self, state: State) -> Scores:
        return state.jets[0].hits, state.jets[1].hits

    def format_action(self, action: Steer) -> str:
        return action.value

    def parse_action(self, text: str) -> Steer:
        if text not in list(Steer):
            raise UnreadableAction("Write left, ahead or right.")
        return Steer(text)
