"""The frame of a position: the fighters, their trails, their wrecks and their fire."""

from collections.abc import Sequence

from django.utils.text import capfirst

from games.boards.contract import Moment, events_in
from games.boards.contract.frames import Frame, Piece, Sheet, Shot, Tag, Thumbnail, Trail, Wreck, looks
from games.boards.drawing.hexmap import Point, shifted
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.decisions.forecast import gunfire_so_far
from games.boards.fighter_duel_lite.geometry import PROJECTION, bearing, centre, place
from games.boards.fighter_duel_lite.table.ground import surface
from rules.fighter_duel_lite.events import Flew
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import Fate, Fighter, State

TRAIL_MOVES = 3
STACKS = {1: (0,), 2: (11, -11), 3: (16, 0, -16)}
"""Each counter's shift down and to the left, lowest first, by how many heights in its hex are occupied."""


def spot(state: State, fighter: Fighter) -> Point:
    """Return the point at which a fighter's counter is drawn."""
    return shifted(centre(fighter.pose.hex), _offset(_stack(state, fighter), fighter))


def _stack(state: State, fighter: Fighter) -> list[int]:
    return sorted({f.pose.step for f in (*state.flying, fighter) if f.pose.hex == fighter.pose.hex})


def _offset(steps: list[int], fighter: Fighter) -> Point:
    shift = STACKS[len(steps)][steps.index(fighter.pose.step)]
    return -shift, shift


def frame(moments: Sequence[Moment[Scenario, State]]) -> Frame:
    state, flights = moments[-1].state, events_in(moments, Flew)
    return Frame(
        PROJECTION,
        [_piece(state, each) for each in sorted(state.flying, key=lambda each: each.pose.step)],
        [trail for each in state.flying if (trail := _trail(each, flights))],
        [_wreck(state, each) for each in state.fighters if each.fate is Fate.DAMAGED],
        [
            _shot(state.fighter(firer), state.fighter(each.target))
            for each in gunfire_so_far(state)[0]
            for firer in each.firers
        ],
        [_sheet(each) for each in state.fighters],
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, each) for each in state.flying or state.fighters]
    return Thumbnail(PROJECTION, pieces, surface(state.scenario), margin=110, span=(600, 330), least_scale=1)


def _piece(state: State, fighter: Fighter) -> Piece:
    pose, flight, stack = fighter.pose, state.scenario.flights[fighter.side], _stack(state, fighter)
    step, energy = wording.STEPS[pose.step], f"»{pose.energy}"
    figures, warning = (step, f"{energy} fast") if pose.is_fast else (f"{step} {energy}", "")
    return Piece(
        id=fighter.id,
        side=fighter.side,
        name=f"{flight.aircraft} {fighter.id}",
        family=flight.silhouette.value,
        place=place(pose),
        heading=bearing(pose.heading),
        tag=Tag(wording.starred(fighter), figures, warning, "✓" * fighter.flown),
        looks=[f"step-{pose.step}", *looks(stacked=len(stack) > 1, flown=fighter.flown)],
        offset=_offset(stack, fighter),
    )


def _trail(fighter: Fighter, flights: Sequence[Flew]) -> Trail | None:
    starts = [flew.start for flew in flights if flew.fighter == fighter.id][-TRAIL_MOVES:]
    return Trail(fighter.id, fighter.side, list(map(place, (*starts, fighter.pose)))) if starts else None


def _wreck(state: State, fighter: Fighter) -> Wreck:
    covered = any(each.pose.hex == fighter.pose.hex for each in state.flying)
    return Wreck(fighter.id, fighter.side, place(fighter.pose), "" if covered else fighter.id)


def _shot(firer: Fighter, target: Fighter) -> Shot:
    return Shot(firer.id, firer.side, target.id, "guns", place(firer.pose), place(target.pose))


def _sheet(fighter: Fighter) -> Sheet:
    line = f"{capfirst(wording.whereabouts(fighter.pose))}, energy {fighter.pose.energy}"
    condition = fighter.fate or "has flown" * fighter.flown
    return Sheet(fighter.side, fighter.id, wording.skill(fighter), condition, () if fighter.fate else (line,))
