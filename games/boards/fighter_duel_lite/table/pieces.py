"""The frame of a position: the fighters, their trails, their wrecks and their fire."""

from collections.abc import Sequence

from django.utils.text import capfirst
from msgspec.structs import replace

from games.boards.contract import Moment, events_in
from games.boards.contract.frames import Frame, Piece, Sheet, Tag, Thumbnail, Trail, Wreck, looks, when_read
from games.boards.drawing.hexmap import Point, shifted
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.geometry import PROJECTION, bearing, centre, place, turn_between
from games.boards.fighter_duel_lite.table.contacts import range_and_aspect
from games.boards.fighter_duel_lite.table.ground import surface
from games.boards.fighter_duel_lite.table.shots import shots
from games.boards.phrases import signed
from rules.fighter_duel_lite.events import Flew
from rules.fighter_duel_lite.scenario import Scenario
from rules.fighter_duel_lite.state import Fate, Fighter, State

TRAIL_MOVES = 4
BANK, PITCH = 45, 12
"""The degrees that show a fighter's last turn, and each step of its last climb. The rules have neither."""
FATES = {Fate.LEFT: "left the fight", Fate.DAMAGED: "knocked out"}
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
    last = {flew.fighter: flew for flew in flights}
    flying = sorted(state.flying, key=lambda each: each.pose.step)
    damaged = [each for each in state.fighters if each.fate is Fate.DAMAGED]
    return Frame(
        PROJECTION,
        [_piece(state, each, last.get(each.id)) for each in flying],
        [trail for each in flying + damaged if (trail := _trail(each, flights))],
        [_wreck(state, each) for each in damaged],
        shots(moments),
        when_read(lambda: [_sheet(state, each) for each in state.fighters]),
    )


def thumbnail(state: State) -> Thumbnail:
    pieces = [_piece(state, each) for each in state.flying or state.fighters]
    return Thumbnail(PROJECTION, pieces, surface(state.scenario), margin=110, span=(600, 330), least_scale=1)


def _piece(state: State, fighter: Fighter, last: Flew | None = None) -> Piece:
    pose, stack = fighter.pose, _stack(state, fighter)
    before = last.start if last else pose
    mover = None if state.ending else next(iter(state.to_fly or state.flight(state.active)), None)
    return Piece(
        id=fighter.id,
        side=fighter.side,
        name=wording.name(state.scenario, fighter.id),
        family=state.scenario.flights[fighter.side].silhouette.value,
        aircraft=state.scenario.flights[fighter.side].aircraft,
        place=place(pose),
        heading=bearing(pose.heading),
        pitch=PITCH * (pose.step - before.step),
        bank=BANK * turn_between(before.heading, pose.heading),
        tag=tag_of(state, fighter, mover),
        looks=looks(active=fighter is mover, stacked=len(stack) > 1),
        offset=_offset(stack, fighter),
    )


def tag_of(state: State, fighter: Fighter, mover: Fighter | None) -> Tag:
    """Return a fighter's tag, with its height and bearing from the mover if there is one."""
    pose = fighter.pose
    tag = Tag(
        wording.name(state.scenario, fighter.id),
        f"{wording.STEPS[pose.step]} · energy {pose.energy}"
        + " · fast" * pose.is_fast
        + " · skilled" * fighter.skilled,
        "flown" * fighter.flown,
        notation=fighter.id,
    )
    if mover is None or mover is fighter:
        return tag
    height = signed(pose.step - mover.pose.step, "±0")
    return replace(tag, height=height, bearing=range_and_aspect(mover.pose, pose))


def _trail(fighter: Fighter, flights: Sequence[Flew]) -> Trail | None:
    starts = [flew.start for flew in flights if flew.fighter == fighter.id][-TRAIL_MOVES:]
    return Trail(fighter.id, fighter.side, list(map(place, (*starts, fighter.pose)))) if starts else None


def _wreck(state: State, fighter: Fighter) -> Wreck:
    label = f"Wreck of {wording.name(state.scenario, fighter.id)}"
    return Wreck(fighter.id, fighter.side, place(fighter.pose), label)


def _sheet(state: State, fighter: Fighter) -> Sheet:
    line = f"{capfirst(wording.whereabouts(fighter.pose))}, energy {fighter.pose.energy}"
    condition = FATES[fighter.fate] if fighter.fate else "has flown" * fighter.flown
    name = wording.name(state.scenario, fighter.id)
    return Sheet(fighter.side, name, wording.skill(fighter), condition, () if fighter.fate else (line,))
