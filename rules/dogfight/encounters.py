"""The combats that a position holds or threatens, and which of them leave a player something to decide."""

from collections.abc import Iterable, Iterator

from rules.dogfight.board import Pose
from rules.dogfight.combat import Combat, combat_between, obvious_answer
from rules.dogfight.movement import MOST_BLOCKS, handling_of, repertoire
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.stacking import Surroundings
from rules.dogfight.state import Phase, Poses, State
from rules.dogfight.weather import is_out_of_the_sun


def attack_by(state: State, end: Pose, enemy: int) -> Combat:
    """Return the combat that would follow if the active flight ended its move on this enemy."""
    sun = is_out_of_the_sun(state.weather, state.pose_of(state.active), end)
    return combat_between(state.scenario, state.active, end, enemy, state.pose_of(enemy), out_of_the_sun=sun)


def as_answered(state: State, combat: Combat) -> Combat | None:
    """Return the combat with the enemy's obvious choice to fire or hold, or None if its owner must choose."""
    if combat.with_bombers or combat.reply is None:
        return combat
    fires = obvious_answer(combat.reply, combat.fire, state.counters[combat.enemy].flipped)
    return None if fires is None else combat if fires else combat.without_reply()


def is_worth_holding(state: State, combat: Combat) -> bool:
    """Say whether holding fire could change the outcome of a combat."""
    firing, holding = as_answered(state, combat), as_answered(state, combat.holding_fire())
    return firing is None or holding is None or list(firing.outcomes()) != list(holding.outcomes())


def overrun(state: State, poses: Poses, interceptor: int) -> Combat | None:
    """Return the combat of an interceptor shifted into a squadron's block. An escort there prevents it."""
    scenario, pose = state.scenario, poses[interceptor]
    escorts = scenario.flights[ESCORTS]
    for squadron, station in enumerate(scenario.stations, escorts.stop):
        if pose and pose.block == station.block:
            if any(escort and escort.block == pose.block for escort in poses[escorts.start : escorts.stop]):
                return None
            return combat_between(scenario, interceptor, pose, squadron, station, bomber_phase=True)
    return None


def is_fire_asked(state: State) -> bool:
    return state.attack is not None or state.phase is Phase.BOMBER


def pending_combat(state: State) -> Combat:
    """Return the combat that waits for a player to fire or hold, as it would be if the player fired."""
    combat = find_pending_combat(state)
    assert combat is not None
    return combat


def find_pending_combat(state: State) -> Combat | None:
    if state.attack is None:
        return overrun(state, state.poses, state.active)
    scenario, pose = state.scenario, state.pose_of(state.active)
    for enemy in scenario.flights[1 - scenario.units[state.active].side]:
        there = state.counters[enemy].pose
        if there and there.block == pose.block:
            sun = state.attack.out_of_the_sun
            combat = combat_between(scenario, state.active, pose, enemy, there, out_of_the_sun=sun)
            return combat if state.attack.fires else combat.holding_fire()
    return None


def after_the_shift(state: State, poses: Poses) -> Poses:
    flights, columns = state.scenario.flights[ESCORTS].stop, state.scenario.shift(state.marker)
    return [pose and pose.shifted(columns) for pose in poses[:flights]] + poses[flights:]


def attacks(state: State, marker: int, poses: Poses, flight: int, targets: Iterable[int]) -> Iterator[Combat]:
    """Yield each legal attack on one of these enemies, with the units at `poses` in the turn of `marker`."""
    scenario, start, around = state.scenario, poses[flight], None
    if start is None or state.counters[flight].flipped:
        return
    for target in targets:
        there = poses[target]
        if (
            there is None
            or not 1 <= (blocks := (there.x - start.x) * start.heading) <= MOST_BLOCKS[start.pitch]
        ):
            continue
        handling = handling_of(scenario.units[flight].traits, marker, scenario.altitude)
        for manoeuvre in repertoire(start, handling).by_block.get((blocks, there.y, there.lane), ()):
            around = around or Surroundings(scenario, state.weather, marker, poses, flight)
            end = manoeuvre.end_from(start)
            if around.bar(manoeuvre, end) is None:
                sun = is_out_of_the_sun(state.weather, start, end)
                yield combat_between(scenario, flight, end, target, there, out_of_the_sun=sun)
