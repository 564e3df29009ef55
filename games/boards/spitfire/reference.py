"""Spitfire's rules reference. Its chapters are in templates/boards/spitfire/rules/."""

from games.boards.contract.reference import Reference
from games.boards.drawing.diagrams import Area, Diagram, Piece, hexes_within
from games.boards.spitfire import hangar
from rules.core.hexes import Hex
from rules.spitfire import victory
from rules.spitfire.board import COLUMNS, ROWS
from rules.spitfire.charts import PERIODS
from rules.spitfire.stations import Station, zone
from rules.spitfire.steering import Course, Handling, trace

MIDDLE = Hex(0, 0)


def _sighting() -> Diagram:
    steps = trace(Handling((3, 3), None, None, None, False), Course(Hex(-3, 4), 0, 7), "FFFRFFF")
    end = steps[-1].hex
    return Diagram(
        "Lining up",
        "At speed 7 the last three points need the target dead ahead, so this turn is just in time.",
        hexes_within(MIDDLE, 4),
        [Area([step.hex for step in steps[-3:-1]] + [end], "•", "the last third", "good")],
        [
            Piece(steps[0].hex, -90, "spitfire-i", ghost=True),
            Piece(end, -30, "spitfire-i"),
            Piece(end.toward(1, 2), 30, "bf-109e-3", 1),
        ],
        [[step.hex for step in steps]],
    )


def _vee() -> Diagram:
    leader = Hex(0, -2)
    left, right = set(zone(Station.LEFT, leader, 0)), set(zone(Station.RIGHT, leader, 0))
    return Diagram(
        "The Vee",
        "Each wingman keeps to his own side. A wingman in a pair may use all these hexes.",
        {*hexes_within(MIDDLE, 3), *left, *right},
        [
            Area(left - right, "L", "left wingman"),
            Area(left & right, "=", "either", "muted"),
            Area(right - left, "R", "right wingman", "good"),
        ],
        [Piece(leader, -90, "hurricane-i")],
    )


def _figures() -> dict[str, object]:
    return {
        "columns": COLUMNS,
        "rows": ROWS,
        "periods": PERIODS,
        "victory": victory,
        "guns": hangar.gun_table(),
        "dives": hangar.dive_table(),
        "sighting": _sighting(),
        "vee": _vee(),
    }


REFERENCE = Reference(
    designer="James F. Dunnigan, with experimental rules by Redmond A. Simonsen",
    chapters={
        "overview": "The game in brief",
        "sequence": "Order of play",
        "speed": "Speed and turning",
        "climbing": "Climbing and diving",
        "manoeuvres": "Special manoeuvres",
        "sighting": "Sighting",
        "firing": "Firing and damage",
        "missions": "Missions",
        "experiments": "Experimental rules",
        "setup": "Setting up",
        "notation": "Notation",
    },
    figures=_figures,
    hangar=hangar.listings,
)
