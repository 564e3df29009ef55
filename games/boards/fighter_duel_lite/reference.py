"""Fighter Duel Lite's rules reference. Its chapters are in templates/boards/fighter_duel_lite/rules/."""

from games.boards.contract.reference import Reference, Table, modifier_table
from games.boards.drawing.diagrams import Area, Diagram, Piece, hexes_within
from games.boards.fighter_duel_lite.chart import board_chart
from rules.core.hexes import Hex
from rules.fighter_duel_lite import flight
from rules.fighter_duel_lite.actions import Manoeuvre
from rules.fighter_duel_lite.board import BOARD, FAST, LEFT, MOST_ENERGY, TOP_STEP, Pose
from rules.fighter_duel_lite.combat import DAMAGE_POINTS
from rules.fighter_duel_lite.ruleset import FighterDuelLite
from rules.fighter_duel_lite.scenario import ROUNDS, STARTING_ENERGY
from rules.fighter_duel_lite.victory import ENGAGEMENT_POINTS

ORIGIN = Hex(0, 0)
UP = 0
"""The heading that the shared diagrams draw up the page."""


def _piece(place: Hex, heading: int = UP, side: int = 0, ghost: bool = False) -> Piece:
    return Piece(place, 60 * heading - 90, ("spitfire", "bf-109")[side], side, ghost)


def _moves(title: str, caption: str, energy: int) -> Diagram:
    start = Pose(ORIGIN, TOP_STEP, UP, energy)

    def ends(skilled: bool) -> set[Hex]:
        level = [each for each in flight.manoeuvres(skilled, start.step, energy) if not each.climb]
        return {flight.pose_after(start, each).hex for each in level}

    areas = [Area(ends(False), "●", "any pilot"), Area(ends(True) - ends(False), "★", "skilled only", "warn")]
    return Diagram(title, caption, hexes_within(Hex(0, -1), 2), areas, [_piece(ORIGIN)])


def _diagrams() -> dict[str, Diagram]:
    route = flight.route(Pose(ORIGIN, TOP_STEP, UP, STARTING_ENERGY), Manoeuvre(0, "AL", LEFT))
    behind = [ORIGIN.toward(bearing) for bearing in (2, 3, 4)]
    return {
        "moves": _moves(
            "A move", "It ends in one of three hexes, or of five for a skilled pilot.", STARTING_ENERGY
        ),
        "fast": _moves("A fast move", "Level or diving, every destination is one hex further ahead.", FAST),
        "turn": Diagram(
            "A turn",
            "One hex ahead and one to the left, then 60° to the left.",
            hexes_within(Hex(0, -1), 2),
            pieces=[_piece(ORIGIN), _piece(route[-1], LEFT, ghost=True)],
            paths=[(ORIGIN, *route)],
        ),
        "engaging": Diagram(
            "On his tail",
            "Each of the three fighters faces the enemy from one of the hexes behind him.",
            hexes_within(ORIGIN, 1),
            pieces=[
                _piece(ORIGIN, side=1),
                *(_piece(place, heading) for place, heading in zip(behind, (-1, 0, 1), strict=True)),
            ],
        ),
    }


def _energy_table() -> Table:
    examples = (Manoeuvre(-1, "AL", LEFT, 1), Manoeuvre(1, "AA"))
    rows = [(*change, True) for each in examples for change in flight.energy_changes(FAST - 1, each).items]
    when = {
        "thrust": f"It began the move with energy below {FAST}.",
        "dive": "For each step down.",
        "climb": "For each step up.",
        "turn": "It turned.",
        "throttle": "If you wish, once or twice.",
    }
    return modifier_table("Changes of energy", rows, when)


def _figures() -> dict[str, object]:
    scoring = [
        ("Damaged on his own heading", DAMAGE_POINTS[0]),
        ("Damaged at 60°", DAMAGE_POINTS[60]),
        ("Engaged, at each gunfire", ENGAGEMENT_POINTS),
        ("Leaves while the score is 0–0", 2),
        ("Leaves at any other score", 1),
    ]
    return {
        "diagrams": _diagrams(),
        "energy_table": _energy_table(),
        "points_table": Table("Points for each enemy fighter", ("The enemy", "Points"), scoring),
        "chart": board_chart(FighterDuelLite().scenarios()["mongolia-1939"].flights),
        "hexes": len(BOARD),
        "rounds": ROUNDS,
        "fast": FAST,
        "most_energy": MOST_ENERGY,
        "starting_energy": STARTING_ENERGY,
        "astern_points": DAMAGE_POINTS[0],
        "angled_points": DAMAGE_POINTS[60],
    }


REFERENCE = Reference(
    designer="Phil Sabin",
    chapters={
        "overview": "The game in brief",
        "sequence": "Order of play",
        "flight": "Flying",
        "energy": "Energy",
        "attacks": "Attacking",
        "engaging": "Engaging",
        "leaving": "Leaving the fight",
        "victory": "Winning",
        "setup": "Setting up",
        "notation": "Notation",
    },
    figures=_figures,
)
