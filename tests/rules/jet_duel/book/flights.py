"""Asking the book pilot what it does in a set position."""

import re
from random import Random

from rules.jet_duel.actions import format_action
from rules.jet_duel.board import format_hex, parse_hex
from rules.jet_duel.book import choose
from rules.jet_duel.ruleset import JetDuel
from rules.jet_duel.state import Fate
from tests.rules.jet_duel.positions import jet, play, position

RULES = JetDuel()


def at(left, right):
    """The hex that a jet in DD18, heading east, reaches by flying so many hexes left and right."""
    return format_hex(parse_hex("DD18").toward(1, left).toward(2, right))


def me(altitude="3.1", **fields):
    """The pilot under test, at the origin of `at`."""
    return ai(141, "DD18", altitude, **fields)


def duel(*jets, **keywords):
    """A position that holds only these jets."""
    absent = {143, 821, 823} - {each["id"] for each in jets}
    return position(*jets, *map(gone, absent), **keywords)


def ai(*args, **fields):
    """A jet that flies by the solitaire rules."""
    return jet(*args, solitaire=True, **fields)


def gone(jet_id):
    """A jet that is out of the fight, and so no part of any priority."""
    return jet(jet_id, "B2", fate=Fate.LEFT)


def choices(state):
    """Every choice that the pilot makes over enough seeds for its ties to fall each way."""
    return list(dict.fromkeys(choose(RULES, state, Random(seed)) for seed in range(24)))


def actions(state):
    return {format_action(choice.action) for choice in choices(state)}


def decides(state):
    """The one action that the pilot takes, in notation, and its reasons."""
    [choice] = choices(state)
    return format_action(choice.action), choice.reasons


def codes(reasons):
    """What each line begins with."""
    return [line.partition(":")[0] for line in reasons]


def opponents(state):
    """The ID that each first line names, with its codes."""
    lines = [choice.reasons[0] for choice in choices(state)]
    return {(int(re.search(r"\d{3}", line)[0]), *codes([line])) for line in lines}


def verticals(state):
    return {(choice.action.vertical, codes(choice.reasons)[1]) for choice in choices(state)}


def paths(state):
    return {(choice.action.path, codes(choice.reasons)[2]) for choice in choices(state)}


def headings(state):
    """Each flight in notation, with the codes that decided its turn."""
    return {(format_action(choice.action), codes(choice.reasons)[3]) for choice in choices(state)}


def after(state, flight, *faces):
    """The position in which the same pilot, having flown, must choose throttle and fire."""
    flown = play(state, flight, *faces).state
    assert flown.move
    assert flown.mover.id == state.mover.id
    return flown
