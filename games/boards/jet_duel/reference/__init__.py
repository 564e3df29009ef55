"""Jet Duel's rules reference. Its chapters are in templates/boards/jet_duel/rules/."""

from games.boards.contract.reference import Reference
from games.boards.jet_duel.reference import hangar
from games.boards.jet_duel.reference.combat import combat_tables
from games.boards.jet_duel.reference.diagrams import diagrams
from games.boards.jet_duel.reference.flight import flight_tables
from games.boards.jet_duel.reference.modifiers import modifier_tables
from games.boards.jet_duel.reference.position import jet
from rules.jet_duel.aircraft import Guns
from rules.jet_duel.board import COLUMNS, ROWS
from rules.jet_duel.book import STAGES
from rules.jet_duel.combat import HIT_POINTS_TO_WIN
from rules.jet_duel.energy import POINTS_A_STEP, STOPPING_SHORT_BRAKES, THROTTLES
from rules.jet_duel.launching import FRIENDLY_FIRE_RANGE
from rules.jet_duel.state import LAST_TURN
from rules.jet_duel.units import TOP_LEVEL


def _figures() -> dict[str, object]:
    return {
        "tables": flight_tables() | combat_tables(),
        "modifiers": modifier_tables(),
        "diagrams": diagrams(),
        "stages": STAGES,
        "columns": COLUMNS,
        "rows": ROWS,
        "last_turn": LAST_TURN,
        "top_level": TOP_LEVEL,
        "points_a_step": f"{POINTS_A_STEP:g}",
        "most_brakes": f"{max(throttle.brakes for throttle in THROTTLES):g}",
        "stopping_brakes": f"{STOPPING_SHORT_BRAKES:g}",
        "cannon_bursts": jet(guns=Guns.CANNON).aircraft.bursts,
        "machine_gun_bursts": jet(guns=Guns.MACHINE_GUNS).aircraft.bursts,
        "friendly_fire_range": FRIENDLY_FIRE_RANGE,
        "hit_points_to_win": HIT_POINTS_TO_WIN,
    }


REFERENCE = Reference(
    designer="Phil Sabin, built on Gary Morgan’s Flight Leader",
    chapters={
        "overview": "The game in brief",
        "sequence": "Order of play",
        "altitude": "Climbing and diving",
        "flight": "Flying forward",
        "turning": "Turning",
        "energy": "Speed and energy",
        "stacking": "Sharing a hex",
        "edges": "Leaving the board",
        "awareness": "Seeing the fight",
        "guns": "Guns",
        "missiles": "Missiles",
        "victory": "Winning",
        "setup": "Setting up",
        "solitaire": "The rulebook’s AI",
        "mock-combat": "Mock combat",
        "notation": "Notation",
    },
    figures=_figures,
    hangar=hangar.listings,
)
