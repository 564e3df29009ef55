"""A neural network with one hidden layer, computed in whole numbers so that every machine agrees.

A *sign* is one input of the network. A *row* holds one number for each hidden unit, packed side by side into
a single Python integer, so that one addition sums two rows. A `Table` gives the row for a whole group of
signs, and remembers it. A *term* is a sum of rows. Its value is found by setting its negative units to zero,
adding the even units and subtracting the odd ones.
"""

from collections.abc import Callable, Sequence
from math import exp
from typing import Any

Key = tuple[Any, ...]
Signs = Callable[..., Sequence[float]]
"""A function from the parts of a key to a list of signs. The list has the same length for every key."""

SIGN_STEPS, WEIGHT_STEPS = 32, 4096
"""Signs and weights are rounded to whole numbers of these parts of 1."""
MOST_UNITS, BITS = 64, 28
MOST_ROWS = 8000
"""A table forgets all its rows when it holds this many, which take about 3 MB."""

_TOP_BITS = sum(1 << (BITS * unit + BITS - 1) for unit in range(MOST_UNITS))
_MODULUS = (1 << BITS) + 1


def in_steps(signs: Sequence[float]) -> list[int]:
    # The nudge keeps a sign that lies exactly between two steps from rounding differently elsewhere.
    return [round(sign * SIGN_STEPS + 1e-6) if sign else 0 for sign in signs]


class Table(dict[Key, int]):
    """The rows for one group of signs, each worked out when its key is first looked up."""

    def __init__(self, steps: Callable[[Key], Sequence[int]], weights: Sequence[Sequence[int]]) -> None:
        self._steps = steps
        self._rows = [sum(weight << (BITS * unit) for unit, weight in enumerate(row)) for row in weights]

    def __missing__(self, key: Key) -> int:
        if len(self) >= MOST_ROWS:
            self.clear()
        row = sum([step * row for step, row in zip(self._steps(key), self._rows, strict=True) if step])
        self[key] = row
        return row


def rectified(term: int) -> int:
    """Return a term with its negative units set to zero."""
    raised = term + _TOP_BITS
    # A unit's top bit is now set exactly if the unit was not negative.
    tops = raised & _TOP_BITS
    return raised & (tops - (tops >> (BITS - 1)))


def log_odds(terms: int) -> float:
    """Return the value of a sum of rectified terms."""
    # Each unit's place is worth -1 times the place before it, modulo this number.
    return ((terms + _MODULUS // 2) % _MODULUS - _MODULUS // 2) / (SIGN_STEPS * WEIGHT_STEPS)


def chance_at(odds: float) -> float:
    """Turn the logarithm of the odds into a chance."""
    return 1 / (1 + exp(-odds))


def hats(value: float, *knots: float) -> list[float]:
    """Share out 1 between the two knots on either side of a value, so that a few weights draw any curve."""
    shares = [0.0] * len(knots)
    upper = next((n for n, knot in enumerate(knots) if knot > value), None)
    if not upper:
        shares[-1 if upper is None else 0] = 1.0
    else:
        shares[upper] = (value - knots[upper - 1]) / (knots[upper] - knots[upper - 1])
        shares[upper - 1] = 1 - shares[upper]
    return shares


def crossed(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """Multiply every sign of one list by every sign of another."""
    return [one * other for one in first for other in second]
