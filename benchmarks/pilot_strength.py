"""How strong the computer pilots are: `python -m benchmarks.pilot_strength [RULESET ...] [--pilots A,B]`.

This prints the table in docs/pilots.md. Each row is a match with the sides swapped after every game. Times
are the first pilot's CPU time on one core, for the decisions at which it has more than one move. After every
ten games, the row so far goes to standard error.
"""

import statistics
import sys
from argparse import ArgumentParser
from math import sqrt
from random import Random
from time import process_time
from typing import Any

from rules.core.contract import AnyRuleset, Choice, Pilot
from rules.core.dice import SeededDice
from rules.pilots import pilot_named, pilots_for
from rules.registry import RULESETS
from rules.simulation import play_out

SEED = 1918
"""The seed of the published table. Tune pilots on other seeds, so that the table stays a fair test."""
SCENARIOS = {"jet-duel": "mirror"}
"""The scenario in which each game is measured. A game that is not listed uses its first scenario."""
Z = 1.96


def wilson(share: float, games: int) -> tuple[float, float]:
    """Return the 95% Wilson interval of a share. Draws lessen the variance, so with them it is too wide."""
    middle = share + Z * Z / (2 * games)
    half = Z * sqrt(share * (1 - share) / games + (Z / (2 * games)) ** 2)
    return (middle - half) / (1 + Z * Z / games), (middle + half) / (1 + Z * Z / games)


def timed(pilot: Pilot, times: list[float]) -> Pilot:
    def choose(ruleset: AnyRuleset, state: Any, random: Random) -> Choice[Any]:
        began = process_time()
        choice = pilot(ruleset, state, random)
        seconds = process_time() - began
        if len(ruleset.moves(state)) > 1:
            times.append(seconds)
        return choice

    return choose


def row(ruleset: AnyRuleset, names: list[str], games: int, seed: int, slug: str | None) -> str:
    slug = slug or SCENARIOS.get(ruleset.slug) or next(iter(ruleset.scenarios()))
    scenario, courses = ruleset.scenarios()[slug], set()
    title = f"{ruleset.title}, `{slug}` | `{names[0]}` v `{names[1]}`"
    points: list[float] = []
    times: list[float] = []
    pilots = timed(pilot_named(ruleset, names[0]), times), pilot_named(ruleset, names[1])
    for number in range(games):
        side = number % 2
        which = {seat.key: int(seat.side != side) for seat in ruleset.seats(scenario)}
        seated = ruleset.seated(scenario, {key: names[index] for key, index in which.items()})
        dice, random = SeededDice(f"dice {seed} {number}"), Random(f"pilots {seed} {number}")
        game = list(
            play_out(ruleset, seated, {key: pilots[index] for key, index in which.items()}, dice, random)
        )
        result = ruleset.result(game[-1].step.state)
        assert result is not None
        points.append(0.5 if result.winner is None else float(result.winner == side))
        courses.add(str((side, ruleset.dump_state(game[-1].step.state))))
        if len(points) % 10 == 0 and len(points) < games:
            print(_line(title, points, len(courses), times), file=sys.stderr)
    return _line(title, points, len(courses), times)


def _line(title: str, points: list[float], different: int, times: list[float]) -> str:
    games, share = len(points), statistics.mean(points)
    low, high = wilson(share, games)
    cells = (
        title,
        f"{games} ({different} different)" if different < games else str(games),
        "–".join(str(points.count(each)) for each in (1, 0.5, 0)),
        f"{share:.1%}",
        f"{100 * low:.0f}–{high:.0%}",
        f"{statistics.mean(times):.3f}",
        f"{max(times):.2f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help="default: all")
    parser.add_argument("--pilots", metavar="A,B", help="default: the ace against book or rookie")
    parser.add_argument("--scenario", help="for one ruleset")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    for slug in options.rulesets or RULESETS:
        ruleset = RULESETS[slug]
        names = options.pilots.split(",") if options.pilots else ["ace", next(iter(pilots_for(ruleset)))]
        print(row(ruleset, names, options.games, options.seed, options.scenario), flush=True)


if __name__ == "__main__":
    main()
