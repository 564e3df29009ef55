"""A scenario in words, for its card and its briefing."""

from collections import Counter

from msgspec import Struct

from games.boards.contract import SIDE_COLOURS, Card, Force, Stakes
from games.boards.drawing.pictures import Tile, face_off
from games.boards.mig_alley_ace.hangar import gun_chart
from games.boards.phrases import counted
from rules.mig_alley_ace.scenario import Scenario, Side
from rules.mig_alley_ace.state import State

LONGEST_NAME = 12


class Alterations(Struct):
    own_chart: bool


def card(scenario: Scenario) -> Card[Scenario]:
    # The picture has room for the first two aircraft of a side, and for the last of any others.
    shown = [(*side.aircraft[:2], *side.aircraft[2:][-1:]) for side in scenario.sides]
    figures = face_off([entry.card.slug for entry in entries] for entries in shown)
    forces = [_force(side) for side in scenario.sides]
    picture = Tile(figures, scenario.ground)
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


def stakes(state: State) -> Stakes:
    scenario = state.scenario
    blue, red = (
        _short_name(side) or colour for side, colour in zip(scenario.sides, SIDE_COLOURS, strict=True)
    )
    return Stakes((blue, red) if blue != red else SIDE_COLOURS, (_goal(scenario, 0), _goal(scenario, 1)))


def _short_name(side: Side) -> str:
    """Name a side by its one type of aircraft, its own name or its mission. Return "" if none will do."""
    first, *others = {entry.card.short_name for entry in side.aircraft}
    names = [side.name] if others else [first + "s" * (len(side.aircraft) > 1), side.name]
    names += ["Bombers"] * bool(side.target)
    return next((name for name in names if len(name) <= LONGEST_NAME), "")


def _goal(scenario: Scenario, side: int) -> str:
    kill = counted(scenario.victory.kill, "point")
    if scenario.targets[side]:
        return f"bomb the target ({counted(scenario.victory.bombs, 'point')} a load)"
    return f"stop the bombers ({kill} a kill)" if any(scenario.targets) else f"outscore them ({kill} a kill)"
