"""How an aircraft will fly its marker if the dice let it."""

from msgspec import Struct
from msgspec.structs import replace

from rules.mig_alley_ace.manoeuvres import advanced, completed
from rules.mig_alley_ace.movement import Check, stall_check, strain_check
from rules.mig_alley_ace.speed import moves_at
from rules.mig_alley_ace.state import Plane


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
            plane, due = flown(plane, clock)
            checks += due
        track.append(plane)
    return Forecast(track, checks, max(1, impulses))


def flown(plane: Plane, clock: int) -> tuple[Plane, list[Check]]:
    """Return an aircraft after a move in this impulse, and the checks that it must pass to end like that."""
    after, due = advanced(plane)
    checks = []
    if due:
        if check := strain_check(after, due):
            checks.append(check)
        after = completed(after, due)
    if check := stall_check(after):
        checks.append(check)
    entered_at = clock if after.hex != plane.hex else plane.entered_at
    return replace(after, speed=max(1, after.speed), moved_at=clock, entered_at=entered_at), checks
