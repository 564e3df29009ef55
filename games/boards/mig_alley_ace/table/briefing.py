"""A scenario in words, for its card and its briefing."""

from collections import Counter

from msgspec import Struct

from games.boards.contract import Card, Force
from games.boards.drawing.pictures import Tile, face_off
from games.boards.mig_alley_ace.hangar import gun_chart
from games.boards.mig_alley_ace.table.ground import SPRITE
from games.boards.phrases import counted
from rules.mig_alley_ace.scenario import Scenario, Side


class Alterations(Struct):
    own_chart: bool


def card(scenario: Scenario) -> Card[Scenario]:
    # The picture has room for the first two aircraft of a side, and for the last of any others.
    shown = [(*side.aircraft[:2], *side.aircraft[2:][-1:]) for side in scenario.sides]
    figures = face_off([entry.card.slug for entry in entries] for entries in shown)
    forces = [_force(side) for side in scenario.sides]
    picture = Tile(figures, scenario.ground, SPRITE)
    extras = Alterations(own_chart=scenario.gun_chart.positions != gun_chart().positions)
    return Card(scenario, scenario.title, scenario.briefing, picture, forces, _facts(scenario), extras)


def _force(side: Side) -> Force:
    types = Counter(entry.card.name for entry in side.aircraft)
    summary = ", ".join(f"{count} × {name}" for name, count in types.items())
    return Force(side.name + ", with a controller" * side.controller, summary, extras=side)


def _facts(scenario: Scenario) -> list[tuple[str, str]]:
    size, victory = scenario.map, scenario.victory
    setting = f"{scenario.year}. " if scenario.year else ""
    setting += f"A map of {size.columns} by {size.rows} hexes" if size else "An unbounded map"
    setting += f"{', with spotting' * scenario.spotting}. {counted(victory.turns, 'turn')}."
    points = f"{victory.kill} for a kill and {victory.departure} for an enemy that leaves."
    points += f" {victory.bombs} for each load of bombs on the target." * any(scenario.targets)
    return [("Setting", setting), ("Points", points)]
