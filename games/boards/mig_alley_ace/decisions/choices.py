"""Chooses the panel for the decision that is due, and adds the actions that leave that decision open."""

from games.boards.contract import Choices, Exit
from games.boards.mig_alley_ace.decisions.firing import fire_choices
from games.boards.mig_alley_ace.decisions.marking import mark_choices
from games.boards.mig_alley_ace.decisions.speed import speed_choices
from games.boards.mig_alley_ace.names import name_of
from games.boards.phrases import percent
from rules.mig_alley_ace import initiative, loads, spotting
from rules.mig_alley_ace.actions import Jettison, Look, Pass, format_action
from rules.mig_alley_ace.outlook import BlindForesight, Foresight
from rules.mig_alley_ace.state import Phase, State
from rules.mig_alley_ace.victory import on_mission

FLYING = {Phase.SPEED: speed_choices, Phase.MARK: mark_choices}


def choices(state: State, foresight: type[Foresight] = Foresight) -> Choices:
    plane, panel = state.actor, FLYING.get(state.phase)
    found = panel(state, foresight(state, plane.side)) if panel else fire_choices(state)
    for each in loads.may_jettison(state):
        question = f"{name_of(state, each.number)} will no longer be able to bomb its target." * on_mission(
            state, each
        )
        label = f"Drop the {each.load} of {name_of(state, each.number)}"
        found.exits.append(Exit(format_action(Jettison(each.number)), label, question))
    for enemy in spotting.may_look_for(state):
        # An enemy that is too far away to spot gets no button. A standing order can still name it.
        if chance := spotting.spotting_chance(state, plane, enemy):
            label = f"Look for {name_of(state, enemy.number)} ({percent(chance)} to spot)"
            found.exits.append(Exit(format_action(Look(plane.number, enemy.number)), label))
    if initiative.may_pass(state):
        found.exits.append(Exit(format_action(Pass()), "Pass the initiative: choose last, fire last"))
    return found


def unaided_choices(state: State) -> Choices:
    return choices(state, BlindForesight)
