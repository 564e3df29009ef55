"""The gunfire that the map shows: what has lately been scored, and what is lined up."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.boards.contract import Moment, Shot, without_undone
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import place
from rules.fighter_duel_lite.board import Pose
from rules.fighter_duel_lite.chances import gunfire_so_far
from rules.fighter_duel_lite.events import Confirmed, Damaged, Engaged
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import Fighter, State

MOST_SHOTS = 3


def shots(moments: Sequence[Moment[Scenario, State]]) -> list[Shot]:
    """List the latest shots. Each stays until its target's flight has finished another turn."""
    fired: list[Shot] = []
    for moment in without_undone(moments):
        for event in moment.events:
            match event:
                case Confirmed(side):
                    fired = [shot for shot in fired if shot.side == side]
                case Damaged():
                    fired.append(_attack(moment.state, event))
                case Engaged():
                    fired.append(_hit(_engagement(moment.state, event), "Hit from behind · 1 point"))
    state = moments[-1].state
    lined_up = [_engagement(state, each) for each in gunfire_so_far(state)[0]]
    return (fired + lined_up)[-MOST_SHOTS:]


def _attack(state: State, event: Damaged) -> Shot:
    """Return an attack's shot. The attacker ends on his target, so it is drawn from the hex behind him."""
    firer = state.fighter(event.fighter)
    behind = replace(firer.pose, hex=firer.pose.hex.toward(firer.pose.heading + 3))
    shot = _shot(firer, behind, state.fighter(event.target))
    return _hit(shot, f"Knocked out · {wording.points(event.points)}")


def _engagement(state: State, event: Engaged) -> Shot:
    firer = state.fighter(event.firers[0])
    return _shot(firer, firer.pose, state.fighter(event.target))


def _shot(firer: Fighter, origin: Pose, target: Fighter) -> Shot:
    return Shot(firer.id, firer.side, target.id, "guns", place(origin), place(target.pose))


def _hit(shot: Shot, label: str) -> Shot:
    return replace(shot, result="hit", label=label)
