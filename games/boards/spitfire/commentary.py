"""What the coach may say of a line of Spitfire."""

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
from games.boards.drawing.hexmap import centre
from games.boards.phrases import counted
from games.boards.spitfire import wording
from games.boards.spitfire.geometry import angle
from games.boards.spitfire.table.contacts import deciding_plane
from rules.core.contract import Step
from rules.core.hexes import hexsides_between, in_arc, in_wedge
from rules.spitfire import events, steering
from rules.spitfire.actions import Action, Begin, Confirm, Fire, Form, Steer
from rules.spitfire.board import MAP, parse_hex
from rules.spitfire.state import Fate, Plane, State

TAIL_HEXES, TAIL_LEVELS, SAFE_HEXES = 6, 1, 8
SPEED, LEVEL, TARGET_HEX = 0.005, 0.04, 0.015
"""The merit of a point of speed and of a level of height, and a bomber's cost for each hex to a target."""
HEXSIDES = {steering.LEFT: -1, steering.RIGHT: 1} | {step: int(step) for step in steering.REVERSALS}
TURNS = (
    "holding course",
    "turning right",
    "turning hard right",
    "turning about",
    "turning hard left",
    "turning left",
)


class SpitfireCommentator(Commentator[State]):
    def actor(self, state: State, action: Action) -> Flyer | None:
        return None if isinstance(action, Form) else _flyer(state, deciding_plane(state).id)

    def phrases(self, state: State, move: Sequence[Action]) -> Sequence[str]:
        match move[0]:
            case Fire(target):
                return [f"firing at {wording.name(state.scenario, target)}" if target else "holding fire"]
            case Begin(speed, dive):
                path = _path(move)
                height = "climbing" if steering.CLIMB in path else "staying level"
                height = f"diving {counted(dive, 'level')}" if dive else height
                ending = move[-1] if isinstance(move[-1], Confirm) else Confirm()
                braking = f"braking by {ending.brake}" if ending.brake else ""
                rolling = "rolling" if set(path) & set(steering.ROLLS) else ""
                return _turning(path), height, f"flying at speed {speed}", rolling, braking
        return ()

    def label(self, state: State, move: Sequence[Action]) -> str:
        first, last = move[0], move[-1]
        if isinstance(last, Fire) and last.target:
            return f"Fire at {wording.name(state.scenario, last.target)}"
        if not isinstance(last, Confirm):
            return ""
        parts = []
        if isinstance(first, Begin):
            dive = f"{'Vertical dive' if first.vertical else 'Dive'} {first.dive}"
            parts = [dive if first.dive else "No dive", f"Speed {first.speed}"]
        parts.append(wording.path_in_words(_path(move)).capitalize())
        parts += [f"Brake {last.brake}"] * bool(last.brake) + ["Hold the attitude"] * last.hold_attitude
        return " · ".join(parts)

    def unlogged(self, state: State, action: Action) -> str:
        match action:
            case Begin(speed, dive):
                return f"chose speed {speed}" + f" and a dive of {counted(dive, 'level')}" * bool(dive)
            case Steer():
                return f"steered: {wording.path_in_words(_path([action]))}"
            case Fire(target):
                return f"aimed at {wording.name(state.scenario, target)}" if target else "held its fire"
        return ""

    def happenings(self, before: State, step: Step[State]) -> Iterator[Happening]:
        for event in step.events:
            match event:
                case events.TurnBegan():
                    yield NewTurn()
                case events.Flew(plane):
                    yield Flight(_flyer(before, plane))
                case events.Fired():
                    yield _attack(before, event)
                case events.Bombed(plane):
                    yield Deed(
                        _flyer(before, plane), "bombs", "lets {him} bomb a target{when}", 0.3, "does not"
                    )
                case events.Departed(plane, fate):
                    words = "takes {him} out of the fight{when}" + ", which counts as a loss" * (
                        fate is Fate.LOST
                    )
                    yield Deed(
                        _flyer(before, plane), "exit", words, -1 if fate is Fate.LOST else -0.1, "does not"
                    )
                case events.BrokeFormation(plane):
                    words = "takes {him} out of formation{when}, which loses the game"
                    yield Deed(_flyer(before, plane), "formation", words, -2, "does not")

    def tails(self, state: State) -> list[tuple[Flyer, Flyer]]:
        return [
            (_flyer(state, plane.id), _flyer(state, enemy.id))
            for plane in state.flying()
            for enemy in state.flying(1 - plane.side)
            if not state.scenario.bombs(plane.side)
            and _is_on_tail(plane, enemy, state.scenario.corner_facing)
        ]

    def standings(self, state: State, flyer: Flyer) -> Sequence[Standing] | None:
        plane, scenario, enemies = state.plane(flyer.id), state.scenario, state.flying(1 - flyer.side)
        if state.plan:
            return None
        if plane.fate or not enemies:
            return ()
        if scenario.bombs(plane.side):
            hexes = min(plane.hex.distance(parse_hex(name)) for name in scenario.targets)
            return [
                Standing("target", f"with {counted(hexes, 'hex')} to go to a target", -TARGET_HEX * hexes)
            ]
        enemy = min(enemies, key=lambda each: plane.hex.distance(each.hex))
        named, his_angle = _flyer(state, enemy.id), angle(scenario, enemy.facing)
        where, ahead = plane.hex, []
        for n in range(SAFE_HEXES):
            ahead.append(where := where.toward(plane.facing + n % 2 * scenario.corner_facing))
        words = f"at level {plane.level} and speed {plane.speed}"
        return [
            Standing("energy", words, SPEED * plane.speed + LEVEL * plane.level),
            *standings.bearings(
                centre(plane.hex), angle(scenario, plane.facing), named, centre(enemy.hex), his_angle
            ),
            standings.room(each in MAP for each in ahead),
        ]


def _flyer(state: State, plane: str) -> Flyer:
    return Flyer(plane, wording.name(state.scenario, plane), state.plane(plane).side)


def _path(move: Sequence[Action]) -> str:
    return "".join(action.step * action.times for action in move if isinstance(action, Steer))


def _turning(path: str) -> str:
    """Name a path by how far it turns, and by when it begins to."""
    first = next((n for n, step in enumerate(path) if step in HEXSIDES), None)
    if first is None:
        return TURNS[0]
    hexes = sum(step in steering.AHEAD for step in path[:first])
    turn = sum(HEXSIDES.get(step, 0) for step in path) % 6
    return f"{TURNS[turn] if turn else 'weaving'} {'after ' + counted(hexes, 'hex') if hexes else 'at once'}"


def _attack(state: State, fired: events.Fired) -> Attack:
    faces = state.chart(state.plane(fired.plane)).damage(fired.gun, fired.range)
    mean, strength = sum(faces) / len(faces), state.chart(state.plane(fired.target)).hits_to_destroy
    firer, target, chance = (
        _flyer(state, fired.plane),
        _flyer(state, fired.target),
        1 - faces.count(0) / len(faces),
    )
    return Attack(firer, target, chance, mean / strength, "", f"{counted(round(mean, 1), 'hit')} on average")


def _is_on_tail(plane: Plane, enemy: Plane, corners: bool) -> bool:
    covers = in_wedge if corners else in_arc
    return (
        plane.hex.distance(enemy.hex) <= TAIL_HEXES
        and abs(plane.level - enemy.level) <= TAIL_LEVELS
        and hexsides_between(plane.facing, enemy.facing) <= 1
        and covers(plane.hex, plane.facing, enemy.hex)
        and covers(enemy.hex, enemy.facing + 3, plane.hex)
    )
