"""What the coach may say of a line of MiG Alley Ace."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.boards import standings
from games.boards.contract.commentary import (
    Attack,
    Commentator,
    Deed,
    Flight,
    Flyer,
    Gamble,
    Happening,
    NewTurn,
    Standing,
)
from games.boards.drawing.hexmap import centre
from games.boards.mig_alley_ace.geometry import angle
from games.boards.mig_alley_ace.names import name_of
from games.boards.phrases import counted, percent
from rules.core.contract import Step
from rules.mig_alley_ace import events
from rules.mig_alley_ace.actions import Action, Fire, Hold, Jettison, Look, Mark, Pass, SetSpeed
from rules.mig_alley_ace.gunfire import turret_chance
from rules.mig_alley_ace.odds import at_most, beats
from rules.mig_alley_ace.state import Manoeuvre, State
from rules.mig_alley_ace.tailing import pursued_by
from rules.mig_alley_ace.victory import on_mission

SAFE_HEXES = 8
HIT, SPIN, SPEED, LEVEL = 0.5, 0.5, 0.02, 0.03
"""The merit of a hit, the cost of a spin, and the merit of a point of speed and of a level of height."""
MANOEUVRES = {
    Manoeuvre.TIGHT_LEFT: "turning tightly left",
    Manoeuvre.LEFT: "turning left",
    Manoeuvre.STRAIGHT: "flying straight",
    Manoeuvre.RIGHT: "turning right",
    Manoeuvre.TIGHT_RIGHT: "turning tightly right",
    Manoeuvre.LOOP: "flying a half loop",
    Manoeuvre.ROLL_LEFT: "rolling left",
    Manoeuvre.ROLL_RIGHT: "rolling right",
}


class MigAlleyAceCommentator(Commentator[State]):
    def actor(self, state: State, action: Action) -> Flyer | None:
        return None if isinstance(action, Pass) else _flyer(state, action.plane)

    def phrases(self, state: State, move: Sequence[Action]) -> Sequence[str]:
        load = "dropping the load" if len(move) > 1 else "keeping the load"
        match move[-1]:
            case Mark(_, manoeuvre, levels):
                height = f"{'climbing' if levels > 0 else 'diving'} {counted(abs(levels), 'level')}"
                return load, MANOEUVRES[manoeuvre], height if levels else "staying level"
            case SetSpeed(_, speed, break_off):
                return load, "breaking off" if break_off else "staying to fight", f"setting speed {speed}"
            case Fire(_, target):
                return [f"firing at {name_of(state, target)}"]
            case Hold():
                return ["holding fire"]
            case Look(_, target):
                return [f"looking for {name_of(state, target)}"]
        return ["dropping the load" if isinstance(move[-1], Jettison) else "passing the initiative"]

    def label(self, state: State, move: Sequence[Action]) -> str:
        return f"Fire at {name_of(state, move[-1].target)}" if isinstance(move[-1], Fire) else ""

    def unlogged(self, state: State, action: Action) -> str:
        if not (isinstance(action, Mark) and action.manoeuvre is Manoeuvre.STRAIGHT and not action.levels):
            return ""
        return "will fly straight and level"

    def happenings(self, before: State, step: Step[State]) -> Iterator[Happening]:
        planes = {plane.number: plane for plane in before.planes}
        speeds = {plane.number: plane.speed for plane in before.planes}
        for event in step.events:
            match event:
                case events.ImpulseBegan(_, 0):
                    yield NewTurn()
                case events.SpeedSet(plane, _, speed):
                    speeds[plane] = speed
                case events.Moved(plane):
                    speeds[plane] = event.speed
                    yield Flight(_flyer(before, plane))
                case events.Fired(plane, target):
                    chance = beats(event.attack.total - event.defence.total)
                    yield Attack(_flyer(before, plane), _flyer(before, target), chance, HIT * chance)
                case events.TurretsFired(plane, target) if turrets := planes[plane].card.turrets:
                    chance = turret_chance(turrets, replace(planes[target], speed=speeds[target]))
                    yield Attack(_flyer(before, plane), _flyer(before, target), chance, HIT * chance)
                case events.ControlChecked(plane) if risk := 1 - at_most(event.safe - event.modifiers.total):
                    words = f"puts {{him}} at risk of a spin{{when}}: {percent(risk)} to lose control"
                    yield Deed(_flyer(before, plane), "spin", words, -SPIN * risk, "takes no such risk")
                case events.BreakOffTried(plane, _, modifiers, made):
                    yield Gamble(_flyer(before, plane), "the break-off", beats(modifiers.total), made)
                case events.LeftMap(plane) if not planes[plane].bombed:
                    yield Deed(
                        _flyer(before, plane), "exit", "sends {him} off the map{when}", -0.5, "does not"
                    )
                case events.LoadDropped(plane, _, True):
                    yield Deed(
                        _flyer(before, plane), "bombs", "lets {him} bomb the target{when}", 0.8, "does not"
                    )
                case events.LoadDropped(plane) if on_mission(before, planes[plane]):
                    yield Deed(_flyer(before, plane), "load", "costs {him} his bombs{when}", -0.4, "does not")

    def tails(self, state: State) -> list[tuple[Flyer, Flyer]]:
        return [
            (_flyer(state, plane.number), _flyer(state, enemy.number))
            for plane in state.flying
            for enemy in pursued_by(state, plane)
        ]

    def standings(self, state: State, flyer: Flyer) -> Sequence[Standing] | None:
        plane = state.plane(flyer.id)
        if plane.fate or not state.enemies(plane):
            return ()
        if plane.marker:
            return None
        enemy = min(state.enemies(plane), key=lambda each: plane.hex.distance(each.hex))
        named = _flyer(state, enemy.number)
        words = f"at level {plane.altitude} and speed {plane.speed}"
        found = [
            Standing("energy", words, SPEED * plane.speed + LEVEL * plane.altitude),
            standings.room(
                state.scenario.holds(plane.hex.toward(plane.facing, n + 1)) for n in range(SAFE_HEXES)
            ),
        ]
        if not (plane.card.large or on_mission(state, plane)):
            found += standings.bearings(
                centre(plane.hex), angle(plane.facing), named, centre(enemy.hex), angle(enemy.facing)
            )
        return found


def _flyer(state: State, number: int) -> Flyer:
    return Flyer(number, name_of(state, number), state.plane(number).side)
