"""What the coach may say of a line of Fighter Duel Lite."""

from collections.abc import Iterator, Sequence

from games.boards import standings
from games.boards.contract.commentary import (
    Attack,
    Commentator,
    Deed,
    Flight,
    Flyer,
    Happening,
    NewTurn,
    Standing,
)
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import angle, centre
from rules.core.contract import Step
from rules.core.hexes import in_arc
from rules.fighter_duel_lite import events
from rules.fighter_duel_lite.actions import Action, Confirm, Fly
from rules.fighter_duel_lite.board import BOARD, LEFT, RIGHT, Pose, deflection
from rules.fighter_duel_lite.events import Departure
from rules.fighter_duel_lite.state import State
from rules.fighter_duel_lite.victory import ENGAGEMENT_POINTS

TAIL_HEXES, SAFE_HEXES = 3, 4
POINTS_A_STEP = 3
"""The energy that a step of height is worth."""
ENERGY, POINT = 0.02, 0.3
"""The merit of a point of energy, and of a victory point."""
CLIMBS = {-2: "diving two steps", -1: "diving", 0: "staying level", 1: "climbing", 2: "climbing two steps"}
TURNS = {LEFT: "turning left", 0: "not turning", RIGHT: "turning right"}
PATHS = {
    -2: "keeping far left",
    -1: "keeping left",
    0: "flying straight",
    1: "keeping right",
    2: "keeping far right",
}
THROTTLES = ("using full throttle", "using half throttle", "idling")
EXITS = {
    Departure.CHOICE: "takes {him} out of the game{when}, for good",
    Departure.EDGE: "sends {him} off the board{when}",
    Departure.FRIEND: "forces {him} out of the fight{when}, to avoid a friend",
    Departure.ENEMY: "forces {him} out of the fight{when}, by meeting an enemy at too wide an angle",
}


class FighterDuelLiteCommentator(Commentator[State]):
    turn = "round"

    def actor(self, state: State, action: Action) -> Flyer | None:
        return None if isinstance(action, Confirm) else _flyer(state, action.fighter)

    def phrases(self, state: State, move: Sequence[Action]) -> Sequence[str]:
        if not isinstance(move[0], Fly):
            return ["ending the turn" if isinstance(move[0], Confirm) else "leaving the fight"]
        flown = move[0].manoeuvre
        path = PATHS[flown.path.count("R") - flown.path.count("L")]
        return path, TURNS[flown.turn], CLIMBS[flown.climb], THROTTLES[flown.throttle]

    def unlogged(self, state: State, action: Action) -> str:
        return "confirmed their moves" if isinstance(action, Confirm) else ""

    def happenings(self, before: State, step: Step[State]) -> Iterator[Happening]:
        for event in step.events:
            match event:
                case events.RoundBegan():
                    yield NewTurn()
                case events.Flew(fighter):
                    yield Flight(_flyer(before, fighter))
                case events.Damaged(fighter, target, _, points):
                    yield _attack(before, fighter, target, points, "a knock-out and ")
                case events.Engaged(firers, target):
                    yield _attack(before, firers[0], target, ENGAGEMENT_POINTS)
                case events.Left(fighter, cause):
                    yield Deed(_flyer(before, fighter), "exit", EXITS[cause], -0.7, "does not")

    def tails(self, state: State) -> list[tuple[Flyer, Flyer]]:
        return [
            (_flyer(state, fighter.id), _flyer(state, enemy.id))
            for fighter in state.flying
            for enemy in state.flight(1 - fighter.side)
            if _is_on_tail(fighter.pose, enemy.pose)
        ]

    def standings(self, state: State, flyer: Flyer) -> Sequence[Standing] | None:
        fighter, enemies = state.fighter(flyer.id), state.flight(1 - flyer.side)
        if fighter in state.to_fly:
            return None
        if fighter.fate or not enemies:
            return ()
        pose = fighter.pose
        enemy = min(enemies, key=lambda each: pose.hex.distance(each.pose.hex))
        there, words = enemy.pose, f"at {wording.STEPS[pose.step]} altitude with energy {pose.energy}"
        named = _flyer(state, enemy.id)
        return [
            Standing("energy", words, ENERGY * (pose.energy + POINTS_A_STEP * pose.step)),
            *standings.bearings(
                centre(pose.hex), angle(pose.heading), named, centre(there.hex), angle(there.heading)
            ),
            standings.room(pose.hex.toward(pose.heading, n + 1) in BOARD for n in range(SAFE_HEXES)),
        ]


def _flyer(state: State, fighter: str) -> Flyer:
    return Flyer(fighter, wording.name(state.scenario, fighter), wording.side_of(fighter))


def _attack(state: State, firer: str, target: str, points: int, also: str = "") -> Attack:
    return Attack(
        _flyer(state, firer), _flyer(state, target), None, POINT * points, "", also + wording.points(points)
    )


def _is_on_tail(pose: Pose, enemy: Pose) -> bool:
    return (
        pose.hex.distance(enemy.hex) <= TAIL_HEXES
        and abs(pose.step - enemy.step) <= 1
        and deflection(pose.heading, enemy.heading) <= 60
        and in_arc(pose.hex, pose.heading, enemy.hex)
        and in_arc(enemy.hex, enemy.heading + 3, pose.hex)
    )
