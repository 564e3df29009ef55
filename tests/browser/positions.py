"""Crowded positions for each kind of decision, found by seeded play without a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice
from math import dist
from random import Random

from games.boards.previews import NOTES
from games.boards.registry import presenter_for
from rules.core.dice import SeededDice
from rules.pilots import pilot_named
from rules.registry import ruleset_named
from rules.simulation import play_out, record_of
from tests.browser.flying_ahead import straight_on

SEEDS = range(1, 13)
ROWS = 240
SHORTLIST = 5


@dataclass(frozen=True)
class Position:
    """A kind of decision in a scenario. `suits` narrows the search, and `detail` says how."""

    game: str
    scenario: str
    kind: str
    detail: str = ""
    suits: Callable = lambda ruleset, state: True
    pilot: Callable | None = None
    rows: int = ROWS

    def __str__(self):
        return "-".join(f"{self.game} {self.kind} {self.detail}".split())

    def record(self):
        """Return a record that ends at this decision. Of the most crowded, it is the one with most to say."""
        ruleset = ruleset_named(self.game)
        for seed in SEEDS:
            scenario, game = seeded_game(self.game, self.scenario, seed, self.pilot, self.rows)
            states = {
                seq: played.step.state
                for seq, played in enumerate(game)
                if (decision := ruleset.decision(played.step.state))
                and decision.kind == self.kind
                and self.suits(ruleset, played.step.state)
            }
            if states:
                crowded = sorted(states, key=lambda seq: -_crowding(self.game, states[seq]))[:SHORTLIST]
                last = max(crowded, key=lambda seq: _wordiness(self.game, states[seq]))
                return record_of(ruleset, scenario, {}, game[: last + 1])
        raise AssertionError(f"No seeded game of {self.scenario} reaches {self}")


@cache
def seeded_game(game, scenario, seed, pilot=None, rows=ROWS):
    """Return the seated scenario and the first rows of a game, which rookies fly unless given a pilot."""
    ruleset = ruleset_named(game)
    scenario = ruleset.scenarios()[scenario]
    seats = [seat.key for seat in ruleset.seats(scenario)]
    scenario = ruleset.seated(scenario, dict.fromkeys(seats, "rookie"))
    pilots = dict.fromkeys(seats, pilot or pilot_named(ruleset, "rookie"))
    return scenario, list(islice(play_out(ruleset, scenario, pilots, SeededDice(seed), Random(seed)), rows))


def _crowding(game, state):
    """Score a position by how near its aircraft are to each other. A pair of enemies counts double."""
    picture = presenter_for(game).thumbnail(state)
    points = [(piece.side, picture.projection.point(piece.place)) for piece in picture.pieces]
    return sum(
        (1 + (a != b)) / (120 + dist(here, there)) for (a, here), (b, there) in combinations(points, 2)
    )


def _wordiness(game, state):
    """Score a decision by its longest warnings and its longest row of buttons."""
    choices = presenter_for(game).choices(state)
    warnings = [
        sum(len(note.lead + note.text) for note in view if note.tone)
        for template, view, _ in choices.previews
        if template == NOTES
    ]
    return max(warnings, default=0) + 20 * max(map(len, choices.tree.values()), default=0)


def _must_leave(ruleset, state):
    return [ruleset.format_action(option) for option in ruleset.options(state)] == ["leave"]


def _is_hunted(ruleset, state):
    return bool(state.launches_at(state.mover))


def _may_shoot(ruleset, state):
    return any(getattr(option, "shot", None) for option in ruleset.options(state))


def _has_eight_jets(ruleset, state):
    return sum(jet.fate is None for jet in state.jets) == 8


POSITIONS = (
    Position("jet-duel", "vietnam-1972", "fly"),
    Position("jet-duel", "vietnam-1972", "fly", "missile inbound", _is_hunted),
    Position("jet-duel", "vietnam-1972", "fly", "must leave", _must_leave, straight_on),
    Position("jet-duel", "thud-ridge", "fly", "eight jets", _has_eight_jets),
    Position("jet-duel", "vietnam-1972", "fire", "", _may_shoot),
    Position("fighter-duel-lite", "normandy-1944", "fly"),
    Position("fighter-duel-lite", "normandy-1944", "confirm"),
    Position("dogfight", "battle-of-britain", "deploy"),
    Position("dogfight", "battle-of-britain", "move"),
    Position("dogfight", "battle-of-britain", "return fire"),
    Position("mig-alley-ace", "namsi", "speed"),
    Position("mig-alley-ace", "namsi", "mark"),
    Position("mig-alley-ace", "namsi", "attack"),
    Position("spitfire", "bombing", "begin"),
    Position("spitfire", "bombing", "steer"),
    Position("spitfire", "bombing", "confirm"),
    Position("spitfire", "bombing", "fire"),
    Position("spitfire", "formation-variant", "form", rows=400),
)
