"""Putting options through a list of priorities."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.jet_duel.state import Jet, Launch

T = TypeVar("T")

Opponent = Jet | Launch | None
"""The jet or missile that shapes a pilot's move, or None once every enemy has left the board."""

Sieve = Callable[[list[T]], list[T]]
"""A priority, as a function that keeps the options that satisfy it."""


@dataclass(frozen=True, slots=True)
class Verdict(Generic[T]):
    best: list[T]
    """The options that are left. More than one is a tie."""
    codes: tuple[str, ...]
    """The codes of the priorities that decided."""


def keeping(test: Callable[[T], object]) -> Sieve[T]:
    return lambda options: [option for option in options if test(option)]


def least(cost: Callable[[T], float]) -> Sieve[T]:
    def cheapest(options: list[T]) -> list[T]:
        costs = [cost(option) for option in options]
        lowest = min(costs)
        return [option for option, each in zip(options, costs, strict=True) if each == lowest]

    return cheapest


def sift(options: list[T], priorities: Mapping[str, Sieve[T]]) -> Verdict[T]:
    """Narrow the options by each priority in order, skipping any priority that no option satisfies.

    The verdict names the last priority that ruled an option out, and any earlier one that changed the result.
    """
    best, codes = _narrow(options, priorities)
    if len(codes) < 2:
        return Verdict(best, tuple(codes))
    needed = dict(list(priorities.items())[: list(priorities).index(codes[-1]) + 1])
    for code in codes[:-1]:
        without = {other: sieve for other, sieve in needed.items() if other != code}
        if _narrow(options, without)[0] == best:
            needed = without
    return Verdict(best, tuple(code for code in codes if code in needed))


def _narrow(options: list[T], priorities: Mapping[str, Sieve[T]]) -> tuple[list[T], list[str]]:
    codes = []
    for code, sieve in priorities.items():
        if len(options) < 2:
            break
        if 0 < len(kept := sieve(options)) < len(options):
            options = kept
            codes.append(code)
    return options, codes
