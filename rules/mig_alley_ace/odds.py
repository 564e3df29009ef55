"""Exact chances on the D10."""


def at_most(highest: int) -> float:
    """Return the chance that a D10 shows this number or less."""
    return min(max(highest, 0), 10) / 10


def margin_chance(net: int, margin: int) -> float:
    """Return the chance that one D10 plus `net` beats another by exactly this margin."""
    return max(0, 10 - abs(margin - net)) / 100


def beats(net: int) -> float:
    """Return the chance that one D10 plus `net` is higher than another."""
    return sum([10 - abs(gap) for gap in range(max(1 - net, -9), 10)]) / 100
