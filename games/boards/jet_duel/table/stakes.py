"""How each side wins, and why one may start ahead."""

from games.boards.contract import SIDE_COLOURS
from games.boards.contract.table import Stakes
from games.boards.jet_duel.wording import type_names, with_article
from rules.jet_duel.state import State

LONGEST_GOAL = 48


def stakes(state: State) -> Stakes:
    types = type_names(state.scenario)
    by_colour = types == SIDE_COLOURS
    blue, red = (f"{each} jet" if by_colour else each for each in types)
    names = types if by_colour else (f"{blue}s", f"{red}s")
    return Stakes(names, (_goal(state, blue, red), _goal(state, red, blue)), _head_start(state))


def _goal(state: State, own: str, enemy: str) -> str:
    """Say how a side wins. A flight breaks off once it has a jet shot down, so the first kill decides."""
    if state.scenario.mock_combat:
        return f"score more hit points than the {enemy}s"
    race = f"shoot down {with_article(enemy)} before they get {with_article(own)}"
    return race if len(race) <= LONGEST_GOAL else f"shoot down {with_article(enemy)} first"


def _head_start(state: State) -> str:
    scenario, awards = state.scenario, tuple(tally.handicap for tally in state.tallies)
    if not any(awards):
        return ""
    if awards == scenario.handicap:
        return "head start (to even the fight)"
    favoured = scenario.flights[awards[1] > 0]
    return f"head start ({'computer' if set(favoured.ids) <= set(scenario.solitaire) else 'weaker'} pilots)"
