"""What a move would bring, in sentences: its combat, its dangers, and what it prepares for next turn."""

from collections.abc import Iterator

from games.boards.dogfight import wording
from games.boards.previews import Note
from rules.dogfight.board import Pose
from rules.dogfight.chances import Outlook, chance_of
from rules.dogfight.combat import LOW_AMMO, Combat, Volley
from rules.dogfight.encounters import attacks
from rules.dogfight.scenario import INTERCEPTORS, Scenario
from rules.dogfight.stacking import Surroundings, pins
from rules.dogfight.state import TURNS, Poses, State
from rules.dogfight.weather import cloud_rows

DEAD_END = Note("It must then leave the fight.", "danger", "No move next turn.")
IN_CLOUD = Note("It can neither attack nor reverse next turn.", "warn", "In cloud.")


def rolls_hint(volley: Volley | None) -> str:
    """Return a button's hint for firing this volley, or for holding fire if there is none."""
    if volley is None:
        return "saves ammunition"
    return f"Roll {wording.roll(volley)}" if volley.can_hit else "cannot hit"


def combat_note(scenario: Scenario, enemy: int, own: Volley | None, incoming: Volley | None) -> Note:
    """Say what each roll of a combat's die does, for the flight that fires `own` at this enemy."""
    name, hit_on = wording.called(scenario, enemy), wording.roll(incoming)
    sent_home = f"On {hit_on} you are hit and go home."
    if own is None:
        text = sent_home if hit_on else "You cannot be hit."
        return Note(text, "warn" if hit_on else "good", f"You hold fire at {name}.")
    cost = sent_home if hit_on else f"A {LOW_AMMO} empties your guns, so you go home."
    if not own.can_hit:
        return Note(cost, "danger", f"No roll can hit {name}.")
    twice = f", twice on {roll}" if (roll := wording.roll(own, 2)) else ""
    return Note(f"You hit on {wording.roll(own)}{twice}. {cost}", "good", f"Guns on {name}.")


def _overrun_note(combat: Combat, *, is_good: bool) -> Note:
    rolls = (("You hit", combat.fire), ("They hit", combat.reply))
    text = " ".join(f"{who} on {roll}." for who, volley in rolls if (roll := wording.roll(volley)))
    lead = "The bombers will meet you head-on." if combat.fire else "The bombers will fly into you."
    return Note(text or "Nobody can hit.", "good" if is_good else "danger", lead, aid=True)


def moves_alone(state: State, flight: int, pose: Pose, marker: int) -> Iterator[Pose]:
    """Return the poses that a flight could reach from this one if no other fighters were on the board."""
    scenario = state.scenario
    poses: Poses = [unit.station for unit in scenario.units]
    poses[flight] = pose
    return Surroundings(scenario, state.weather, marker, poses, flight).moves()


class Forecast:
    """What one legal move by the active flight would bring."""

    def __init__(self, state: State, end: Pose, outlook: Outlook) -> None:
        self.state, self.end, self.outlook = state, end, outlook
        self.shot, self.risk = outlook.shot, outlook.risk
        shifts_first = state.scenario.units[state.active].side == INTERCEPTORS
        self._shift = state.scenario.shift(state.marker + (not shifts_first))
        """The columns that the flight falls back before its next move."""
        self.is_dead_end = self._is_dead_end()

    def _is_dead_end(self) -> bool:
        state, marker = self.state, self.state.marker + 1
        start = self.end.shifted(self._shift)
        return marker < TURNS and not (start and any(moves_alone(state, state.active, start, marker)))

    def notes(self, *, fires: bool = True) -> tuple[Note, ...]:
        return tuple(self._notes(fires))

    def _notes(self, fires: bool) -> Iterator[Note]:
        state, scenario, (attack, overrun, threat) = self.state, self.state.scenario, self.outlook
        if attack:
            yield combat_note(scenario, attack.enemy, attack.fire if fires else None, attack.reply)
        if overrun:
            yield _overrun_note(overrun, is_good=self.shot > self.risk)
        if threat:
            lead = f"{wording.name(scenario, threat.unit)} can attack you here."
            yield Note(f"It would hit on {wording.roll(threat.fire)}.", "danger", lead, aid=True)
        if self.is_dead_end:
            yield DEAD_END
        elif self.end.y in cloud_rows(state.weather, scenario.altitude):
            yield IN_CLOUD
        elif attack and not attack.with_bombers:
            weakness = scenario.units[state.active].traits.weak
            if pins(self.end, weakness, state.pose_of(attack.enemy)):
                yield Note("It can attack only by reversing.", "good", "You pin it.")
        elif not (attack or overrun) and (prospect := self._prospect()):
            yield prospect

    def _prospect(self) -> Note | None:
        """Say whether the flight could next turn attack the bombers or, if an escort, their attacker."""
        state, scenario, marker = self.state, self.state.scenario, self.state.marker + 1
        if marker == TURNS:
            return None
        poses: Poses = [unit.station for unit in scenario.units]
        poses[state.active] = self.end.shifted(self._shift)
        if scenario.units[state.active].side == INTERCEPTORS:
            squadrons = range(scenario.flights[-1].stop, len(poses))
            found = attacks(state, marker, poses, state.active, squadrons)
            if best := max(found, key=lambda combat: chance_of(combat.fire), default=None):
                text = f"Next turn you can attack {wording.called(scenario, best.enemy)}."
                return Note(text, "good", "You are lined up.", aid=True)
            return None
        for station in scenario.stations:
            poses[0] = station.shifted(self._shift)
            if any(attacks(state, marker, poses, state.active, [0])):
                text = "Next turn you can reach a flight that attacks them."
                return Note(text, "good", "You cover the bombers.", aid=True)
        return None
