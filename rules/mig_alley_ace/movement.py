"""5.0: the Movement Segment, and 5.5: losing control and getting it back."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.modifiers import Modifiers
from rules.mig_alley_ace.damage import destroy
from rules.mig_alley_ace.events import Cause, ControlChecked, LeftMap, Moved, RecoveryTried
from rules.mig_alley_ace.loads import bomb_if_over_target
from rules.mig_alley_ace.manoeuvres import advanced, completed
from rules.mig_alley_ace.odds import at_most
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.scenario import Quality
from rules.mig_alley_ace.speed import MOVES_IN
from rules.mig_alley_ace.state import HARD, TIGHT_TURNS, Fate, Manoeuvre, Plane

SAFE = {
    Quality.GREEN: 4,
    Quality.INEXPERIENCED: 6,
    Quality.AVERAGE: 8,
    Quality.EXPERIENCED: 8,
    Quality.ACE: 8,
}
"""The highest roll that keeps or regains control."""


class Check(Struct, frozen=True):
    cause: Literal["tight turn", "half loop", "stall"]
    safe: int
    modifiers: Modifiers = Modifiers()

    @property
    def chance(self) -> float:
        """The chance of keeping control."""
        return at_most(self.safe - self.modifiers.total)


def move_all(play: Play) -> None:
    """Move every aircraft that is due. No move affects another, so the order does not matter."""
    for plane in play.state.flying:
        if play.state.impulse in MOVES_IN[plane.speed]:
            (try_recovery if plane.spinning else _move)(play, plane)


def _move(play: Play, before: Plane) -> None:
    holds, clock = play.state.scenario.holds, play.state.clock
    plane, due = advanced(before)
    checks = []
    if not holds(plane.hex):
        due = None
    if strain := strain_check(plane, due):
        checks.append(roll_check(play, plane, strain))
        due = due if checks[-1].kept else None
    if due:
        plane = completed(plane, due)
    left = not holds(plane.hex)
    if (stall := stall_check(plane)) and not left and all(check.kept for check in checks):
        checks.append(roll_check(play, plane, stall))
    entered_at = clock if plane.hex != before.hex else before.entered_at
    plane = replace(plane, speed=max(1, plane.speed), moved_at=clock, entered_at=entered_at)
    if checks and not checks[-1].kept:
        plane = replace(plane, spinning=True, marker=None, spots=())
    play.put(plane)
    play.events += [
        Moved(
            plane.number, before.hex, plane.climbed, due, plane.hex, plane.facing, plane.altitude, plane.speed
        ),
        *checks,
    ]
    if left:
        # The marker stays on its card, as the record of the last choice made.
        play.change(plane.number, fate=Fate.LEFT, marker=before.marker)
        play.events.append(LeftMap(plane.number))
    elif plane.load:
        bomb_if_over_target(play, plane)


def strain_check(plane: Plane, manoeuvre: Manoeuvre | None) -> Check | None:
    """Return the check that completing a manoeuvre calls for. A wounded pilot checks as inexperienced."""
    if manoeuvre not in HARD:
        return None
    tight = manoeuvre in TIGHT_TURNS
    if plane.pilot is Quality.GREEN or plane.pilot_hits or (tight and plane.pilot is Quality.INEXPERIENCED):
        return Check(
            "tight turn" if tight else "half loop", min(SAFE[plane.pilot], SAFE[Quality.INEXPERIENCED])
        )
    return None


def stall_check(plane: Plane) -> Check | None:
    if plane.speed > 0:
        return None
    return Check(
        "stall", SAFE[plane.pilot], Modifiers.that_apply((-plane.speed, "speed below 0", plane.speed))
    )


def roll_check(play: Play, plane: Plane, check: Check) -> ControlChecked:
    die = play.roll()
    kept = die + check.modifiers.total <= check.safe
    return ControlChecked(plane.number, check.cause, die, check.modifiers, check.safe, kept)


def try_recovery(play: Play, plane: Plane) -> None:
    die, safe, dice = play.roll(), SAFE[plane.pilot], None
    crashes = die > safe and plane.altitude == 0
    if die <= safe:
        dice = play.dice.roll(6), play.dice.roll(6)
        speed, facing = max(1, plane.speed - dice[0]), (plane.facing + dice[1]) % 6
        plane = play.change(plane.number, spinning=False, speed=speed, facing=facing)
    elif not crashes:
        plane = play.change(plane.number, altitude=plane.altitude - 1)
    play.events.append(
        RecoveryTried(plane.number, die, safe, dice, plane.facing, plane.altitude, plane.speed)
    )
    if crashes:
        destroy(play, plane, Cause.CRASH)
