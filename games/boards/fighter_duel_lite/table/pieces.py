"""What moves: the fighters, their trails and their fire."""

from collections.abc import Sequence

from games.boards.contract import Context, Moment, without_undone
from games.boards.drawing.hexmap import Point, bounds, line_through, pair
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.decisions.forecast import gunfire_so_far
from games.boards.fighter_duel_lite.geometry import angle, at, centre, height, is_westward
from games.boards.fighter_duel_lite.table.ground import surface
from rules.fighter_duel_lite.events import Flew
from rules.fighter_duel_lite.state import Fate, Fighter, State

TRAIL_MOVES = 3
STACKS = {1: (0,), 2: (11, -11), 3: (16, 0, -16)}
"""How far down and to the left of its hex's centre each of a stack is drawn, lowest first."""


def spot(state: State, fighter: Fighter) -> Point:
    x, y = centre(fighter.pose.hex)
    steps = _stack(state, fighter)
    shift = STACKS[len(steps)][steps.index(fighter.pose.step)]
    return x - shift, y + shift


def _stack(state: State, fighter: Fighter) -> list[int]:
    return sorted({f.pose.step for f in (*state.flying, fighter) if f.pose.hex == fighter.pose.hex})


def frame(moments: Sequence[Moment]) -> Context:
    state: State = moments[-1].state
    flights = [
        event for moment in without_undone(moments) for event in moment.events if isinstance(event, Flew)
    ]
    return {
        # The highest are drawn last, and so on top.
        "fighters": [_counter(state, each) for each in sorted(state.flying, key=lambda each: each.pose.step)],
        "trails": [(each.side, trail) for each in state.flying if (trail := _trail(each, flights))],
        "wrecks": [(each, at(each.pose.hex)) for each in state.fighters if _is_wreck(state, each)],
        "fire": [
            line_through([spot(state, state.fighter(firer)), spot(state, state.fighter(each.target))])
            for each in gunfire_so_far(state)[0]
            for firer in each.firers
        ],
        "sheets": [(each, wording.skill(each), wording.whereabouts(each.pose)) for each in state.fighters],
    }


def _is_wreck(state: State, fighter: Fighter) -> bool:
    """It is marked where it was hit, except under another counter."""
    return fighter.fate is Fate.DAMAGED and all(each.pose.hex != fighter.pose.hex for each in state.flying)


def thumbnail(state: State) -> Context:
    shown = state.flying or list(state.fighters)
    box = bounds([centre(each.pose.hex) for each in shown], 110)
    _, _, width, depth = map(int, box.split())
    return {
        "box": box,
        "surface": surface(state.scenario),
        "scale": f"{max(1, width / 600, depth / 330):.1f}",
        "fighters": [_counter(state, each) for each in shown],
    }


def _counter(state: State, fighter: Fighter) -> Context:
    pose = fighter.pose
    looks = (("stacked", len(_stack(state, fighter)) > 1), ("flown", fighter.flown))
    return {
        "id": fighter.id,
        "name": wording.starred(fighter),
        "side": f"s{fighter.side}",
        "classes": " ".join([f"step-{pose.step}", *(name for name, applies in looks if applies)]),
        "silhouette": state.scenario.flights[fighter.side].silhouette.value,
        "at": pair(spot(state, fighter)),
        "angle": angle(pose.heading),
        "step": wording.STEPS[pose.step],
        "energy": pose.energy,
        "fast": pose.is_fast,
        "flown": fighter.flown,
        "height": height(pose.step),
        "westward": is_westward(pose),
    }


def _trail(fighter: Fighter, flights: Sequence[Flew]) -> str:
    moves = [flew for flew in flights if flew.fighter == fighter.id][-TRAIL_MOVES:]
    places = [*(flew.start.hex for flew in moves), fighter.pose.hex]
    return line_through(map(centre, places)) if moves else ""
