"""Setting up a flight: its column, row and block, or the whole side at one click."""

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Pick, Words
from games.boards.dogfight.geometry import at
from games.boards.previews import Area
from rules.core.contract import IllegalAction
from rules.core.dice import SeededDice
from rules.dogfight import sequence
from rules.dogfight.actions import Deploy, format_action
from rules.dogfight.board import LANES, Block, column_letter
from rules.dogfight.deployment import bar_on_deploying, columns, open_blocks, top_row
from rules.dogfight.state import State

BLOCKS = "boards/dogfight/previews/open_blocks.html"


def deploy_choices(found: Choices, state: State) -> None:
    unit, legal = state.scenario.units[state.active], open_blocks(state)
    rows = range(top_row(state.scenario, unit.side) + 1)
    found.groups += [
        Group("Column", [Pick(str(x), column_letter(x)) for x in columns(state)], "(or click a block)"),
        Group("Row", [Pick(str(y), str(2 * y)) for y in rows]),
        Group("Block", [Pick(str(lane), name.capitalize()) for lane, name in LANES.items()]),
    ]
    # The best blocks come first in `legal`, so the first word offered in each group is the one to preselect.
    for block in legal:
        words = _words(block)
        for depth, word in enumerate(words):
            offered = found.tree.get("/".join(words[:depth]), {})
            if word not in offered:
                action = format_action(Deploy(block)) if depth == 2 else ""
                found.offer(words[:depth], word, preferred=not offered, action=action)
    areas = tuple(
        Area("|".join(f"{group}:{word}" for group, word in enumerate(_words(block))), at(block), "")
        for block in sorted(legal)
    )
    for x in columns(state):
        found.show((str(x),), BLOCKS, areas)
        found.show((str(x),), previews.COMMIT, f"Set up {unit.name}")
        for block in ((x, y, lane) for y in rows for lane in LANES):
            if bar := bar_on_deploying(state, block):
                words = _words(block)
                depth = 2 if "/".join(words[:2]) in found.tree else 1
                found.bar(words[:depth], words[depth], IllegalAction(*bar))
    if len(rest := _suggested(state)) > 1:
        found.exits.append(Exit("; ".join(rest), f"Set up all {len(rest)} as suggested", prominent=True))


def _words(block: Block) -> Words:
    return tuple(map(str, block))


def _suggested(state: State) -> list[str]:
    side, actions = state.scenario.units[state.active].side, []
    for _ in range(state.active, state.scenario.flights[side].stop):
        action = Deploy(open_blocks(state)[0])
        actions.append(format_action(action))
        state = sequence.apply(state, action, SeededDice(0)).state
    return actions
