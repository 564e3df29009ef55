"""What a move would bring: its combat's odds, and what could follow."""

from collections.abc import Iterator

from django.utils.text import get_text_list

from games.boards.dogfight import wording
from games.boards.phrases import percent
from games.boards.previews import Attack, Note
from rules.dogfight.board import Pose
from rules.dogfight.combat import FACES, TO_HIT, Combat
from rules.dogfight.encounters import after_the_shift, as_answered, attack_by, attacks, overrun
from rules.dogfight.scenario import INTERCEPTORS, Scenario
from rules.dogfight.stacking import Surroundings, pins
from rules.dogfight.state import TURNS, Poses, State
from rules.dogfight.weather import cloud_rows


def _chance(faces: int) -> str:
    return percent(faces / len(FACES))


def chance_to_hit(combat: Combat) -> str:
    return _chance(sum(each.inflicted > 0 for each in combat.outcomes()))


def net_hits(combat: Combat) -> int:
    """Return the hits inflicted less those suffered, summed over all six faces of the die."""
    return sum(each.inflicted - each.suffered for each in combat.outcomes())


def odds(scenario: Scenario, combat: Combat, *, defending: bool = False, caveat: str = "") -> Attack:
    """Return a combat's odds for the flight that entered the block or, if `defending`, for its enemy."""
    own, other = (combat.reply, combat.fire) if defending else (combat.fire, combat.reply)
    dealt = [own.hits(die) if own else 0 for die in FACES]
    taken = [other.hits(die) if other else 0 for die in FACES]
    flips = [each.enemy_flips if defending else each.flight_flips for each in combat.outcomes()]
    figures = [(_chance(sum(map(bool, dealt))), "to hit")]
    if 2 in dealt:
        figures.append((_chance(dealt.count(2)), "twice"))
    figures += [(_chance(sum(map(bool, taken))), "to be hit"), (_chance(sum(flips)), "to go home")]
    volleys = [
        f"{whose}: {wording.itemised(each)}." for whose, each in (("Yours", own), ("Theirs", other)) if each
    ]
    enemy = scenario.units[combat.unit if defending else combat.enemy].name
    return Attack(
        f"{'Fire at' if own else 'Hold fire against'} {enemy}",
        tuple(figures),
        " ".join([f"One die, hitting on {TO_HIT}.", *volleys]) if volleys else "Nobody fires.",
        caveat,
    )


def attack_odds(state: State, combat: Combat) -> Attack:
    answered = as_answered(state, combat)
    return odds(state.scenario, answered or combat, caveat="" if answered else "They may hold their fire.")


def moves_alone(state: State, flight: int, pose: Pose, marker: int) -> Iterator[Pose]:
    """Return the poses that a flight could reach from this one if no other fighters were on the board."""
    scenario = state.scenario
    poses: Poses = [unit.station for unit in scenario.units]
    poses[flight] = pose
    return Surroundings(scenario, state.weather, marker, poses, flight).moves()


class Forecast:
    """What one legal move by the active flight would bring, if the rest of its side stayed put."""

    def __init__(self, state: State, around: Surroundings, end: Pose) -> None:
        self.state, self.end = state, end
        enemy = around.enemies.get(end.block)
        self.combat = None if enemy is None else attack_by(state, end, enemy)
        self.side, poses = around.side, state.poses
        poses[state.active] = end
        self.poses = after_the_shift(state, poses) if self.side == INTERCEPTORS else poses
        """Where every unit would be when the enemy's Phase begins."""
        self.is_dead_end = self._is_dead_end()

    def _is_dead_end(self) -> bool:
        state, marker = self.state, self.state.marker + 1
        start = self.end.shifted(state.scenario.shift(state.marker if self.side == INTERCEPTORS else marker))
        return marker < TURNS and not (start and any(moves_alone(state, state.active, start, marker)))

    def notes(self) -> Iterator[Note]:
        state, combat, units = self.state, self.combat, self.state.scenario.units
        if self.is_dead_end:
            yield Note("It would have no legal move next turn, and so leave the fight.", "danger")
        weakness = units[state.active].traits.weak
        if combat and not combat.with_bombers and pins(self.end, weakness, state.pose_of(combat.enemy)):
            yield Note(f"Pins {units[combat.enemy].name}, which can then attack only by reversing.", "good")
        if self.side == INTERCEPTORS and (met := overrun(state, self.poses, state.active)):
            hit = _chance(sum(each.suffered > 0 for each in met.outcomes()))
            reply = f"{chance_to_hit(met)} to hit them" if met.fire else "no chance to reply"
            text = f"The bombers then fly into this flight: {hit} to be hit, and {reply}."
            yield Note(text, "good" if net_hits(met) > 0 else "danger")
        if threats := list(self._threats()):
            yield Note(f"{get_text_list(list(threats), 'and')} could then attack it.", "warn")
        if self.end.y in cloud_rows(state.weather, state.scenario.altitude):
            yield Note("From cloud it can neither attack nor reverse next turn.")

    def _threats(self) -> Iterator[str]:
        state, marker = self.state, self.state.marker + (self.side != INTERCEPTORS)
        for enemy in state.scenario.flights[1 - self.side] if marker < TURNS else ():
            if found := list(attacks(state, marker, self.poses, enemy, [state.active])):
                yield f"{state.scenario.units[enemy].name} ({chance_to_hit(max(found, key=net_hits))} to hit)"
