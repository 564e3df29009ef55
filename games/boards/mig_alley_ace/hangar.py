"""The control cards as players read them."""

from collections.abc import Callable
from functools import cache

from games.boards.contract.reference import Column, Entry, Listing, Table, Value
from games.boards.phrases import signed
from rules.core.data import load
from rules.mig_alley_ace import catalogue
from rules.mig_alley_ace.cards import Card, ChartRow
from rules.mig_alley_ace.gun_chart import GunChart


def _bursts(card: Card) -> object:
    return (card.guns and card.guns.ammunition) or ("unlimited" if card.ammunition else "–")


def _attack(card: Card) -> object:
    if not card.guns:
        return "turrets" if card.turrets else "–"
    tail = card.guns.tail_attack
    return card.guns.attack if tail is None else f"{card.guns.attack}, tail {tail}"


def _traits(card: Card) -> str:
    traits = ("canopy", "large", "small", "crewed", "propeller")
    return ", ".join(name for name in traits if getattr(card, name)) or "–"


RATINGS: list[tuple[Column, Callable[[Card], object]]] = [
    (Column("max_load", "Loaded", "Top speed when loaded"), lambda c: c.max_load),
    (Column("max_level", "Level", "Top speed in level flight"), lambda c: c.max_level),
    (Column("max_dive", "Dive", "Top speed in a dive"), lambda c: c.max_dive),
    (Column("engine", "Engine", "Change of speed in a turn"), lambda c: " to ".join(map(signed, c.engine))),
    (Column("damaged_engine", "Engine hit"), lambda c: " to ".join(map(signed, c.damaged_engine))),
    (Column("ceiling", "Ceiling"), lambda c: c.ceiling),
    (Column("capacity", "Damage", "The most that it takes before Excess"), lambda c: c.capacity),
    (Column("defence", "Defence"), lambda c: c.defence),
    (Column("attack", "Attack"), _attack),
    (Column("bursts", "Bursts"), _bursts),
    (Column("propeller", "Notes"), _traits),
]


def listings() -> list[Listing]:
    def value(card: Card, column: Column, it: object) -> Value:
        basis = "reconstructed" if column.key in card.reconstructed else "stated"
        return Value(str(it), basis, it if isinstance(it, int) else 0)

    entries = [
        Entry(card.slug, card.name, [value(card, column, read(card)) for column, read in RATINGS], card.slug)
        for card in catalogue.cards().values()
    ]
    return [Listing("aircraft", "Aircraft", [column for column, _ in RATINGS], entries)]


def _spaced(numbers: tuple[int, ...]) -> str:
    return "\u2009".join(str(number or "–") for number in numbers)


def manoeuvre_table() -> Table:
    def cell(row: ChartRow, fastest: int) -> str:
        loss = f" (−{row.loss}{f' from {row.loss_from}' * (row.loss_from > 1)})" if row.loss else ""
        return _spaced(row.hexes[:fastest]) + loss if any(row.hexes) else "–"

    rows = [
        [
            card.name,
            *(cell(row, card.max_dive) for row in (card.turn, card.tight_turn, card.half_loop, card.roll)),
        ]
        for card in catalogue.cards().values()
    ]
    note = "One figure for each speed from 1. In brackets: the speed lost, and from what speed."
    return Table("Hexes to the marker", ["Aircraft", "Turn", "Tight turn", "Half loop", "Roll"], rows, note)


def damage_table() -> Table:
    rows = [[card.name, *card.guns.damage] for card in catalogue.cards().values() if card.guns]
    return Table("Damage, by the margin of the hit", ["Aircraft", *range(1, 10), "10+"], rows)


@cache
def gun_chart() -> GunChart:
    """Return our reconstruction of the chart of firing positions. A scenario may have its own."""
    return load(catalogue.reconstructions()["gun_chart"], GunChart)
