"""The aircraft charts as players read them, each value marked as the designer's or as ours."""

from collections.abc import Callable

from games.boards.contract.reference import Column, Entry, Listing, Table, Value
from rules.spitfire import catalogue
from rules.spitfire.charts import Chart, Gun


def _slashed(numbers: tuple[int, ...] | None) -> str:
    return "/".join(map(str, numbers)) if numbers else "–"


RATINGS: list[tuple[Column, Callable[[Chart], object]]] = [
    (Column("periods", "Periods", "When it is available"), lambda c: ", ".join(map(str, c.periods))),
    (Column("min_speed", "Min speed"), lambda c: c.min_speed),
    (Column("level_max", "Level max", "The fastest it can fly without diving"), lambda c: c.level_max),
    (Column("max_speed", "Dive max"), lambda c: c.max_speed),
    (Column("acceleration", "Acceleration"), lambda c: c.acceleration),
    (Column("turn_mode", "Turn mode", "Hexes between turns"), lambda c: _slashed(c.turn_mode)),
    (Column("climb_steps", "Climb steps", "To gain one level"), lambda c: c.climb_steps),
    (Column("roll_cost", "Roll"), lambda c: c.roll_cost or "–"),
    (Column("reversal_costs", "Wing-over"), lambda c: _slashed(c.reversal_costs)),
    (Column("fuel_injection", "Injection"), lambda c: "yes" if c.fuel_injection else "no"),
    (Column("destruct_point", "Hits", "That destroy it"), lambda c: c.hits_to_destroy),
    (Column("kill_value", "Kill value"), lambda c: c.kill_value),
]


def basis(chart: Chart, rating: str) -> str:
    """Return "stated" if the rulebook gives this rating of a chart, or else "reconstructed".

    The rulebook gives every aircraft's periods, and says which aircraft cannot roll or reverse.
    """
    known = rating in chart.stated or rating == "periods" or getattr(chart, rating) is None
    return "stated" if known else "reconstructed"


def ratings(chart: Chart) -> list[tuple[Column, Value]]:
    return [
        (column, Value(str(it := read(chart)), basis(chart, column.key), it if isinstance(it, int) else 0))
        for column, read in RATINGS
    ]


def listings() -> list[Listing]:
    entries = [
        Entry(chart.slug, chart.name, [value for _, value in ratings(chart)], chart.slug)
        for chart in catalogue.aircraft().values()
    ]
    return [Listing("aircraft", "Aircraft", [column for column, _ in RATINGS], entries)]


def gun_table() -> Table:
    guns = [(chart, gun) for chart in catalogue.aircraft().values() for gun in chart.guns]
    ranges = range(1, max(chart.reach(gun) for chart, gun in guns) + 1)

    def cell(chart: Chart, gun: Gun, distance: int) -> object:
        if distance > chart.reach(gun):
            return "–"
        return Value("\u200a".join(map(str, chart.damage(gun, distance))), basis(chart, "guns"))

    rows = [[f"{chart.name}, {gun}", *(cell(chart, gun, n) for n in ranges)] for chart, gun in guns]
    return Table("Hits, by range", ["Guns", *ranges], rows, "Each cell gives the hits for rolls of 1 to 6.")


def dive_table() -> Table:
    rows = [
        [
            chart.name,
            Value(
                ", ".join(f"{box.levels} at {box.speed}" for box in chart.dive_track),
                basis(chart, "dive_track"),
            ),
            Value(
                _slashed(tuple(sorted({box.cost for box in chart.dive_track}))), basis(chart, "dive_track")
            ),
        ]
        for chart in catalogue.aircraft().values()
    ]
    return Table("Dive tracks", ["Aircraft", "Levels at each speed", "Cost"], rows)
