"""How an aircraft will fly its marker if the dice let it, and who could fire at whom on the way."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.mig_alley_ace.gunfire import Shot, aim, can_attack, under_turrets
from rules.mig_alley_ace.manoeuvres import advanced, completed
from rules.mig_alley_ace.movement import Check, stall_check, strain_check
from rules.mig_alley_ace.speed import moves_at
from rules.mig_alley_ace.state import Plane, State

IMPULSES_BEYOND = 2
"""How many impulses past the end of its marker an aircraft's outlook covers."""


class Forecast(Struct, frozen=True, gc=False):
    track: list[Plane]
    """The aircraft after each impulse to come, at the speed now set."""
    checks: list[Check]
    impulses: int
    """The number of impulses until the marker is completed."""

    @property
    def end(self) -> Plane:
        return self.track[self.impulses - 1]

    @property
    def control(self) -> float:
        """The chance of passing every check."""
        chance = 1.0
        for check in self.checks:
            chance *= check.chance
        return chance


def forecast(plane: Plane, clock: int, at_least: int = 1) -> Forecast:
    """Fly an aircraft to the end of its marker, and then straight on until `at_least` impulses pass."""
    track: list[Plane] = []
    checks: list[Check] = []
    impulses = 0
    while plane.marker or len(track) < at_least:
        clock += 1
        impulses += plane.marker is not None
        if not plane.spinning and moves_at(plane.speed, clock):
            after, due = advanced(plane)
            if due:
                if check := strain_check(after, due):
                    checks.append(check)
                after = completed(after, due)
            if check := stall_check(after):
                checks.append(check)
            entered_at = clock if after.hex != plane.hex else plane.entered_at
            plane = replace(after, speed=max(1, after.speed), moved_at=clock, entered_at=entered_at)
        track.append(plane)
    return Forecast(track, checks, max(1, impulses))


class Chance(NamedTuple):
    clock: int
    firer: Plane
    target: Plane
    shot: Shot | None
    """The shot with fixed guns, or None if turrets would fire."""


class Outlook(NamedTuple):
    course: Forecast
    leaves: bool
    """True if the aircraft crosses the edge of the map before it can choose again."""
    chances: list[Chance]
    """The first chance to fire for each pair of firer and target."""


def outlook(state: State, marked: Plane) -> Outlook:
    """Foresee the shots by and at a newly marked aircraft, if all fly their markers and then straight on."""
    scenario, course = state.scenario, forecast(marked, state.clock)
    if not all(scenario.holds(plane.hex) for plane in course.track):
        return Outlook(course, True, [])
    span = course.impulses + IMPULSES_BEYOND
    ours = forecast(marked, state.clock, span).track
    found: dict[tuple[int, int], Chance] = {}
    for enemy in state.enemies(marked):
        theirs = forecast(enemy, state.clock, span).track
        for clock, pair in enumerate(zip(ours, theirs, strict=False), state.clock + 1):
            for firer, target in (pair, pair[::-1]):
                shot = aim(scenario, firer, target) if can_attack(firer, clock) else None
                if isinstance(shot, Shot) or (shot and under_turrets(scenario, firer, target)):
                    chance = Chance(clock, firer, target, shot if isinstance(shot, Shot) else None)
                    found.setdefault((firer.number, target.number), chance)
    return Outlook(course, False, sorted(found.values(), key=lambda chance: chance.clock))
