"""The working copy of a game while one action and all that follows it are resolved."""

from msgspec.structs import replace

from rules.core.contract import Event, Orders, Step
from rules.core.dice import Dice
from rules.mig_alley_ace.state import Plane, State

SideOrders = tuple[Orders, Orders]
NO_ORDERS: SideOrders = ({}, {})


class Play:
    __slots__ = ("dice", "events", "orders", "state")

    def __init__(self, state: State, dice: Dice, orders: SideOrders = NO_ORDERS) -> None:
        self.state, self.dice, self.orders = state, dice, orders
        self.events: list[Event] = []

    def roll(self) -> int:
        """Roll the D10, which is the die unless a rule says otherwise (2.5)."""
        return self.dice.roll(10)

    def put(self, plane: Plane) -> Plane:
        self.state = self.state.with_plane(plane)
        return plane

    def change(self, number: int, **changes: object) -> Plane:
        return self.put(replace(self.state.planes[number - 1], **changes))

    def step(self) -> Step[State]:
        return Step(self.state, tuple(self.events))
