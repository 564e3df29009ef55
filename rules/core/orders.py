"""What a ruleset adds to the contract if its standing orders act between decisions, or come to an end."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from rules.core.contract import AnyRuleset, Event, Orders, Step
from rules.core.dice import Dice

OrdersBySeat = Mapping[str, Orders]


@runtime_checkable
class Obedient(Protocol):
    """Lets a seat make a choice at a moment when the game does not stop to ask it."""

    def apply_under_orders(self, state: Any, action: Any, dice: Dice, orders: OrdersBySeat) -> Step[Any]:
        """Do what `apply` does, and obey every seat's orders on the way to the next decision."""

    def orders_obeyed(self, state: Any, events: Sequence[Event]) -> OrdersBySeat:
        """Read from the events of a step the orders that acted in it, so that it can be played again."""

    def orders_left(self, state: Any, orders: Orders) -> Orders:
        """Return a seat's orders without those that have run their course."""


def apply_under_orders(
    ruleset: AnyRuleset, state: Any, action: Any, dice: Dice, orders: OrdersBySeat
) -> Step[Any]:
    """Play an action in any ruleset, with the standing orders that are in force."""
    if orders and isinstance(ruleset, Obedient):
        return ruleset.apply_under_orders(state, action, dice, orders)
    return ruleset.apply(state, action, dice)


def apply_again(
    ruleset: AnyRuleset, state: Any, action: Any, dice: Dice, events: Sequence[Event]
) -> Step[Any]:
    """Play a recorded action in any ruleset, with the standing orders that its recorded events show."""
    orders = ruleset.orders_obeyed(state, events) if isinstance(ruleset, Obedient) else {}
    return apply_under_orders(ruleset, state, action, dice, orders)


def orders_left(ruleset: AnyRuleset, state: Any, orders: Orders) -> Orders:
    """Return the orders that still stand, in any ruleset."""
    return ruleset.orders_left(state, orders) if orders and isinstance(ruleset, Obedient) else orders
