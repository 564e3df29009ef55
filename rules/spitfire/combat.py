"""The Joint Combat Phase (7.0), with inter-altitude combat (11.0)."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.core.contract import Event, IllegalAction, Step
from rules.core.dice import Dice
from rules.core.hexes import Hex
from rules.spitfire.charts import Gun
from rules.spitfire.events import Damaged, Fired, HeldFire, ShotDown
from rules.spitfire.state import Aim, Attitude, Fate, Plane, State

BLOCKING_HEXES = 2


class Shot(Struct, frozen=True):
    firer: Plane
    gun: Gun
    target: Plane
    range: int


def range_between(firer: Plane, target: Plane) -> int:
    return firer.hex.distance(target.hex) + abs(firer.level - target.level)


def points_at(level: int, attitude: Attitude, target: int) -> bool:
    """Say whether an aircraft points at a target's level: nose up if higher, down if lower, or else level."""
    if attitude is Attitude.LEVEL:
        return level == target
    return level != target and (target > level) == (attitude is Attitude.NOSE_UP)


def can_bear(firer: Plane, target: Plane) -> bool:
    return points_at(firer.level, firer.attitude, target.level)


def is_blocked(state: State, firer: Plane, target: Plane) -> bool:
    """Say whether other aircraft block a shot. Friends yet to move do not count, as they are not settled."""
    low, high = sorted((firer.level, target.level))
    distance = firer.hex.distance(target.hex)
    between = {
        other.hex
        for other in state.planes
        if low <= other.level <= high
        and not other.fate
        and (other.moved or other.side != state.side)
        and 0 < (out := firer.hex.distance(other.hex)) < distance
        and out + other.hex.distance(target.hex) == distance
    }
    return (
        len(between) >= BLOCKING_HEXES and _fewest_crossed(firer.hex, target.hex, between) >= BLOCKING_HEXES
    )


def _fewest_crossed(start: Hex, end: Hex, occupied: Collection[Hex]) -> int:
    """Count the fewest occupied hexes that any shortest path between two hexes crosses."""
    reached = {start: 0}
    for left in reversed(range(start.distance(end))):
        onward: dict[Hex, int] = {}
        for place, crossed in reached.items():
            for near in map(place.toward, range(6)):
                if near.distance(end) == left:
                    onward[near] = min(onward.get(near, BLOCKING_HEXES), crossed + (near in occupied))
        reached = onward
    return reached[end]


def refusal(state: State, firer: Plane, gun: Gun, target: Plane) -> IllegalAction | None:
    """Say why a gun cannot fire at a target that it has sighted, if it cannot."""
    if not can_bear(firer, target):
        if state.scenario.inter_altitude:
            why = f"{firer.id} is {firer.attitude}, so its guns do not bear on level {target.level}."
            return IllegalAction(why, "inter-altitude")
        return IllegalAction(f"{firer.id} and {target.id} are at different levels.", "firing")
    if firer.hex == target.hex:
        return IllegalAction(f"{firer.id} and {target.id} are in the same hex.", "inter-altitude")
    if (distance := range_between(firer, target)) > (reach := state.chart(firer).reach(gun)):
        return IllegalAction(f"The range is {distance}, and the guns reach {reach}.", "firing")
    if firer.role and firer.role.joining:
        return IllegalAction(f"{firer.id} may not fire until it has joined its leader.", "regrouping")
    if is_blocked(state, firer, target):
        return IllegalAction("Two other aircraft are in the way.", "firing")
    return None


def shots(state: State) -> list[Shot]:
    """List all the shots that the sightings so far allow, with the moving side's first."""
    found = []
    for aim in state.sighted:
        firer, target = state.plane(aim.firer), state.plane(aim.target or "")
        if can_bear(firer, target) and not refusal(state, firer, aim.gun, target):
            found.append(Shot(firer, aim.gun, target, range_between(firer, target)))
    return sorted(found, key=lambda shot: (shot.firer.side != state.side, shot.firer.id, shot.gun))


def undeclared(state: State) -> list[Shot]:
    """List the shots of the next gun to declare. There are none when it is time to roll."""
    done = {(aim.firer, aim.gun) for aim in state.declared}
    waiting = [shot for shot in shots(state) if (shot.firer.id, shot.gun) not in done]
    return [shot for shot in waiting if (shot.firer, shot.gun) == (waiting[0].firer, waiting[0].gun)]


def is_doomed(state: State, target: Plane) -> bool:
    """Say whether the guns already declared will destroy the target, whatever the dice show."""
    firing = [(state.plane(aim.firer), aim.gun) for aim in state.declared if aim.target == target.id]
    least = sum(min(state.chart(firer).damage(gun, range_between(firer, target))) for firer, gun in firing)
    return target.hits + least >= state.chart(target).hits_to_destroy


def worth_taking(state: State) -> list[Shot]:
    """List the next gun's shots that can change anything. With none, the gun holds its fire unasked."""
    return [shot for shot in undeclared(state) if not is_doomed(state, shot.target)]


def declare(state: State, choices: Sequence[Shot], target: str | None) -> State:
    firer, gun = choices[0].firer, choices[0].gun
    if any(shot.target.id == target and is_doomed(state, shot.target) for shot in choices):
        raise IllegalAction(f"The guns already firing are sure to destroy {target}.", "firing")
    if target is not None and all(shot.target.id != target for shot in choices):
        if Aim(firer.id, gun, target) in state.sighted and (
            why := refusal(state, firer, gun, state.plane(target))
        ):
            raise why
        raise IllegalAction(f"The {gun} guns of {firer.id} have not sighted {target}.", "sighting")
    return replace(state, declared=(*state.declared, Aim(firer.id, gun, target)))


def resolve(state: State, dice: Dice) -> Step[State]:
    """Fire the declared guns. Every gun rolls before any damage counts."""
    events: list[Event] = []
    taken: Counter[str] = Counter()
    for aim in state.declared:
        if aim.target is None:
            events.append(HeldFire(aim.firer, aim.gun))
            continue
        firer = state.plane(aim.firer)
        distance, die = range_between(firer, state.plane(aim.target)), dice.roll(6)
        damage = state.chart(firer).damage(aim.gun, distance)[die - 1]
        events.append(Fired(aim.firer, aim.gun, aim.target, distance, die, damage))
        taken[aim.target] += damage
    struck = [_hit(state, plane, taken[plane.id]) for plane in state.planes if taken[plane.id]]
    events += [ShotDown(plane.id) if plane.fate else Damaged(plane.id, plane.hits) for plane in struck]
    return Step(replace(state.with_planes(*struck), sighted=(), declared=()), tuple(events))


def _hit(state: State, plane: Plane, damage: int) -> Plane:
    chart = state.chart(plane)
    hits = min(plane.hits + damage, chart.hits_to_destroy)
    return replace(
        plane,
        hits=hits,
        speed=min(plane.speed, chart.top_speed(hits)),
        fate=Fate.SHOT_DOWN if hits == chart.hits_to_destroy else None,
    )
