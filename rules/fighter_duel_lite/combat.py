"""Combat: attacks in the same hex, and engagement from the hex behind."""

from collections.abc import Sequence

from rules.fighter_duel_lite.board import BOARD, Pose, deflection
from rules.fighter_duel_lite.events import Ban, Departure, Engaged, HeldFire
from rules.fighter_duel_lite.state import Fighter, State

DAMAGE_POINTS = {0: 3, 60: 2}
"""The points for an attack in the same hex, by deflection. From any wider angle the attack fails."""


def arrival(state: State, mover: Fighter, end: Pose) -> Fighter | Departure | None:
    """Return the enemy damaged by a move that ends at `end`, or why the mover leaves the game, or None."""
    # The board is convex, so a path that crosses an edge also ends beyond it.
    if end.hex not in BOARD:
        return Departure.EDGE
    for other in state.fighters:
        if end.meets(other.pose) and not other.fate:
            if other.side == mover.side:
                return Departure.FRIEND
            return other if deflection(end.heading, other.pose.heading) in DAMAGE_POINTS else Departure.ENEMY
    return None


def is_on_tail(firer: Pose, target: Pose) -> bool:
    """Say whether the firer faces the target from the next hex, with headings within 60 degrees."""
    return (
        firer.step == target.step
        and firer.hex.toward(firer.heading) == target.hex
        and deflection(firer.heading, target.heading) <= 60
    )


def ban(firer: Fighter, target: Fighter) -> Ban | None:
    """Say why a firer may not engage, or return None. Bans apply only to the flight that has just flown."""
    if firer.attacked:
        return Ban.JUST_ATTACKED
    if target.skilled and not firer.skilled and firer.pose.heading != target.pose.heading:
        return Ban.OUTCLASSED
    return None


def gunfire(fighters: Sequence[Fighter], active: int) -> tuple[list[Engaged], list[HeldFire]]:
    """Return who is engaged if the active flight confirms now, and who has a target but may not fire."""
    engaged, held = [], []
    for target in fighters:
        firers = []
        for firer in fighters:
            if firer.side != target.side and is_on_tail(firer.pose, target.pose):
                if firer.side == active and (why := ban(firer, target)):
                    held.append(HeldFire(firer.id, target.id, why))
                else:
                    firers.append(firer.id)
        if firers:
            engaged.append(Engaged(tuple(firers), target.id))
    return engaged, held
