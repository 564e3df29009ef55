"""Set positions. Unless a test says otherwise, B1 is in 3020 at level 10, facing north, about to move."""

import pytest
from msgspec.structs import replace

from rules.core.contract import IllegalAction, Step
from rules.core.dice import ScriptedDice
from rules.core.hexes import COMPASS
from rules.spitfire.board import hex_name, parse_hex
from rules.spitfire.catalogue import aircraft
from rules.spitfire.ruleset import Spitfire
from rules.spitfire.scenario import Force, Mission, Scenario
from rules.spitfire.state import Plane, State

GAME = Spitfire()


def plane(name, at="3020", facing="N", level=10, speed=8, **more):
    side = "BR".index(name[0])
    return Plane(
        id=name, side=side, hex=parse_hex(at), facing=COMPASS.index(facing), level=level, speed=speed, **more
    )


def chart(slug, **changes):
    return replace(aircraft()[slug], **changes)


def position(*planes, blue="spitfire-i", red="bf-109e-3", side=0, turn=1, **rules):
    """Any two types can meet. A side with no aircraft given gets one far out of the way."""
    planes = sorted(planes, key=lambda each: each.id)
    planes = [plane("B1", "0230", level=20)] * (planes[0].side == 1) + planes
    planes += [plane("R1", "0202", "S", level=1, speed=6)] * (planes[-1].side == 0)
    forces = []
    for number, kind in enumerate((blue, red)):
        kind = aircraft()[kind] if isinstance(kind, str) else kind
        role = "bomber" if number and "targets" in rules else "fighter"
        stand_in = replace(kind, alliance=("Allied", "German")[number], periods=(3,), role=role)
        hexes = tuple(f"0{n + 1}0{number + 1}" for n, _ in enumerate(p for p in planes if p.side == number))
        forces.append(Force(name=kind.name, aircraft=stand_in, hexes=hexes, facing="N", altitude=1))
    mission = Mission.BOMBING if "targets" in rules else Mission.AIR_SUPERIORITY
    scenario = Scenario(title="Test", mission=mission, period=3, forces=tuple(forces), **rules)
    return State(scenario=scenario, planes=tuple(planes), turn=turn, side=side, stage="move")


def bombing(*planes, blue="hurricane-i", red="he-111h-3", side=1, **rules):
    return position(*planes, blue=blue, red=red, side=side, targets=("3018", "3016"), **rules)


def opening(slug):
    return GAME.setup(GAME.scenarios()[slug], ScriptedDice()).state


def step(state, actions, *faces):
    dice, events = ScriptedDice(*faces), ()
    for text in actions.split("; "):
        played = GAME.apply(state, GAME.parse_action(text), dice)
        state, events = played.state, events + played.events
    return Step(state, events)


def play(state, actions, *faces):
    return step(state, actions, *faces).state


def refused(state, actions):
    """The rule that bars the last action."""
    before, _, last = actions.rpartition("; ")
    state = play(state, before) if before else state
    with pytest.raises(IllegalAction) as refusal:
        play(state, last)
    return refusal.value.rule


def options(state):
    return [GAME.format_action(action) for action in GAME.options(state)]


def where(state, name="B1"):
    found = state.plane(name)
    return hex_name(found.hex), COMPASS[found.facing], found.level


def again(state, side=0):
    """The side's next Movement Phase, with nobody else having moved."""
    planes = tuple(replace(each, moved=False) for each in state.planes)
    return replace(state, planes=planes, side=side, stage="move", sighted=(), declared=())
