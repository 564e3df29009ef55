"""What players call each aircraft. The rules use numbers, but "MiG 3" would read as a type of aircraft."""

from functools import lru_cache

from games.boards.contract import SIDE_COLOURS
from rules.core.contract import IllegalAction
from rules.mig_alley_ace.state import State

PLACES = "lead", "wing", "three", "four", "five", "six"


def name_of(state: State, number: int) -> str:
    """Return an aircraft's plain name, such as "MiG lead"."""
    return _names(tuple([(plane.side, plane.card.short_name) for plane in state.planes]))[number - 1]


@lru_cache(maxsize=100)
def _names(roster: tuple[tuple[int, str], ...]) -> list[str]:
    names = []
    for index, (side, kind) in enumerate(roster):
        colour = f"{SIDE_COLOURS[side]} " * ((1 - side, kind) in roster)
        place = f" {PLACES[roster[:index].count((side, kind))]}" * (roster.count((side, kind)) > 1)
        names.append(colour + kind + place)
    return names


def in_plain_names(state: State, refusal: IllegalAction) -> IllegalAction:
    """Return a refusal from the rules with each aircraft called by its plain name."""
    why = refusal.why
    # The highest numbers go first, because "MiG 1" is also the start of "MiG 10".
    for plane in reversed(state.planes):
        if plane.name in why:
            why = why.replace(plane.name, name_of(state, plane.number))
    return IllegalAction(why, refusal.rule)
