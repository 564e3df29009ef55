"""The shot and the risk of each option."""

from msgspec.structs import replace

from rules.core.abilities import Chances
from rules.core.dice import ScriptedDice
from rules.mig_alley_ace.actions import Action, Fire, Hold, Jettison, Mark, SetSpeed
from rules.mig_alley_ace.break_off import break_off_modifiers
from rules.mig_alley_ace.gunfire import shot_at
from rules.mig_alley_ace.manoeuvres import marker_for
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.outlook import Foresight
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.sequence import apply, options
from rules.mig_alley_ace.spotting import fixate
from rules.mig_alley_ace.state import Phase, State

Figures = tuple[float, float]
"""A shot and a risk."""


def chances(state: State) -> list[Chances[Action]]:
    """Give the shot and the risk of each option, in order.

    A pass, a look or a jettison leaves the decision open, so it has the figures of the best choice after it.
    """
    if state.phase is Phase.OVER:
        return []
    foresight, found = Foresight(state, state.actor.side), []
    decisive = _decisive(state, foresight)
    for action in options(state):
        after = decisive
        if action == Jettison(state.actor.number):
            after = _decisive(apply(state, action, ScriptedDice()).state, foresight)
        found.append(Chances(action, *(decisive.get(action) or max(after.values(), key=merit))))
    return found


def merit(figures: Figures) -> float:
    """Return the measure by which one choice is better than another: its shot less its risk."""
    return round(figures[0] - figures[1], 9)


def _decisive(state: State, foresight: Foresight) -> dict[Action, Figures]:
    """Return the figures of the options that use up an aircraft's decision."""
    found: dict[Action, Figures] = {}
    for action in options(state):
        match action:
            case Mark(_, manoeuvre, levels):
                marker = marker_for(state.actor, manoeuvre, levels)
                view = foresight.outlook(replace(state.actor, marker=marker))
                found[action] = view.shot, view.risk
            case SetSpeed(_, speed, leaving):
                view = foresight.outlook(replace(state.actor, speed=speed, throttle=speed))
                stays = 1 - leaving * beats(break_off_modifiers(state, state.actor).total)
                found[action] = stays * view.shot, stays * view.risk
            case Fire(number, target):
                play = Play(state, ScriptedDice())
                fixate(play, number, [target])
                shot = shot_at(state, state.plane(number), target)
                found[action] = shot.chance, foresight.risk_in_place(play.state.plane(number))
            case Hold(number):
                found[action] = 0.0, foresight.risk_in_place(state.plane(number))
    return found
