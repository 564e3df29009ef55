"""9.0: tanks and bombs. The rulebook has no bombing, so hitting a target is our invention."""

from rules.core.contract import IllegalAction
from rules.mig_alley_ace.events import LoadDropped
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.scenario import Load, Scenario
from rules.mig_alley_ace.state import Phase, Plane, State, order_time

BOMBING_RANGE = 1


def may_jettison(state: State) -> list[Plane]:
    """List the deciding side's aircraft that may drop a load now.

    Loads are dropped while marking. Setting speed counts too, because it comes straight after last turn's
    marking.
    """
    if state.phase is Phase.ATTACK or (state.phase is Phase.SPEED and state.turn == 1):
        return []
    side = state.actor.side
    return [plane for plane in state.planes if plane.load and plane.side == side and plane.in_control]


def jettison(play: Play, number: int) -> None:
    for plane in may_jettison(play.state):
        if plane.number == number:
            return _drop(play, plane, on_target=False)
    raise IllegalAction(
        "Only your own loaded aircraft can jettison, while in control and when markers are placed.", "loaded"
    )


def is_due_to_drop(state: State, order: str) -> bool:
    """Return whether a standing order for a load asks for it to be dropped by now."""
    when = order_time(order, "at")
    return order == "jettison" or (when is not None and when <= (state.turn, state.impulse))


def jettison_by_order(play: Play) -> None:
    """End a marking segment by dropping loads as ordered, even for a side that had no marker to place."""
    for plane in play.state.planes:
        if plane.load and plane.in_control:
            order = play.orders[plane.side].get(f"load-{plane.number}", "")
            if is_due_to_drop(play.state, order):
                _drop(play, plane, on_target=False, order=order)


def is_over_target(scenario: Scenario, plane: Plane) -> bool:
    """Say whether an aircraft has bombs, and is near enough to its side's target to drop them."""
    target = scenario.targets[plane.side]
    return target is not None and plane.load is Load.BOMBS and plane.hex.distance(target) <= BOMBING_RANGE


def bomb_if_over_target(play: Play, plane: Plane) -> None:
    if plane.in_control and is_over_target(play.state.scenario, plane):
        _drop(play, plane, on_target=True)


def _drop(play: Play, plane: Plane, on_target: bool, order: str = "") -> None:
    assert plane.load
    play.change(plane.number, load=None, bombed=on_target)
    play.events.append(LoadDropped(plane.number, plane.load, on_target, order))
