"""Setting up a flight: its column, row and lane, or the whole side at one click."""

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Odds, Pick, Words
from games.boards.dogfight import wording
from games.boards.dogfight.geometry import at
from games.boards.phrases import percent, signed
from games.boards.previews import Area, Note
from rules.core.contract import IllegalAction
from rules.core.dice import SeededDice
from rules.dogfight import sequence
from rules.dogfight.actions import Deploy, format_action
from rules.dogfight.board import LANES, Block, block_name
from rules.dogfight.chances import set_up_risk
from rules.dogfight.deployment import bar_on_deploying, columns, open_blocks, top_row
from rules.dogfight.scenario import ESCORTS
from rules.dogfight.state import State

BARS = {"set-up": "taken", "cloud": "in cloud", "heavy-fighters": "too high"}


def deploy_choices(found: Choices, state: State) -> None:
    unit, bombers = state.scenario.units[state.active], state.scenario.stations[0]
    rows = range(top_row(state.scenario, unit.side) + 1)
    along = [Pick(str(x), signed(x - bombers.x)) for x in columns(state)]
    heights = [Pick(str(y), signed(y - bombers.y)) for y in rows]
    lanes = [Pick(str(lane), name.capitalize()) for lane, name in wording.LANES.items()]
    found.groups += [
        Group("Position", along, "Boxes behind (−) or ahead of the bombers"),
        Group("Height", heights, "Boxes below (−) or above the bombers", on_map=True),
        Group("Lane", lanes, on_map=True),
    ]
    risks = {block: set_up_risk(state, block) for block in open_blocks(state)}
    # The best blocks come first, so the first word offered in each group is the one to preselect.
    for block, risk in risks.items():
        words = _words(block)
        for depth, word in enumerate(words):
            offered = found.tree.get("/".join(words[:depth]), {})
            if word not in offered:
                action = format_action(Deploy(block)) if depth == 2 else ""
                odds = Odds.of(0, risk) if risk and depth == 2 else None
                found.offer(words[:depth], word, preferred=not offered, action=action, odds=odds)
        if risk:
            text = f"The chance of a hit before you move is {percent(risk)}."
            note = Note(text, "danger", "An interceptor can attack you here.", aid=True)
            found.show(words, previews.NOTES, (note,))
    areas = tuple(_area(block, risk) for block, risk in sorted(risks.items()))
    advice = "Escorts do well just behind and above the bombers, in an outer lane."
    if unit.side != ESCORTS:
        advice = "Height is slow to gain, so come in level with the bombers or above them."
    for x in columns(state):
        found.show((str(x),), previews.AREAS, areas)
        found.show((str(x),), previews.NOTES, (Note(advice, "good", "Choose a block on the map."),))
        found.show((str(x),), previews.COMMIT, "Set up here")
        for block in ((x, y, lane) for y in rows for lane in LANES):
            if block not in risks and (bar := bar_on_deploying(state, block)):
                words = _words(block)
                depth = 2 if "/".join(words[:2]) in found.tree else 1
                found.bar(words[:depth], words[depth], IllegalAction(*bar), BARS[bar.rule])
    if len(rest := _suggested(state)) > 1:
        count = "both" if len(rest) == 2 else f"all {len(rest)}"
        found.exits.append(Exit("; ".join(rest), f"Set up {count} as suggested", prominent=True))


def _words(block: Block) -> Words:
    return tuple(map(str, block))


def _area(block: Block, risk: float) -> Area:
    """Return a block to set up in. There are up to 162, so only those with a risk have any writing."""
    pick = "|".join(f"{group}:{word}" for group, word in enumerate(_words(block)))
    return Area(pick, at(block), "", Odds.of(0, risk) if risk else None, block_name(block), "df-open")


def _suggested(state: State) -> list[str]:
    side, actions = state.scenario.units[state.active].side, []
    for _ in range(state.active, state.scenario.flights[side].stop):
        action = Deploy(open_blocks(state)[0])
        actions.append(format_action(action))
        state = sequence.apply(state, action, SeededDice(0)).state
    return actions
