"""4.0: who marks first and fires first."""

from msgspec.structs import replace

from rules.core.contract import IllegalAction
from rules.core.modifiers import Modifiers
from rules.mig_alley_ace.events import InitiativePassed, InitiativeRolled
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.scenario import Quality, Side
from rules.mig_alley_ace.state import Plane, State, order_time


def initiative_modifiers(side: Side) -> Modifiers:
    pilots = {entry.pilot for entry in side.aircraft}
    return Modifiers.that_apply(
        (-2, "loaded aircraft", any(entry.load for entry in side.aircraft)),
        (+1, "controller", side.controller),
        (+2, "ace", Quality.ACE in pilots),
        (-2, "only green or inexperienced pilots", pilots <= {Quality.GREEN, Quality.INEXPERIENCED}),
        (-1, "propeller aircraft", any(entry.card.propeller for entry in side.aircraft)),
    )


def roll_initiative(play: Play) -> None:
    first, second = map(initiative_modifiers, play.state.scenario.sides)
    winner = None
    while winner is None:
        dice = play.roll(), play.roll()
        lead = dice[0] + first.total - dice[1] - second.total
        winner = int(lead < 0) if lead else None
        play.events.append(InitiativeRolled(dice, (first, second), winner))
    play.state = replace(play.state, initiative=winner)


def in_initiative_order(state: State) -> list[Plane]:
    """List the aircraft still in the game, with those of the side that has the initiative first."""
    return state.flying if state.initiative == 0 else sorted(state.flying, key=lambda plane: -plane.side)


def may_pass(state: State) -> bool:
    return state.actor.side == state.initiative and not state.passing


def announce_pass(play: Play) -> None:
    state = play.state
    if not may_pass(state):
        mine = state.actor.side == state.initiative
        why = "You are already passing the initiative." if mine else "The other side has the initiative."
        raise IllegalAction(why, "initiative")
    play.state = replace(state, passing=True)
    play.events.append(InitiativePassed(state.initiative, done=False))


def hand_over(play: Play) -> None:
    """Pass the initiative as an impulse or phase ends, if its holder chose to or has a standing order to."""
    state = play.state
    order = "" if state.passing else play.orders[state.initiative].get("initiative", "")
    if state.passing or order == "pass" or order_time(order, "at") == (state.turn, state.impulse):
        play.state = replace(state, initiative=1 - state.initiative, passing=False)
        play.events.append(InitiativePassed(state.initiative, done=True, order=order))
